"""Two people at Treasure Hunt, who pick up from whatever state a restart has left.

The rest of the trial knows no game.
"""

from random import Random
from typing import Any

from tools.power_cuts.process import Process

_UNDOES = 0.05


def play_once(service: Process, state: Any, play: str, rng: Random) -> Any:
    """Do one thing, on "screens" or on the "board", and give the state that is then shown."""
    match = state["match"]
    if match is None or match["over"]:
        players = [{"name": "Red"}, {"name": "Blue"}]
        # High tide ends even aimless play.
        new = {"game": "treasure-hunt", "play": play, "options": {"high_tide": True}}
        return service.ask("POST", "/api/match", players=players, **new)
    if match["play"] != play:
        return service.ask("DELETE", "/api/match")
    if play == "board":
        service.ask("POST", "/api/sim", **_hand(service.ask("GET", "/api/sim"), match, rng))
        return service.ask("GET", "/api/state")
    if match["can_undo"] and rng.random() < _UNDOES:
        return service.ask("POST", "/api/undo")
    action = rng.choice(match["actions"])
    return service.ask("POST", "/api/actions", step=match["step"], action=action)


def last_roll(match: Any) -> str | None:
    """Give the face that the match says was rolled last, if it says."""
    face = match["view"]["steal_roll"] or match["view"]["roll"]
    return str(face) if face else None


def _hand(world: Any, match: Any, rng: Random) -> dict[str, Any]:
    actions, view = match["actions"], match["view"]
    if not match["to_act"]:
        return {"do": "shake"}
    for square in world["open_lids"]:
        takes = {"type": "take"} in actions and square == view["digging"] in world["coins"]
        return {"do": "take_coin" if takes else "shut_lid", "square": square}
    if {"type": "roll"} in actions:
        return {"do": "press", "button": "roll"}
    beach = [move["to"] for move in actions if move.get("to") not in (None, *view["homes"])]
    if beach:
        return {"do": "lift_lid", "square": rng.choice(beach)}
    return {"do": "press", "button": "ok"}
