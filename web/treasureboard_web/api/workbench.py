"""The workbench, where requests move the simulated hands. It exists only with --sim."""

from flask import render_template

from treasureboard.sim.simulator import Simulator
from treasureboard.sim.stage import ImpossibleError
from treasureboard.sim.workbench.truth import Truth
from treasureboard.sim.workbench.verbs import Verb
from treasureboard.table.refusals import ConflictError
from treasureboard_web.context import table
from treasureboard_web.roles import require_host
from treasureboard_web.routes import Routes


def workbench(simulator: Simulator) -> Routes:
    route = Routes("workbench")

    @route.blueprint.get("/workbench")
    def page() -> str:
        require_host()
        return render_template("workbench.html")

    @route("GET /api/sim", host_only=True)
    def truth() -> Truth:
        """The simulated board as it truly is."""
        return simulator.truth()

    @route("POST /api/sim", host_only=True)
    def move_a_hand(body: Verb) -> Truth:
        """Move a simulated hand. The answer comes once the referee can have sensed it."""
        try:
            simulator.do(body)
        except ImpossibleError as error:
            raise ConflictError("impossible", str(error)) from None
        table().catch_up()
        return simulator.truth()

    return route
