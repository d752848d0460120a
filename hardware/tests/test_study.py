"""The kept results of the magnetic study are what its sources give."""

import json

import numpy as np
import pytest

from hardware import dimensions as d
from hardware import paths
from hardware.magnetics.study import study
from hardware.magnetics.trials import Placed


def test_the_kept_results_are_those_of_a_fresh_study():
    kept, fresh = json.loads(paths.STUDY.read_text()), study()

    assert list(kept) == list(fresh), "Run `make hardware`."
    for case, figures in fresh.items():
        # Another machine's arithmetic may round the last digit the other way.
        assert kept[case] == pytest.approx(figures, abs=0.011), f"{case}: run `make hardware`."


def test_a_magnet_gives_the_textbook_field_on_its_axis():
    (diameter, thickness), gap = d.COIN_MAGNET, 5
    magnet = Placed(
        d.COIN_MAGNET, np.array([[0, 0, gap + thickness / 2]]), np.ones(1), np.zeros((1, 3))
    )
    far, near = (z / np.hypot(z, diameter / 2) for z in (gap + thickness, gap))

    assert magnet.field(np.zeros((1, 3)))[0, 2] == pytest.approx(d.REMANENCE / 2 * (far - near))
