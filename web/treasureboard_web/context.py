"""What the routes of one application share."""

from flask import current_app
from msgspec import Struct

from treasureboard.referee.client import RefereeClient
from treasureboard_web.codes import Codes
from treasureboard_web.history_reader import HistoryReader
from treasureboard_web.limits import Limits
from treasureboard_web.names import Names
from treasureboard_web.settings import WebSettings
from treasureboard_web.streams import Streams


class Shared(Struct, frozen=True):
    referee: RefereeClient
    history: HistoryReader
    settings: WebSettings
    names: Names
    limits: Limits
    codes: Codes
    streams: Streams


def shared() -> Shared:
    found: Shared = current_app.extensions["treasureboard"]
    return found


def referee() -> RefereeClient:
    return shared().referee


def history() -> HistoryReader:
    return shared().history
