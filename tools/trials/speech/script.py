"""What the engines are to say: one example of each kind of sentence.

A kind is one message in the source, and the singular and the plural are two. The examples have
first names in place of colours, and go through every square in turn.
"""

import ast
import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from msgspec import Struct

from tools.trials.speech.playing import overhear
from tools.trials.speech.scoring import NAMES
from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.board.spoken_squares import SQUARE
from treasureboard.board.squares import LARGEST_SIDE, squares
from treasureboard.board.text import FIELD, Message, Text
from treasureboard.languages.extraction import own_packages
from treasureboard.languages.rendering import spoken

# These files have refusals and descriptions, which go to a screen.
_NEVER_SPOKEN = re.compile(
    r"treasureboard_games\.\w+\.(__init__|rules|planning|choices)"
    r"|treasureboard\.(match\.(match|names|refusals)|referee\.requests|storage\.(history|fairness))"
)
_STAND_INS = {
    **dict.fromkeys(("at", "to", "here"), "A1"),
    **dict.fromkeys(("foe", "rival"), "Red"),
    **dict.fromkeys(("side", "base", "rounds", "speed", "shown", "all", "rack", "slot"), 5),
    "cost": 2,
    "banked": "2 coins",
    "one_id": "one ID",
    "racks": "racks 1 and 2",
    "hunters": "the Hunters on the Square",
}
_ALIKE = {
    "then": "place",
    **dict.fromkeys(("tile", "given", "taken", "off", "on", "chosen", "other"), "tiles"),
}


class Script(Struct):
    met: list[str]
    """The board was given these to say in simulated play."""
    unmet: list[str]
    """The source has these too, and they may be spoken. Their values are borrowed."""
    uncovered: list[str]
    """Like those, but with a value of which play gave no example."""


def write_script() -> Script:
    kinds = _Kinds()
    overhear(kinds.meet)
    cast, unmet, uncovered = _Cast(), [], []
    met = [cast.say(text) for text in kinds.examples]
    for module, english in dict.fromkeys(_sentences_in_the_source()):
        if english in kinds.spoken or english in kinds.only_shown:
            continue
        kinds.spoken.add(english)
        values = {name: kinds.value_for(module, name) for name, _ in FIELD.findall(english)}
        if "n" in values:
            values["n"] = 3
        if None in values.values():
            uncovered.append(f"{module}: {english}")
        else:
            unmet.append(cast.say(Text(english, Message(module, english, english), values)))
    for texts in (met, unmet):
        # Neighbours in a window should not give each other away.
        Random(0).shuffle(texts)
    return Script(met, unmet, uncovered)


class _Kinds:
    def __init__(self) -> None:
        self.examples: list[Text] = []
        self.spoken: set[str] = set()
        self.only_shown: set[str] = set()
        self._values: dict[tuple[str, str], object] = {}

    def meet(self, text: str) -> None:
        for sentence in self._sentences(text):
            if (kinds := set(self._kinds_in(sentence))) - self.spoken:
                self.spoken |= kinds
                self.examples.append(sentence)

    def value_for(self, module: str, name: str) -> object:
        """Prefer one from the same module, and then from the nearest package."""
        for place in _packages_of(module):
            if (place, name) in self._values:
                return self._values[place, name]
        if name in _ALIKE:
            return self.value_for(module, _ALIKE[name])
        return _STAND_INS.get(name, self._values.get(("", name)))

    def _sentences(self, text: str) -> Iterator[Text]:
        if not isinstance(text, Text):
            if words := spoken(text, "en"):
                yield Text(words, Message(__name__, words, words), {})
        elif text.for_the_ear is not None:
            self.only_shown.update(it.message.english for it in _parts(text, is_aloud=False))
            yield from self._sentences(text.for_the_ear)
        elif text.message.module or FIELD.sub("", text.message.english).strip():
            yield text
        else:
            for part in text.values.values():
                yield from self._sentences(part if isinstance(part, str) else "")

    def _kinds_in(self, sentence: Text) -> Iterator[str]:
        for part in _parts(sentence, is_aloud=True):
            if module := part.message.module:
                yield part.message.english
                for name, value in part.values.items():
                    for place in (*_packages_of(module), ""):
                        self._values.setdefault((place, name), value)


class _Cast:
    def __init__(self) -> None:
        self._names = cycle(NAMES)
        everywhere = list(squares(LARGEST_SIDE))
        Random(0).shuffle(everywhere)
        self._squares = cycle(everywhere)

    def say(self, text: Text) -> str:
        return spoken(self._recast(text), "en")

    def _recast(self, text: Text) -> Text:
        values = {name: self._value(it) for name, it in text.values.items()}
        ear = text.for_the_ear
        return Text(text, text.message, values, self._recast(ear) if isinstance(ear, Text) else ear)

    def _value(self, value: object) -> object:
        if value in COLOUR_NAMES:
            return next(self._names)
        if isinstance(value, Text):
            return self._recast(value)
        return next(self._squares) if re.fullmatch(SQUARE, str(value)) else value


def _packages_of(module: str) -> Iterator[str]:
    """The module itself, and then each package above it but the topmost."""
    return (module.rsplit(".", up)[0] for up in range(module.count(".")))


def _parts(text: object, is_aloud: bool) -> Iterator[Text]:
    if not isinstance(text, Text):
        return
    if is_aloud and text.for_the_ear is not None:
        yield from _parts(text.for_the_ear, is_aloud)
        return
    yield text
    for value in text.values.values():
        yield from _parts(value, is_aloud)


def _sentences_in_the_source() -> Iterator[tuple[str, str]]:
    core, _pages, *games = own_packages()
    for package, root in ((core, core.parent), *((it, it.parents[1]) for it in games)):
        for path in sorted(package.rglob("*.py")):
            module = ".".join(path.relative_to(root).with_suffix("").parts)
            if not _NEVER_SPOKEN.fullmatch(module):
                yield from ((module, english) for english in _may_be_spoken(path))


def _may_be_spoken(path: Path) -> Iterator[str]:
    """Leave out refusals, descriptions of options, and whatever has other words for the ear."""
    nodes: list[ast.AST] = [ast.parse(path.read_text())]
    for node in nodes:
        match node:
            case ast.Raise() | ast.Call(ast.Name("Preset" | "Presets" | "Meta")):
                continue
            case ast.Call(ast.Attribute(_, "aloud"), for_the_ear):
                nodes += for_the_ear
                continue
            case ast.Call(
                ast.Name("tr") | ast.Attribute(ast.Name("tr"), "plural" | "within"), args
            ):
                strings = (it.value for it in args if isinstance(it, ast.Constant))
                yield from (it for it in strings if isinstance(it, str) and it[-1:] in ".!?")
        nodes += ast.iter_child_nodes(node)
