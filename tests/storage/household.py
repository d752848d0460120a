"""Named people, and whole matches among them."""

from msgspec.structs import replace

from treasureboard.match.bots import Bots
from treasureboard.match.random_source import FairRandomSource


def start(scene, *names, game="treasure-hunt", play="screens", **more):
    players = [{"name": name, "bot": name.endswith("bot")} for name in names]
    setup = {"game": game, "play": play, "players": players, **more}
    answer = scene.http.post("/api/match", json=setup)
    assert answer.status_code == 201, answer.json
    return answer.json["match"]["id"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def sit(scene, seat, **claim):
    return bearer(scene.http.post(f"/api/seats/{seat}", json=claim).json["token"])


def put_aside(scene):
    assert scene.http.patch("/api/match", json={"aside": True}).json["match"] is None


def finish(scene, seed=0):
    """Play as the game's bots would, straight into the store, and give the winners' names."""
    store, bots, random = scene._service._store, Bots(pause=0), FairRandomSource(seed)
    while match := store.running:
        as_bots = tuple(replace(player, bot=True) for player in match.players)
        store.enter(bots.move(replace(match, players=as_bots), 0, random, may_move=True))
    scene.wait(1)
    return [scene.match.players[seat]["name"] for seat in scene.match.winners]


def people(scene):
    everyone = scene.http.get("/api/people").json["people"]
    return {it["name"]: (it["played"], it["won"]) for it in everyone}


def person(scene, name):
    return scene.http.get("/api/person", query_string={"name": name})


def rename(scene, old, new, **more):
    return scene.http.patch("/api/person", query_string={"name": old}, json={"name": new, **more})


def listed(scene, **query):
    return [it["id"] for it in scene.http.get("/api/matches", query_string=query).json["matches"]]
