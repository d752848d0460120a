"""The [table] settings."""

from typing import Annotated

from msgspec import Meta, Struct, structs

from treasureboard.board.calibration import Calibration
from treasureboard.board.setting_marks import AT_ONCE, EVERYDAY
from treasureboard.board.squares import Square
from treasureboard.board.tiles import SITES, SLOTS_PER_RACK
from treasureboard.languages.catalogues import ENGLISH, Language
from treasureboard.sensing.debounce import USUAL_TIMINGS, Timings

_Sites = tuple[Annotated[float, Meta(ge=-30, le=30)], ...]


class RackBaselines(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What each site of an empty rack reads, in millitesla, slot by slot from the left."""

    rack_1: _Sites = ()
    rack_2: _Sites = ()
    rack_3: _Sites = ()
    rack_4: _Sites = ()
    rack_5: _Sites = ()
    reader: _Sites = ()

    def __post_init__(self) -> None:
        for name, levels in structs.asdict(self).items():
            if len(levels) not in (0, SITES * SLOTS_PER_RACK):
                raise ValueError(f"Give {name} {SITES * SLOTS_PER_RACK} levels, not {len(levels)}")


class TableSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    language: Annotated[Language, AT_ONCE, EVERYDAY] = ENGLISH
    """What the board speaks and the table screen shows. Each phone follows its own browser."""
    bot_pause: Annotated[float, Meta(ge=0, le=60), AT_ONCE] = 0.3
    """Seconds that a bot waits before each action, so that people can follow it."""
    timings: Annotated[Timings, AT_ONCE] = USUAL_TIMINGS
    baselines: dict[Square, Annotated[float, Meta(ge=-5, le=5)]] = {}
    """What each hall sensor reads with nothing near it, in millitesla. It overrides calibration."""
    rack_baselines: RackBaselines = RackBaselines()

    def over(self, measured: Calibration) -> Calibration:
        """Give the baselines to use: those written here, and the measured ones for the rest."""
        wells = {square.upper(): round(1000 * level) for square, level in self.baselines.items()}
        racks = {
            rack: tuple(round(1000 * level) for level in levels)
            for rack, levels in enumerate(structs.astuple(self.rack_baselines))
            if levels
        }
        return Calibration(measured.wells | wells, measured.racks | racks)
