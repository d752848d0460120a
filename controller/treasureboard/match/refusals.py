"""Why a request is turned down. Each message names the cause and the next step."""

from treasureboard.board.text import translator

tr = translator(__name__)


class RefusedError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, *self.args)


class MalformedError(RefusedError):
    """The request makes no sense, whatever the state of play."""


class NotFoundError(RefusedError):
    pass


class ConflictError(RefusedError):
    """The request is stale, or does not fit what is going on."""


class IllegalError(RefusedError):
    """The request is against the rules, or out of turn."""


class NotStoredError(RefusedError):
    """The journal could not be written, so nothing has changed."""


def no_match() -> ConflictError:
    return ConflictError("no_match", tr("No match is running. Start one first."))


def no_such_match() -> NotFoundError:
    return NotFoundError("no_such_match", tr("There is no such match. List them at /api/matches."))


def no_such_person(name: str) -> NotFoundError:
    return NotFoundError(
        "no_such_person", tr("Nobody called {name} has played. Check the spelling.", name=name)
    )
