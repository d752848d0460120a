"""The games that are installed. The built-in ones are found by entry point, like any other."""

import logging
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType

from msgspec import convert

from treasureboard.board.description import BoardDescription
from treasureboard.board.seats import COLOUR_NAMES, players_by_colour
from treasureboard.games.game import AnyGame, Game
from treasureboard.games.options import describe_options
from treasureboard.games.presets import describe_presets
from treasureboard.languages.catalogues import ENGLISH
from treasureboard.languages.pages import translation_of

ENTRY_POINTS = "treasureboard.games"

_log = logging.getLogger(__name__)


class InstalledGames(Mapping[str, AnyGame]):
    """A game is imported when it is first wanted, so that a restart is quick.

    One that cannot be used is left out, and is told of in `problems`.
    """

    def __init__(self) -> None:
        self._entries: dict[str, EntryPoint] = {}
        self._loaded: dict[str, AnyGame | None] = {}
        self._problems: list[str] = []
        for entry in sorted(entry_points(group=ENTRY_POINTS), key=_precedence):
            if (holder := self._entries.setdefault(entry.name, entry)) is not entry:
                self._report(
                    entry, f"is left out: {_package(holder)} already has a game with that id"
                )

    def __getitem__(self, game_id: str) -> AnyGame:
        if game_id not in self._loaded:
            self._loaded[game_id] = self._load(self._entries[game_id])
        if (game := self._loaded[game_id]) is None:
            raise KeyError(game_id)
        return game

    def __iter__(self) -> Iterator[str]:
        return (game.id for game in sorted(self._usable(), key=lambda it: (it.position, it.name)))

    def __len__(self) -> int:
        return len(self._usable())

    @property
    def problems(self) -> list[str]:
        self._usable()
        return sorted(set(self._problems))

    def players(self, game_id: str) -> ModuleType | None:
        """Import a game's simulated players, if it has any that load."""
        entry = self._entries.get(game_id)
        if entry and (self.file(game_id, "players.py") or self.file(game_id, "players")):
            try:
                return import_module(f"{entry.module}.players")
            except Exception as error:
                self._report(entry, f"has simulated players that do not load ({_told(error)})")
        return None

    def rules_page(self, game_id: str, language: str = ENGLISH) -> str | None:
        """Read a game's rules.md, in whatever encoding its author's editor saved it."""
        from charset_normalizer import from_path

        page = self.file(game_id, translation_of("rules.md", language))
        if (page := page or self.file(game_id, "rules.md")) is None:
            return None
        text = from_path(page, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100.0).best()
        return "\n".join(str(text or "").splitlines()).strip() + "\n"

    def file(self, game_id: str, name: str) -> Path | None:
        """Find a file or folder of a game's own, if it has one of that name."""
        if game_id not in self:
            return None
        # A game that is one module has no folder.
        folders = getattr(import_module(self._entries[game_id].module), "__path__", ())
        return next((path for it in folders if (path := Path(it, name)).exists()), None)

    def _usable(self) -> list[AnyGame]:
        return [game for game in map(self.get, self._entries) if game]

    def _load(self, entry: EntryPoint) -> AnyGame | None:
        try:
            return _checked(entry.load(), entry.name)
        except (Exception, SystemExit) as error:
            self._report(entry, f"is left out: it does not load ({_told(error)})")
            return None

    def _report(self, entry: EntryPoint, problem: str) -> None:
        text = f"The game {entry.name} from the package {_package(entry)} {problem}."
        self._problems.append(f"{text} Mend or uninstall that package, and restart.")
        _log.warning("%s", text)


def _precedence(entry: EntryPoint) -> tuple[bool, str]:
    """No other package can take the id of a built-in game."""
    is_built_in = entry.value.startswith("treasureboard_games.")
    return not is_built_in, "" if is_built_in else _package(entry)


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _told(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _checked(game: object, game_id: str) -> AnyGame:
    """Ask all that the chooser will, so that no one game can break it for the rest."""
    if not isinstance(game, Game) or game.id != game_id:
        raise TypeError(f'its entry point must name a Game whose id is "{game_id}"')
    if not 1 <= game.min_players <= game.max_players <= len(COLOUR_NAMES):
        raise ValueError(f"a game is for 1 to {len(COLOUR_NAMES)} players")
    describe_options(game.rules.options_type)
    for preset in describe_presets(game.presets):
        convert(preset.options, game.rules.options_type)
    state, board = game.rules.start(game.min_players, game.rules.options_type()), BoardDescription()
    game.at_table.misfit(state, board)
    game.at_table.objection(state, players_by_colour(game.min_players), board.side)
    return game


GAMES = InstalledGames()

HOUSE_GAME = GAMES["treasure-hunt"]
"""The game that the board's buttons start, with no screen."""
