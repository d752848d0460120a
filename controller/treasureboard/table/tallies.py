"""What each player did in a match, counted."""

from collections import Counter

from treasureboard.table.match import Match


def tallies(match: Match) -> dict[str, tuple[int, ...]]:
    counts = Counter(earned for moment in match.standing for earned in match.game.tally(moment))
    counts.update((seat, "peeks") for _, seat in match.peeks if seat is not None)
    return {
        label: tuple(counts[seat, label] for seat in range(len(match.players)))
        for label in (*match.game.tallies, "peeks")
    }
