"""What a request showed of its sender, which says who they are at any later moment too."""

from msgspec import Struct

from treasureboard.referee.report import You
from treasureboard.referee.snapshot import Snapshot


class Caller(Struct, frozen=True):
    is_on_this_machine: bool
    token_hashes: tuple[str, ...]

    def you(self, snapshot: Snapshot) -> You:
        """Tokens are looked up afresh each time, since a seat can be freed and a device unpaired.

        Only hashes are compared, so the time that this takes tells nothing about a token.
        """
        seated = snapshot.match.token_hashes if snapshot.match else ()
        return You(
            seat=next((seated.index(held) for held in self.token_hashes if held in seated), None),
            host=self.is_on_this_machine
            or any(h in snapshot.board_state.host_hashes for h in self.token_hashes),
        )
