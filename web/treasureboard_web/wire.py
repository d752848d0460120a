"""JSON in and out."""

from typing import Any

import msgspec
from flask import Response, request
from msgspec import Struct

from treasureboard.languages.rendering import json_in
from treasureboard.match.refusals import MalformedError
from treasureboard_web.language import api_language

LARGEST_BODY = 16_384
LARGEST_UPLOAD = 2**24
_DEEPEST_NESTING = 8


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """A request's body. A field with a misspelt name is refused rather than ignored."""


def answer(value: object, status: int = 200) -> Response:
    return Response(json_in(api_language())(value), status, mimetype="application/json")


def download(content: Any, name: str) -> Response:
    return Response(content, headers={"Content-Disposition": f"attachment; filename={name}"})


def body(shape: Any) -> Any:
    """Decode the request's body. None at all stands for an empty object."""
    try:
        value = msgspec.json.decode(request.get_data() or b"{}")
        _check_nesting(value, _DEEPEST_NESTING)
    except RecursionError:
        raise MalformedError(
            "too_deep", f"The body is nested over {_DEEPEST_NESTING} deep. Send a flatter one."
        ) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MalformedError("not_json", f"The body is not JSON ({error}). Mend it.") from None
    return fit(value, shape)


def fit(value: object, shape: Any, parameter: str | None = None) -> Any:
    """A parameter of the path or the query is text, so it may spell a number."""
    try:
        return msgspec.convert(value, shape, strict=parameter is None)
    except msgspec.ValidationError as error:
        where = f" for `{parameter}`" if parameter else ""
        raise MalformedError(
            "malformed", f"{error}{where}. /api/openapi.json shows what to send."
        ) from None


def _check_nesting(value: object, levels_left: int) -> None:
    if isinstance(value, dict | list):
        if not levels_left:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, levels_left - 1)
