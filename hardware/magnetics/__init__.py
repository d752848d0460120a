"""A seeded tolerance study of every magnet against its sensor. See docs/magnetics.md.

Its results are kept in kit/study.json, to which the tests hold the simulator and the controller.
"""
