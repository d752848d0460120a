"""What is published over MQTT: the events' payloads, and the announcement to Home Assistant."""

import re
from collections.abc import Iterator
from typing import get_args

from treasureboard import __version__
from treasureboard.board.text import english_json
from treasureboard.games.game import Meaning
from treasureboard.games.rules import Seat
from treasureboard.listeners.mqtt_settings import MqttSettings
from treasureboard.referee.events import (
    Event,
    EventsLost,
    Logged,
    MatchEnded,
    MatchPutAside,
    MatchStarted,
    MatchTakenUp,
    PlayersKnown,
    Thrown,
    TurnChanged,
)

# A win is told by match_over.
_OF_MEANINGS = {it: it for it in get_args(Meaning) if it != "win"} | {"found": "coin_found"}
EVENT_TYPES = (
    "match_started",
    "turn",
    "roll",
    "toss",
    *_OF_MEANINGS.values(),
    "match_put_aside",
    "match_resumed",
    "match_over",
)


class Payloads:
    """Follows the referee's events, and gives the JSON that each is published as."""

    def __init__(self) -> None:
        self._game = ""
        self._names: dict[Seat, str] = {}
        self._due: tuple[Seat, ...] = ()

    def of(self, event: Event) -> Iterator[bytes]:
        if isinstance(event, MatchStarted | PlayersKnown):
            self._game = event.game
            self._names = {seat: player.name for seat, player in enumerate(event.players)}
        if isinstance(event, MatchStarted | MatchTakenUp | EventsLost):
            self._due = ()
        match event:
            case MatchStarted(play=play):
                players = list(self._names.values())
                yield self._payload(event, "match_started", play=play, players=players)
            case TurnChanged(to_act=to_act):
                # Where several choose at once, those who are still thinking are not told again.
                already, self._due = self._due, to_act
                yield from (self._payload(event, "turn", it) for it in to_act if it not in already)
            case Thrown(thing=thing, face=face, seat=seat):
                yield self._payload(event, "roll" if thing == "die" else "toss", seat, face=face)
            case Logged(meaning=meaning, seat=seat, square=square) if meaning in _OF_MEANINGS:
                yield self._payload(event, _OF_MEANINGS[meaning], seat, square=square)
            case MatchEnded(winners=winners, abandoned=abandoned):
                alone = winners[0] if len(winners) == 1 else None
                names = [self._names[seat] for seat in winners]
                yield self._payload(event, "match_over", alone, winners=names, abandoned=abandoned)
            case MatchPutAside():
                yield self._payload(event, "match_put_aside")
            case MatchTakenUp():
                yield self._payload(event, "match_resumed")

    def _payload(self, event: Event, kind: str, seat: Seat | None = None, **more: object) -> bytes:
        name = None if seat is None else self._names.get(seat)
        fields = {"match": event.match_id, "game": self._game, "seat": seat, "name": name} | more
        given = {key: value for key, value in fields.items() if value is not None}
        return english_json({"event_type": kind} | given)


def board_id(settings: MqttSettings) -> str:
    """Name the board by its topic, in the few characters that Home Assistant allows in an id."""
    return re.sub("[^A-Za-z0-9_-]", "_", settings.topic)


def discovery_topic(settings: MqttSettings) -> str:
    return f"{settings.discovery_prefix}/event/{board_id(settings)}/config"


def discovery_payload(settings: MqttSettings) -> bytes:
    is_usual = settings.topic == MqttSettings().topic
    return english_json(
        {
            # With no name of its own, the entity takes the device's.
            "name": None,
            "unique_id": f"treasureboard_{board_id(settings)}",
            "icon": "mdi:treasure-chest",
            "state_topic": f"{settings.topic}/event",
            "event_types": EVENT_TYPES,
            "availability_topic": f"{settings.topic}/status",
            "device": {
                "identifiers": [f"treasureboard_{board_id(settings)}"],
                "name": "Treasureboard" if is_usual else f"Treasureboard {settings.topic}",
                "model": "Treasureboard",
                "sw_version": __version__,
            },
            "origin": {"name": "Treasureboard", "sw_version": __version__},
        }
    )
