import pytest

from tests.listeners.broker import Broker


@pytest.fixture
def broker(tmp_path):
    """It is not started yet."""
    broker = Broker(tmp_path)
    yield broker
    broker.stop()
