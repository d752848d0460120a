"""The board between matches: a die and a coin for any game, and a start that needs no screen."""

from collections.abc import Callable

from msgspec.structs import replace

from treasureboard.board.description import BoardDescription
from treasureboard.board.readings import Press, Readings
from treasureboard.board.samples import Button
from treasureboard.board.seats import COLOUR_NAMES, players_by_colour
from treasureboard.board.squares import SMALLEST_SIDE
from treasureboard.board.text import sentences, translator
from treasureboard.games.at_table import Guidance
from treasureboard.games.by_hand.buttons import step_through
from treasureboard.games.chance import DIRECTION_DIE, TOSS
from treasureboard.games.game import AnyGame
from treasureboard.games.words import listed
from treasureboard.match.match import Match
from treasureboard.referee import counts
from treasureboard.referee.menu import Menu
from treasureboard.referee.offers import Offers, rematch
from treasureboard.referee.requests import Request, StartMatch
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_TO_THE_MENU = tr("Hold Next to choose another game.")
PLAY_AGAIN = sentences(tr("Press OK to play again."), _TO_THE_MENU)


class Lobby:
    def __init__(
        self,
        store: MatchStore,
        board: BoardDescription,
        house_game: AnyGame,
        ask: Callable[[Request], None],
    ) -> None:
        self._store = store
        self._offers = Offers(store.games, board)
        self._house_game = house_game
        self._ask = ask
        self._menu: Menu | None = None
        self._guidance: dict[int, Guidance] = {}
        """By the tray's side. It is asked for at every scan."""
        self._start_afresh(None)

    @property
    def is_choosing(self) -> bool:
        """A finished match keeps its lights until a button asks for another."""
        self._catch_up()
        return self._store.match is None or self._has_put_away

    def press(self, press: Press) -> None:
        was_choosing = self.is_choosing or self._last is None or self._last.play != "board"
        if press.button is Button.ROLL:
            self._store.throw(TOSS if press.held else DIRECTION_DIE)
            return
        self._has_put_away = True
        if self._menu:
            self._press_in(self._menu, press)
        elif press.button is Button.OK:
            self._ask(self._proposed)
        elif press == Press(Button.NEXT, held=True):
            self._menu = Menu(self._offers, self._proposed)
        elif was_choosing and not press.held:
            self._change_the_number(press.button)
        self._guidance = {}

    def guide(self, readings: Readings) -> Guidance:
        self._catch_up()
        side = readings.tray or SMALLEST_SIDE
        if side not in self._guidance:
            self._guidance[side] = self._menu.guide() if self._menu else self._propose(side)
        return self._guidance[side]

    def _catch_up(self) -> None:
        if self._store.last_match is not self._last:
            self._start_afresh(self._store.last_match)

    def _start_afresh(self, last: Match | None) -> None:
        game = self._house_game
        self._last = last
        self._as_last = StartMatch(game.id, "board", players_by_colour(game.min_players), {})
        if last and self._offers.can_start(again := rematch(last)):
            game, self._as_last = last.game, again
        self._game, self._proposed = game, self._as_last
        self._menu = None
        self._has_put_away = False
        self._guidance = {}

    def _press_in(self, menu: Menu, press: Press) -> None:
        if press == Press(Button.BACK, held=True):
            self._menu = menu if menu.go_back() else None
        elif press.button is not Button.OK:
            menu.step(press.button)
        elif not menu.go_on():
            self._ask(menu.chosen)

    def _change_the_number(self, button: Button) -> None:
        game, last = self._game, self._as_last
        setups = [last]
        for count in range(game.min_players, game.max_players + 1):
            seated = replace(last, players=players_by_colour(count))
            fitting = filter(self._offers.can_start, (seated, replace(seated, options={})))
            if count != len(last.players) and (setup := next(fitting, None)):
                setups.append(setup)
        setups.sort(key=lambda it: len(it.players))
        self._proposed = step_through(setups, self._proposed, button)

    def _propose(self, side: int) -> Guidance:
        game, players = self._game, self._proposed.players
        count, names = len(players), [player.name for player in players]
        who = tr.plural("{game} for {n} player.", "{game} for {n} players.", count, game=game.name)
        if tuple(names) != COLOUR_NAMES[:count]:
            who = tr("{game} for {names}.", game=game.name, names=listed(names))
        if bots := sum(player.bot for player in players):
            who = sentences(who, tr.plural("One is a bot.", "{n} are bots.", bots))
        shown = tr(
            "Press OK to start {game} for {count}. Next and Back change the number. "
            "Tap Roll for the die, or hold it for the coin.",
            game=game.name,
            count=count,
        ).aloud(sentences(who, tr("Press OK to start. Next and Back change the number.")))
        lights = game.at_table.show_seats(count, side) or {
            **counts.game(self._offers.number_of(game)),
            **counts.players(players, from_row=2),
        }
        return Guidance(lights=lights, hint=sentences(shown, _TO_THE_MENU))
