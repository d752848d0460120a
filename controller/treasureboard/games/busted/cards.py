"""The deck (BU-1). Any heap of cards is kept sorted, so that its order tells nothing."""

from typing import Literal, get_args

Artefact = Literal["bronze", "copper", "ivory", "jade", "pottery", "silver"]
Card = Literal[Artefact, "bust"]
Cards = tuple[Card, ...]

SETS: tuple[Artefact, ...] = get_args(Artefact)
SET_SIZE = 6
BUST: Card = "bust"
DECK: Cards = (*(artefact for artefact in SETS for _ in range(SET_SIZE)), BUST)


def heap(*cards: Card) -> Cards:
    return tuple(sorted(cards))


def is_display(hand: Cards) -> bool:
    """BU-19: one complete set, and nothing else."""
    return len(hand) == SET_SIZE and hand[0] == hand[-1]
