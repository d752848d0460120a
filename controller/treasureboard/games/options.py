"""A game's options, described for a form."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, inspect, to_builtins
from msgspec.structs import replace

from treasureboard.board.text import translator
from treasureboard.games.rules import BaseOptions

tr = translator(__name__)

EasyBots = Annotated[
    bool,
    Meta(
        title=tr.mark("Easy bots"),
        description=tr.mark("Bots play like beginners, so a child can win."),
    ),
]
"""The type of an `easy_bots` option, which the game's bot reads from `self.options`."""


class OptionListing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    title: str
    description: str
    type: Literal["boolean", "integer", "number", "string", "choice"]
    default: Any
    """Null leaves the choice to the referee."""
    minimum: float | None = None
    maximum: float | None = None
    """For a string, its length."""
    choices: tuple[Any, ...] = ()


def describe_options(options_type: type[BaseOptions]) -> tuple[OptionListing, ...]:
    options, defaults = inspect.type_info(options_type), to_builtins(options_type())
    assert isinstance(options, inspect.StructType)
    of_the_game = translator(options_type.__module__)
    return tuple(
        replace(it, title=of_the_game(it.title), description=of_the_game(it.description))
        for it in (_describe(field, defaults[field.encode_name]) for field in options.fields)
    )


def _describe(field: inspect.Field, default: object) -> OptionListing:
    name, kind = field.encode_name, field.type
    title = field.name.replace("_", " ").capitalize()
    common: dict[str, Any] = {"name": name, "title": title, "description": "", "default": default}
    while True:
        match kind:
            case inspect.Metadata(inner, words):
                common |= {
                    key: words[key] for key in ("title", "description") if words and key in words
                }
                kind = inner
            case inspect.UnionType((inner, inspect.NoneType()) | (inspect.NoneType(), inner)):
                kind = inner
            case inspect.BoolType():
                return OptionListing(type="boolean", **common)
            case inspect.IntType(gt=gt, ge=ge, lt=lt, le=le):
                least, most = ge if gt is None else gt + 1, le if lt is None else lt - 1
                return OptionListing(type="integer", minimum=least, maximum=most, **common)
            case inspect.FloatType(gt=above, ge=lowest, lt=below, le=highest):
                lowest, highest = (
                    lowest if above is None else above,
                    highest if below is None else below,
                )
                return OptionListing(type="number", minimum=lowest, maximum=highest, **common)
            case inspect.StrType(max_length=longest):
                return OptionListing(type="string", maximum=longest, **common)
            case inspect.LiteralType(values):
                return OptionListing(type="choice", choices=values, **common)
            case inspect.EnumType(members):
                return OptionListing(type="choice", choices=to_builtins(tuple(members)), **common)
            case _:
                raise TypeError(
                    f"the option {name} must be a bool, int, float, str, Literal or Enum"
                )
