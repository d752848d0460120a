import pytest
from hypothesis import settings

from tests.browser.service import NO_BOARD
from tests.packages import Packages

WITHOUT_PINS = ("by_ear", "games", "referee", "storage", "web")

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture
def packages(tmp_path, monkeypatch):
    return Packages(tmp_path / "packages", monkeypatch)


def pytest_collection_modifyitems(items):
    """The rules, the referee and the API are tested without the pins, unless marked `pins`.

    Under a browser the simulated board runs in real time, so those tests are long.
    """
    for item in items:
        folder = item.nodeid.split("/")[1]
        if folder in WITHOUT_PINS and not item.get_closest_marker("pins"):
            given = item.get_closest_marker("scene", pytest.mark.scene.mark).kwargs
            item.add_marker(pytest.mark.scene(**given, through_pins=False), append=False)
        if folder == "browser" and NO_BOARD.mark not in item.iter_markers("parametrize"):
            item.add_marker(pytest.mark.long)


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return failed_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return failed_if_skipped((yield), collector.config)


def failed_if_skipped(report, config):
    if report.skipped and config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report
