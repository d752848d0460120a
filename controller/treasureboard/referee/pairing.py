"""Making a device a host: at once if it knew the code, or else when OK is pressed on the board."""

from msgspec.structs import replace

from treasureboard.board.text import translator
from treasureboard.match.refusals import ConflictError
from treasureboard.storage.match_store import MatchStore

tr = translator(__name__)

_WAITS_FOR = 30.0
# An OK that comes sooner than this was meant for the game.
_UNHEEDED_FOR = 1.0
# Nothing on the board shows that an OK has paired a device, so people press it again.
_SPARE_OKS_FOR = 5.0
_MOST_HOSTS = 16


class Pairing:
    def __init__(self, store: MatchStore) -> None:
        self._store = store
        self._waiting: tuple[str, float] | None = None
        self._ok_is_spare_until = float("-inf")

    def is_waiting(self, now: float) -> bool:
        return self._waiting is not None and now - self._waiting[1] < _WAITS_FOR

    def wait(self, token_hash: str, now: float) -> None:
        if self.is_waiting(now):
            raise ConflictError(
                "pairing", tr("Another device is waiting to be paired. Try again soon.")
            )
        self._waiting = token_hash, now

    def answer(self, allowed: bool, now: float) -> None:
        assert self._waiting is not None
        token_hash, since = self._waiting
        if now - since >= _UNHEEDED_FOR:
            if allowed:
                self.pair(token_hash)
                self._ok_is_spare_until = now + _SPARE_OKS_FOR
            self._waiting = None

    def has_just_paired(self, now: float) -> bool:
        return now < self._ok_is_spare_until

    def is_one_too_many(self, is_ok: bool, now: float) -> bool:
        """Take note of a press. OK rests until it is left alone, or another is pressed."""
        is_spare = is_ok and self.has_just_paired(now)
        self._ok_is_spare_until = now + _SPARE_OKS_FOR if is_spare else float("-inf")
        return is_spare

    def pair(self, token_hash: str) -> None:
        self._keep((*self._store.board_state.host_hashes, token_hash)[-_MOST_HOSTS:])

    def unpair_all(self) -> None:
        self._keep(())

    def _keep(self, hashes: tuple[str, ...]) -> None:
        self._store.save(replace(self._store.board_state, host_hashes=hashes))
