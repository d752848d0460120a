"""The OpenAPI document, built from the routes' own annotations.

msgspec writes every schema. This adds the paths, which a library such as apispec would still have
to be told one by one.
"""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_type_hints

from flask import Response
from msgspec import json

from treasureboard import __version__
from treasureboard.games.game import AnyGame
from treasureboard.languages.catalogues import LANGUAGES
from treasureboard_web.api.play import ActionPost, NewMatch
from treasureboard_web.errors import ErrorBody
from treasureboard_web.roles import HOST_COOKIE, SEAT_COOKIE
from treasureboard_web.routes import Operation

Schema = dict[str, Any]

_WAYS_IN = {
    "token": {"type": "http", "scheme": "bearer", "description": "A seat's or a host's token."},
    "seatCookie": {"type": "apiKey", "in": "cookie", "name": SEAT_COOKIE},
    "hostCookie": {"type": "apiKey", "in": "cookie", "name": HOST_COOKIE},
}


def document(operations: Sequence[Operation], games: Mapping[str, AnyGame]) -> Schema:
    shapes_of_games = {game.id: _shapes_of(game) for game in games.values()}
    schemas, components = _describe(
        [
            ErrorBody,
            *(shape for shapes in shapes_of_games.values() for shape in shapes.values()),
            *(shape for op in operations for shape in (op.body_type, op.answer_type)),
            *(shape for op in operations for shape in op.parameters.values()),
        ]
    )
    # The routes take any game's name and action, and leave the checking to the referee.
    components[NewMatch.__name__]["properties"]["game"]["enum"] = list(games)
    components[ActionPost.__name__]["properties"]["action"] = {
        "anyOf": [schemas[shapes["action"]] for shapes in shapes_of_games.values()]
    }
    paths: dict[str, Schema] = {}
    for operation in operations:
        path = operation.rule.replace("<", "{").replace(">", "}")
        paths.setdefault(path, {})[operation.method.lower()] = _operation(operation, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Treasureboard",
            "version": __version__,
            "description": "`x-games` gives each game's options, actions, view and secrets.",
        },
        "paths": paths,
        # A spectator needs no credentials, and nor does a host on the same machine.
        "security": [{}, *({name: []} for name in _WAYS_IN)],
        "components": {"schemas": components, "securitySchemes": _WAYS_IN},
        "x-games": {
            game: {part: schemas[shape] for part, shape in shapes.items()}
            for game, shapes in shapes_of_games.items()
        },
    }


def _shapes_of(game: AnyGame) -> dict[str, Any]:
    rules = game.rules
    return {
        "options": rules.options_type,
        "action": rules.action_type,
        "view": get_type_hints(rules.view).get("return", Any),
        "secrets": get_type_hints(rules.secrets).get("return", Any),
    }


def _describe(shapes: Iterable[Any]) -> tuple[dict[Any, Schema], Schema]:
    wanted = [shape for shape in dict.fromkeys(shapes) if shape not in (None, Response)]
    schemas, components = json.schema_components(wanted, ref_template="#/components/schemas/{name}")
    return dict(zip(wanted, schemas, strict=True)), components


def _operation(operation: Operation, schemas: Mapping[Any, Schema]) -> Schema:
    def content(shape: Any, media_type: str = "application/json") -> Schema:
        return {media_type: {"schema": schemas[shape]} if shape in schemas else {}}

    described: Schema = {
        "operationId": operation.view.__name__,
        "summary": inspect.getdoc(operation.view),
        "tags": ["host" if operation.host_only else "anyone"],
        "parameters": [
            {
                "name": name,
                "in": "path" if f"<{name}>" in operation.rule else "query",
                "required": f"<{name}>" in operation.rule,
                "schema": schemas[shape],
            }
            for name, shape in operation.parameters.items()
        ]
        + [{"name": "lang", "in": "query", "required": False, "schema": {"enum": LANGUAGES}}],
        "responses": {
            str(operation.status): {
                "description": "Done.",
                "content": content(operation.answer_type, operation.media_type),
            },
            "default": {"description": "Refused, and why.", "content": content(ErrorBody)},
        },
    }
    if operation.body_type is not None:
        described["requestBody"] = {"content": content(operation.body_type)}
    return described
