"""The places of a tile as the workbench spells them: `box`, `hand`, `under:bank`, `rack:0:3`.

Racks and slots count from 0. The reader is `reader:3`. Without its slot, a rack stands for any.
"""

from typing import Annotated

from msgspec import Meta

from treasureboard.board.tiles import MOST_RACKS, READER, SLOTS_PER_RACK, Rack, Slot
from treasureboard.sim.world import Place, Under

_NAME = r"[a-z][a-z_-]{1,31}"
_RACK = f"(reader|rack:[0-{MOST_RACKS - 1}])(:[0-{SLOTS_PER_RACK - 1}])?"

BuildingName = Annotated[str, Meta(pattern=f"^{_NAME}$(?!\\n)", examples=["bank"])]
Spelt = Annotated[
    str, Meta(pattern=f"^(box|hand|under:{_NAME}|{_RACK})$(?!\\n)", examples=["rack:0:3"])
]


def spell(place: Place) -> Spelt:
    match place:
        case Under(building):
            return f"under:{building}"
        case Slot(rack, slot):
            return f"reader:{slot}" if rack == READER else f"rack:{rack}:{slot}"
        case _:
            return place


def parse(spelt: Spelt) -> Place | Rack:
    match spelt.split(":"):
        case ["under", building]:
            return Under(building)
        case ["reader", slot]:
            return Slot(READER, int(slot))
        case ["reader"]:
            return READER
        case ["rack", rack, slot]:
            return Slot(int(rack), int(slot))
        case ["rack", rack]:
            return int(rack)
        case ["hand"]:
            return "hand"
        case _:
            return "box"
