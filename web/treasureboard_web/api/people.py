"""The people who have played. A name goes in the query, since a path cannot hold every name."""

from flask import Response
from msgspec import Struct

from treasureboard.referee import requests
from treasureboard.storage.people import Person, PersonRecord
from treasureboard_web.context import history, referee
from treasureboard_web.encoded import Encoded
from treasureboard_web.history_answers import HistoryAnswers
from treasureboard_web.language import api_language
from treasureboard_web.routes import Routes
from treasureboard_web.wire import Body, download

route = Routes("people")


class Everyone(Struct, frozen=True):
    people: list[Person]


class NewName(Body, frozen=True):
    name: str
    merge: bool = False
    """If someone has the new name, make the two one person. It cannot be undone."""


@route("GET /api/people", lane="pages")
def people() -> Everyone:
    """Everyone who has had a seat, latest first, with the finished matches played and won."""
    return Everyone(referee().people.everyone())


@route("GET /api/people.csv", media_type="text/csv", lane="history")
def people_csv() -> Response:
    """A row for each person and game, with a column for each tally."""
    return download(history().read(HistoryAnswers.people_csv), "treasureboard-people.csv")


@route("GET /api/person", lane="history")
def person(name: str = "") -> Encoded[PersonRecord]:
    """One person's wins and tallies, by game and against each other person."""
    return history().read(HistoryAnswers.person, name, api_language())


@route("PATCH /api/person", host_only=True)
def rename_person(body: NewName, name: str = "") -> PersonRecord:
    """Rename a person in every match so far, or merge them with another."""
    referee().ask(requests.RenamePerson(name, body.name, body.merge))
    # Not in the worker, whose failure would make a rename that is stored look refused.
    return referee().people.record(body.name)
