"""Playing Treasure Hunt well enough to bring a match to its end."""

from typing import Any

from playwright.sync_api import Page, expect

from tests.browser.finding import square
from tests.browser.service import Service

_LABELS = {"roll": "Roll", "dig": "Dig at", "take": "Take the coin", "end_turn": "End turn"}


def next_action(match: Any) -> Any:
    """Head for the nearest lid that may hide a coin, or for home with one. Never steal."""
    view, actions = match["view"], match["actions"]
    seat = view["turn"]
    if actions[0]["type"] != "move":
        return next(action for action in actions if action["type"] != "steal")
    side = range(view["side"])
    beach = {f"{'ABCDEFGHIJ'[row]}{column + 1}" for row in side for column in side}
    promising = {place for place in beach - set(view["homes"]) if view["dug"].get(place) != "empty"}
    goals = [view["homes"][seat]] if view["carrying"][seat] else promising or beach
    return min(actions, key=lambda move: min(_distance(move["to"], goal) for goal in goals))


def play_until_the_last_move(service: Service) -> None:
    match = service.match
    while not _is_last_move(match):
        match = service.act(next_action(match), match["step"])


def tap_a_turn(service: Service, phones: list[Page]) -> None:
    """Play what is left of this turn, on the phone of the seat that is due."""
    phone, action = phones[service.view["turn"]], {"type": None}
    while action["type"] != "end_turn":
        match = service.match
        action = next_action(match)
        expect(phone.locator("#match")).to_have_attribute("data-step", str(match["step"]))
        if action["type"] == "move":
            target = square(phone, action["to"])
        else:
            target = phone.locator("#controls").get_by_role("button", name=_LABELS[action["type"]])
        with phone.expect_response("**/api/actions") as answer:
            target.tap()
        assert answer.value.ok
        if action["type"] == "roll" and answer.value.json()["match"]["view"]["idle"] == "stuck":
            # The phone that rolled passes the turn by itself, which is two more steps.
            expect(phone.locator("#match")).to_have_attribute("data-step", str(match["step"] + 3))
            return


def _is_last_move(match: Any) -> bool:
    view = match["view"]
    seat = view["turn"]
    return (
        next_action(match)["type"] == "end_turn"
        and view["carrying"][seat]
        and view["pawns"][seat] == view["homes"][seat]
        and view["banked"][seat] == view["target"] - 1
    )


def _distance(one: str, other: str) -> int:
    return abs(ord(one[0]) - ord(other[0])) + abs(int(one[1:]) - int(other[1:]))
