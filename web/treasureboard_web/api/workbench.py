"""The workbench, where requests move the simulated hands. It exists only with --sim."""

from msgspec.structs import asdict

from treasureboard.board.squares import Square, in_reading_order
from treasureboard.match.refusals import ConflictError
from treasureboard.sim.script_runner import ImpossibleError
from treasureboard.sim.simulator import Simulator
from treasureboard.sim.workbench.truth import Truth
from treasureboard.sim.workbench.verbs import Verb
from treasureboard_web.context import referee
from treasureboard_web.language import owners_page
from treasureboard_web.roles import require_host
from treasureboard_web.routes import Routes


class BenchView(Truth, frozen=True, kw_only=True):
    buried: tuple[Square, ...]
    """Where the referee has buried coins for a match on the board. They lie in no well."""


def _buried() -> tuple[Square, ...]:
    match = referee().latest.match
    if match is None or match.play != "board" or not getattr(match.state, "from_bank", False):
        return ()
    return in_reading_order(match.state.coins)


def workbench(simulator: Simulator) -> Routes:
    route = Routes("workbench")

    @route.blueprint.get("/workbench")
    def page() -> str:
        require_host()
        return owners_page("workbench.html", parts=referee().latest.board.parts)

    @route("GET /api/sim", host_only=True)
    def truth() -> BenchView:
        """The simulated board as it truly is."""
        return BenchView(**asdict(simulator.truth()), buried=_buried())

    @route("POST /api/sim", host_only=True)
    def move_a_hand(body: Verb) -> BenchView:
        """Move a simulated hand. The answer comes once the referee can have sensed it."""
        try:
            simulator.do(body)
        except ImpossibleError as error:
            raise ConflictError("impossible", str(error)) from None
        referee().catch_up()
        return truth()

    return route
