"""The referee as other threads reach it."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future

from treasureboard.games.game import AnyGame
from treasureboard.referee.referee import Asked, Referee, Tick
from treasureboard.referee.requests import Request
from treasureboard.referee.snapshot import Snapshot
from treasureboard.scheduler import Time
from treasureboard.storage.data_folder import free_bytes
from treasureboard.storage.history import History
from treasureboard.storage.people import People
from treasureboard.storage.watched_journal import WatchedJournal


class RefereeClient:
    def __init__(
        self, referee: Referee, games: Mapping[str, AnyGame], time: Time, journal: WatchedJournal
    ) -> None:
        self.games = games
        self.settings = referee.settings
        self.snapshots = referee.snapshots
        self.devices = referee.devices
        self.history = History(journal.reading, self.games)
        self.people = People(journal.reading)
        self.folder = journal.path.parent
        self.free_bytes: Callable[[], int] = lambda: free_bytes(self.folder)
        self.is_history_checked: Callable[[], bool] = lambda: journal.is_checked
        self.time = time
        self._referee = referee

    @property
    def latest(self) -> Snapshot:
        return self.snapshots.latest

    def ask(self, request: Request) -> Snapshot:
        """Wait until the request has been stored, or raise RefusedError."""
        return self.time.wait_for(self.send(request))

    def send(self, request: Request) -> Future[Snapshot]:
        return self._post(Asked(self.time.now(), request))

    def catch_up(self) -> Snapshot:
        """Wait until the referee has taken in everything that has happened so far."""
        return self.time.wait_for(self._post(Tick(self.time.now())))

    def _post(self, message: Asked | Tick) -> Future[Snapshot]:
        answer = Future[Snapshot]()
        self._referee.post(message, answer)
        return answer
