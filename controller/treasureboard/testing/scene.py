"""A whole Treasureboard on a fake clock, with no threads and no sleeping."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Self, cast

from msgspec import convert, json

from treasureboard.app import Plan, Service
from treasureboard.board.seats import COLOUR_NAMES
from treasureboard.board.text import english_json
from treasureboard.games.registry import GAMES
from treasureboard.referee.events import Event
from treasureboard.referee.report import You
from treasureboard.scheduler import SimulatedTime
from treasureboard.settings import settings_from
from treasureboard.sim.people.setting_out import set_out_again
from treasureboard.sim.simulator import Simulator
from treasureboard.sim.workbench.verbs import Verb
from treasureboard.testing.hands import Hands

if TYPE_CHECKING:
    from flask.testing import FlaskClient

_LINK_COMES_UP = 0.6
_MOST_SECONDS_OF_PLAY = 6 * 3600
_READ_FROM_THE_PINS = ("lights", "die", "flipper", "tone")


class Scene:
    def __init__(
        self,
        folder: Path,
        *,
        seed: int = 0,
        board: bool = True,
        settings: Mapping[str, Any] | None = None,
        through_pins: bool = True,
    ) -> None:
        """`settings` has the shape of the settings file. Without a board there are no hands.

        Leaving out the pins is quicker, but the board then shows nothing, and throws land at once.
        """
        self.folder = folder
        self.hands = Hands(self._move_a_hand)
        self.events: list[Event] = []
        """All that a listener has been told, oldest first."""
        self._time = SimulatedTime()
        self._plan = Plan(
            board="simulated" if board else "none",
            folder=folder,
            settings=settings_from(settings or {}),
            seed=seed,
            through_pins=through_pins,
        )
        self._switch_on()

    def close(self) -> None:
        self._service.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Setting things in motion

    def start(
        self,
        game: str,
        players: int = 2,
        *,
        coins: int | str | None = None,
        tray: int | None = None,
        starter: int = 0,
        bots: Sequence[int] = (),
        play: str = "board",
        **options: Any,
    ) -> None:
        """Start a match of people named Red, Blue and so on. Dock any `coins` or `tray`."""
        if self._service.simulator:
            self._simulator.dice.load(starter)
        seats = [{"name": COLOUR_NAMES[seat], "bot": seat in bots} for seat in range(players)]
        self._post("/api/match", game=game, play=play, players=seats, options=options)
        if coins is not None or tray is not None:
            self.hands.shake(coins, tray)

    def __getattr__(self, name: str) -> Callable[..., None]:
        """Each game has a `start` of its own, with underscores for the hyphens of its id."""
        for game in GAMES:
            if name == f"start_{game.replace('-', '_')}":
                return partial(self.start, game)
        raise AttributeError(f"A scene has no {name!r}.")

    def next_roll(self, *faces: str) -> None:
        """Choose what the die or the coin gives next."""
        for face in faces:
            self.hands.do("next_roll", face=face)

    def roll(self, face: str) -> None:
        """Press Roll, and have this come up."""
        self.next_roll(face)
        self.hands.press("roll")

    def act(self, kind: str, /, seat: int | None = None, **fields: Any) -> None:
        """Enter an action on the host's screen."""
        step = self._started["step"]
        self._post("/api/actions", step=step, seat=seat, action={"type": kind, **fields})

    def fault(
        self, name: str, square: str | None = None, *, rack: int | None = None, on: bool = True
    ) -> None:
        self.hands.do("fault", name=name, square=square, rack=rack, on=on)

    def wait(self, seconds: float) -> None:
        self._time.sleep(seconds)

    def play_out(self) -> None:
        """Have simulated people play the match on the board, by hand, until it is over."""
        simulator = self._simulator
        people = simulator.players(self._started["game"])
        playing = simulator.scripts.play(chain(set_out_again(people), people.play()))
        assert self._time.waits_for(playing, _MOST_SECONDS_OF_PLAY), f"Stuck at: {self.prompt}"
        playing.result()

    @contextmanager
    def switched_off(self) -> Iterator[None]:
        """Stop the service for a while. Hands still work, and nothing senses them."""
        self._time.stop()
        if self._service.simulator:
            self._time.start([self._simulator.scripts])
        try:
            yield
        finally:
            self._service.close()
            self._plan = replace(self._plan, trouble=self._service.restart_trouble)
            self._switch_on()

    def restart(self) -> None:
        with self.switched_off():
            pass

    # Looking

    @cached_property
    def http(self) -> "FlaskClient":
        """A Flask test client, which counts as the host."""
        return self._service.web_app().test_client()

    @property
    def state(self) -> dict[str, Any]:
        """What `GET /api/state` gives the host."""
        return _as_json(self._service.client.latest.report(You(None, host=True)))

    @property
    def board(self) -> SimpleNamespace:
        return SimpleNamespace(**self.state["board"])

    @property
    def match(self) -> SimpleNamespace | None:
        match = self.state["match"]
        return None if match is None else SimpleNamespace(**match)

    @property
    def view(self) -> SimpleNamespace:
        return SimpleNamespace(**self._started["view"])

    @property
    def prompt(self) -> str | None:
        """The text of the first prompt."""
        return next((str(prompt["text"]) for prompt in self.state["prompts"]), None)

    @property
    def said(self) -> str:
        """The latest words for the table's ears."""
        return self._service.client.latest.utterance.text

    @property
    def log(self) -> list[str]:
        return [line["text"] for line in self._started["log"]]

    @property
    def world(self) -> SimpleNamespace:
        """The board as it truly is: what `GET /api/sim` gives."""
        world = _as_json(self._simulator.truth())
        unknown = () if self._plan.through_pins else _READ_FROM_THE_PINS
        return SimpleNamespace(**{name: world[name] for name in world if name not in unknown})

    @property
    def _started(self) -> dict[str, Any]:
        match: dict[str, Any] | None = self.state["match"]
        assert match, "This scene has no match. Begin one with scene.start(...)."
        return match

    @property
    def _simulator(self) -> Simulator:
        assert self._service.simulator, "This scene has no board. Leave out board=False."
        return self._service.simulator

    def _switch_on(self) -> None:
        self._service = Service(self._plan, self._time)
        self._service.listen(self.events.append)
        vars(self).pop("http", None)
        self.wait(_LINK_COMES_UP)

    def _move_a_hand(self, verb: dict[str, Any]) -> None:
        self._simulator.do(convert(verb, cast(Any, Verb)))

    def _post(self, path: str, **body: Any) -> None:
        response = self.http.post(path, json=body)
        assert response.status_code < 400, response.get_json()["error"]["message"]


def _as_json(value: object) -> dict[str, Any]:
    return json.decode(english_json(value), type=dict[str, Any])
