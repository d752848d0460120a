"""The roles that a driver can play, and what each asks of it. This module is public.

A driver is a struct of its own settings, whose tag is its name. It says which pins it needs, so
that clashes are found before anything is touched, and `open` gives the object that does the work.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from msgspec import Struct

from treasureboard.board.cues import Cues, Lights
from treasureboard.board.layout import Pins
from treasureboard.board.samples import Sample

if TYPE_CHECKING:
    from treasureboard.drivers.header import Header

Bus = Literal["spi", "i2c"]
Post = Callable[[Sample], None]


class Claim(NamedTuple):
    pin: int
    """By BCM number."""
    key: str
    """The setting that chose it. One with no dot is a key of the driver's own table."""
    use: str
    is_shared: bool = False
    """Another driver may claim the pin for the very same use."""


class Driver(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="driver"):
    buses: ClassVar[tuple[Bus, ...]] = ()
    """Their pins are claimed for it, and the installer switches them on."""

    @classmethod
    def name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def claims(self, pins: Pins) -> Iterable[Claim]:
        return ()


class Absent(Driver, frozen=True, tag="none"):
    """The board has no such part."""


class Switches(ABC):
    """Numbered switches. They know no squares."""

    @abstractmethod
    def read(self) -> int:
        """Set bit n if input n is closed. Whatever this raises, that scan is skipped."""

    def label(self, number: int) -> str:
        """Name an input as a maker would find it."""
        return f"input {number}"

    def focus(self, numbers: Iterable[int] | None) -> None:  # noqa: B027 (it is optional)
        """Learn that only these inputs matter from now on, or with None, that all do."""

    def wires(self) -> Mapping[str, int]:
        """Name each wire that many inputs hang on, with a bit for each of those."""
        return {}

    def shorted(self, closed: int) -> Sequence[tuple[int, int]]:
        """Find switches whose diode conducts both ways. Each shows as two inputs."""
        return ()


class SwitchDriver(Driver, frozen=True):
    """Serves the lids, or wells that have digital hall sensors."""

    sized_by: ClassVar[tuple[str, ...]] = ("driver",)
    """The keys that decide how many inputs there are."""

    def inputs(self, side: int) -> Sequence[int]:
        """List the inputs in the order in which they serve the squares, until that is learnt."""
        raise NotImplementedError

    def open(self, header: Header, side: int) -> Switches:
        raise NotImplementedError


class ButtonsDriver(Driver, frozen=True):
    def open(self, header: Header) -> Switches:
        """Inputs 0 to 3 are Roll, OK, Next and Back."""
        raise NotImplementedError


class Pixels(ABC):
    @abstractmethod
    def write(self, colours: bytes) -> None:
        """Show a red, a green and a blue byte on each pixel in turn."""


class LightsDriver(Driver, frozen=True):
    def pixels(self, side: int) -> int:
        """Count the pixels, with any that serve no square."""
        return side**2

    def open(self, header: Header, side: int) -> Pixels:
        raise NotImplementedError


class Thrower(ABC):
    """A die or a coin flipper. It posts `DieSettled` or `FlipperSettled` for each throw."""

    picture: Lights | None = None
    """What the squares' lights should show instead of the game, for now."""
    is_at_rest = False
    """While this is set, `show` need not be called again until the cues change."""

    @abstractmethod
    def show(self, cues: Cues, now: float) -> None:
        """Do what is due, without waiting. It is called 100 times a second."""

    def switch_off(self) -> None:  # noqa: B027 (it is optional)
        """Leave nothing lit or moving."""


class DieDriver(Driver, frozen=True):
    def open(self, header: Header, side: int, post: Post) -> Thrower:
        raise NotImplementedError


class FlipperDriver(Driver, frozen=True):
    def open(self, header: Header, side: int, post: Post) -> Thrower:
        raise NotImplementedError
