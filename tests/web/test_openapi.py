import re

from treasureboard.games.registry import GAMES


def test_openapi_describes_every_route_and_every_game(scene):
    response = scene.http.get("/api/openapi.json")
    document = response.json

    served = {
        (re.sub("<(.*?)>", r"{\1}", rule.rule), method.lower())
        for rule in scene.http.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }
    assert served == {(path, method) for path, item in document["paths"].items() for method in item}
    assert set(document["x-games"]) == set(GAMES)
    referred_to = set(re.findall(r'"#/components/schemas/([^"]+)"', response.text))
    assert referred_to <= set(document["components"]["schemas"])
