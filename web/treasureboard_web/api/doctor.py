"""The doctor, for the host's page. It exists only where there is a board."""

from collections.abc import Callable

from flask import Response
from msgspec import Struct

from treasureboard.board.calibration import WiredPart
from treasureboard.doctor.checks import Check, checks, failed
from treasureboard.doctor.doctor import Doctor, Levels, Order
from treasureboard.doctor.progress import Procedure, Progress, conclusion
from treasureboard_web.context import referee
from treasureboard_web.language import owners_page
from treasureboard_web.roles import require_host
from treasureboard_web.routes import Routes
from treasureboard_web.wire import Body, download


class DoctorReport(Struct, frozen=True):
    checks: list[Check]
    progress: Progress
    levels: Levels | None
    """Null while a match is running."""
    procedures: list[Procedure]
    """Those that this board has a use for."""
    learnt: list[WiredPart]
    """The parts whose wiring has been learnt."""
    conclusion: str
    """How the last procedure ended, in words. Empty while one is under way."""


class DoctorOrder(Body, frozen=True):
    do: Order


def doctor_routes(doctor: Doctor, settings: Callable[[], object]) -> Routes:
    route = Routes("doctor")

    @route.blueprint.get("/doctor")
    def page() -> str:
        require_host()
        return owners_page("doctor.html")

    @route("GET /api/doctor", host_only=True)
    def doctor_report() -> DoctorReport:
        """The checks, the guided procedure's progress, and the sensors' raw levels."""
        found, progress = list(checks(referee(), doctor)), doctor.progress
        return DoctorReport(
            found,
            progress,
            doctor.show_levels(),
            doctor.procedures,
            doctor.learnt,
            conclusion(progress, failed(found)),
        )

    @route("POST /api/doctor", host_only=True)
    def order_the_doctor(body: DoctorOrder) -> DoctorReport:
        """Begin a procedure, answer it, go back a step or stop it, or forget the learnt wiring."""
        doctor.order(body.do)
        return doctor_report()

    @route("GET /api/doctor/bundle", host_only=True, media_type="application/zip")
    def bundle() -> Response:
        """A support bundle, which holds no tokens."""
        from treasureboard.doctor.bundle import support_bundle

        return download(support_bundle(referee(), doctor, settings()), "treasureboard-support.zip")

    return route
