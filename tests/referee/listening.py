"""Hearing every utterance, as a speaker does."""


def heard_during(scene, seconds):
    heard = {}
    for _ in range(round(seconds * 20)):
        scene.wait(0.05)
        heard[scene.state["said"]["number"]] = scene._service.client.latest.utterance
    return heard
