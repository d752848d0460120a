"""The people who have played. A name goes in the query, since a path cannot hold every name."""

from flask import Response
from msgspec import Struct

from treasureboard.referee import requests
from treasureboard.storage.people import Person, PersonRecord
from treasureboard_web.context import referee
from treasureboard_web.routes import Routes
from treasureboard_web.spreadsheet import as_csv, as_name
from treasureboard_web.wire import Body, download

route = Routes("people")


class Everyone(Struct, frozen=True):
    people: list[Person]


class NewName(Body, frozen=True):
    name: str
    merge: bool = False
    """If someone has the new name, make the two one person. It cannot be undone."""


@route("GET /api/people")
def people() -> Everyone:
    """Everyone who has had a seat, latest first, with the finished matches played and won."""
    return Everyone(referee().people.everyone())


@route("GET /api/people.csv", media_type="text/csv")
def people_csv() -> Response:
    """A row for each person and game, with a column for each tally."""
    records = referee().people.games_of_everyone()
    labels = sorted({label for games in records.values() for it in games for label in it.tallies})
    rows = (
        (as_name(name), it.game, it.played, it.won, *map(it.tallies.get, labels))
        for name, games in records.items()
        for it in games
    )
    columns = ("name", "game", "played", "won", *labels)
    return download(as_csv(columns, rows), "treasureboard-people.csv")


@route("GET /api/person")
def person(name: str = "") -> PersonRecord:
    """One person's wins and tallies, by game and against each other person."""
    return referee().people.record(name)


@route("PATCH /api/person", host_only=True)
def rename_person(body: NewName, name: str = "") -> PersonRecord:
    """Rename a person in every match so far, or merge them with another."""
    referee().ask(requests.RenamePerson(name, body.name, body.merge))
    return referee().people.record(body.name)
