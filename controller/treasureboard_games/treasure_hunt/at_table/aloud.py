"""What the voice says in place of a hint. A listener sees no glow, so squares are named.

It follows the roll or the find, which has named the player. It goes only by what is on show.
"""

from treasureboard.board.squares import Square
from treasureboard.board.text import Text, sentences, translator
from treasureboard.games.at_table import Situation
from treasureboard.games.by_hand.lid import TO_LIFT
from treasureboard.games.words import either, listed
from treasureboard_games.treasure_hunt import beach, rules
from treasureboard_games.treasure_hunt.at_table.gesture import Gesture, uses_bank
from treasureboard_games.treasure_hunt.narration import recap_of_the_roll
from treasureboard_games.treasure_hunt.state import Hunt, Phase

tr = translator(__name__)

_FEW_ENOUGH_TO_NAME = 3


def after_the_homes(words: str, gesture: Gesture, situation: Situation[Hunt]) -> str:
    """Open the first thing that is asked of the table with where the homes go."""
    hunt, players = situation.state, situation.players
    earlier = (players[hunt.seat - back - 1] for back in range(hunt.turns))
    if not words or hunt.turns >= hunt.players or not all(player.bot for player in earlier):
        return words
    standing = dict(enumerate(hunt.pawns)) | {it.seat: it.stands_on for it in gesture.errands}
    if players[hunt.seat].bot and hunt.phase is not Phase.ROLL:
        is_asking = gesture.lid == TO_LIFT
    else:
        is_asking = hunt.phase is Phase.ROLL and bool(gesture.errands or not players[hunt.seat].bot)
    if not is_asking or standing != dict(enumerate(hunt.homes)):
        return words
    said = sentences(set_out_the_homes(situation), tr("Pawns start at home."), words)
    return sentences(words).aloud(said)


def recap(gesture: Gesture, situation: Situation[Hunt]) -> str:
    hunt = situation.state
    player = situation.players[hunt.seat]
    if hunt.phase is not Phase.MOVE or player.bot or gesture.proposed or gesture.looking:
        return ""
    return recap_of_the_roll(hunt, player.name)


def set_out_the_homes(situation: Situation[Hunt]) -> Text:
    homes = listed(
        tr("{name} on {square}", name=player.name, square=home)
        for player, home in zip(situation.players, situation.state.homes, strict=True)
    )
    return tr("Set out the homes: {homes}.", homes=homes)


def where_to_go(situation: Situation[Hunt]) -> Text:
    hunt, senses_pawns = situation.state, situation.readings.board.senses_pawns
    elsewhere = [square for square in rules.destinations(hunt) if square != hunt.here]
    if hunt.carrying[hunt.seat]:
        return _way_home(hunt, elsewhere, senses_pawns)
    if sand := rules.worth_digging(hunt, rules.destinations(hunt)):
        if len(sand) > _FEW_ENOUGH_TO_NAME:
            some = either(sand[:2])
            return tr("Dig at {squares}, or in other sand next to your pawn.", squares=some)
        return tr("Dig at {squares}.", squares=either(sand))
    if not elsewhere:
        return tr("You cannot move. Press OK.")
    squares = either(elsewhere)
    if senses_pawns:
        return tr("Nothing to dig. Move to {squares}, or stay. Then press OK.", squares=squares)
    return tr("Nothing to dig. Press Next to move to {squares}, or OK to stay.", squares=squares)


def chance_to_steal(hunt: Hunt) -> Text:
    prey = either(rules.squares_to_rob(hunt))
    sand = rules.worth_digging(hunt, rules.destinations(hunt))
    return sentences(
        tr("Press OK to steal on {squares}.", squares=prey),
        tr("Or dig at {squares}.", squares=either(sand[:_FEW_ENOUGH_TO_NAME])) if sand else None,
    )


def how_to_stop(gesture: Gesture, hunt: Hunt, square: Square) -> Text:
    has_arrived = hunt.phase is not Phase.MOVE or (gesture.pawn_lifted and not gesture.stepping)
    home = hunt.homes[hunt.seat]
    if not has_arrived and hunt.carrying[hunt.seat] and home in rules.destinations(hunt):
        if square == home:
            return tr("{square} is your home! Press OK.", square=square)
        return tr("To get home, press Next. Or stop on {square} with OK.", square=square)
    if not has_arrived:
        return tr("Stop on {square}? Press OK, or Next for another square.", square=square)
    if (
        hunt.phase is Phase.END
        or hunt.carrying[hunt.seat]
        or not rules.worth_digging(hunt, [square])
    ):
        return tr("Press OK to stop on {square}.", square=square)
    return tr("Lift the lid on {square}.", square=square)


def what_to_do_with_the_find(gesture: Gesture, situation: Situation[Hunt]) -> str:
    hunt = situation.state
    player = situation.players[hunt.seat]
    if hunt.phase is Phase.TAKE:
        if player.bot:
            return ""
        if gesture.leaves_coin:
            return tr("Leave the coin, and put the lid back.")
        if uses_bank(situation):
            return tr("Take a coin from the bank, and put the lid back.")
        return tr("Take the coin, and put the lid back.")
    if hunt.here in hunt.coins:
        return tr("Leave the coin, and put the lid back.")
    if hunt.has_taken and uses_bank(situation):
        return tr("Give {name} a coin from the bank, and put the lid back.", name=player.name)
    return tr("Put the lid back.")


def _way_home(hunt: Hunt, elsewhere: list[Square], senses_pawns: bool) -> Text:
    home = hunt.homes[hunt.seat]
    far = beach.steps_between(hunt.here, home)
    nearer = [square for square in elsewhere if beach.steps_between(square, home) < far]
    if not nearer:
        return tr("Wrong way. Press OK to stay.")
    squares = either([home] if home in nearer else nearer)
    return sentences(
        tr("You can get home!") if home in nearer else tr("Head for home."),
        tr("Move to {squares}, and press OK.", squares=squares)
        if senses_pawns
        else tr("Move to {squares}, and press Next.", squares=squares),
    )
