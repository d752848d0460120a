import pytest

from tests.listeners.broker import Broker
from tests.listeners.sound_card import SoundCard


@pytest.fixture
def broker(tmp_path):
    """It is not started yet."""
    broker = Broker(tmp_path)
    yield broker
    broker.stop()


@pytest.fixture
def card(tmp_path, monkeypatch):
    return SoundCard(tmp_path / "card", monkeypatch)
