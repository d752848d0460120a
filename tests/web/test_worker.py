"""The worker, as a real process: how it starts, fails and ends."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from tests.web.processes import is_running, wait_until
from treasureboard.languages.rendering import translated
from treasureboard.match.refusals import NotFoundError, no_such_person
from treasureboard_web import worker as worker_module
from treasureboard_web.worker import Worker, WorkerError

FOR_EVER = partial(time.sleep, 3600)
A_BUSY_SERVICE = """
from treasureboard_web.worker import Worker
from functools import partial
Worker().run(partial(exec, "import os, time; print(os.getpid(), flush=True); time.sleep(3600)"))
"""


def running(code):
    return partial(exec, code, {})


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


def test_one_process_of_lower_priority_does_every_job(worker):
    assert worker.run(os.getpid) == worker.run(os.getpid) != os.getpid()
    assert worker.run(partial(os.nice, 0)) == min(19, os.nice(0) + 10)


def test_a_long_answer_and_a_jobs_own_printing_do_not_mix(worker):
    assert worker.run(partial(print, "A game may print.", flush=True)) is None
    assert worker.run(partial(bytes, 5_000_000)) == bytes(5_000_000)


def test_a_refusal_comes_back_whole_and_can_still_be_translated(worker):
    with pytest.raises(NotFoundError) as refused:
        worker.run(running("from treasureboard.match import refusals as r\n"
                           "raise r.no_such_person('Ann')"))  # fmt: skip

    assert refused.value.code == "no_such_person"
    german = translated(refused.value.args[0], "de")
    assert german == translated(no_such_person("Ann").args[0], "de") != str(refused.value)


def test_an_error_that_cannot_be_pickled_comes_back_as_its_traceback(worker):
    before = worker.run(os.getpid)

    with pytest.raises(RuntimeError, match="OddError: a plank too short"):
        worker.run(running("class OddError(Exception): pass\nraise OddError('a plank too short')"))

    assert worker.run(os.getpid) == before


def test_a_worker_that_was_killed_between_jobs_is_replaced_unnoticed(worker):
    os.kill(killed := worker.run(os.getpid), signal.SIGKILL)

    assert worker.run(os.getpid) != killed


def test_a_job_that_kills_its_worker_fails_alone(worker):
    with pytest.raises(WorkerError, match="status 7"):
        worker.run(partial(os._exit, 7))

    assert worker.run(partial(abs, -1)) == 1


def test_a_worker_that_hangs_is_killed_and_replaced(worker):
    hung = worker.run(os.getpid)
    # A short limit from the start would be too short for a busy machine to start a process in.
    worker._process._socket.settimeout(0.05)

    with pytest.raises(WorkerError, match="hung"):
        worker.run(FOR_EVER)

    assert not is_running(hung)
    assert worker.run(os.getpid) != hung


def test_the_limit_on_a_job_is_the_one_that_was_given():
    with closing(Worker(longest_job=0.05)) as worker, pytest.raises(WorkerError, match="hung"):
        worker.run(FOR_EVER)


def test_an_unused_worker_leaves_and_the_next_job_starts_another():
    with closing(Worker(longest_unused=0.2)) as worker:
        first = worker.run(os.getpid)

        wait_until(lambda: not is_running(first))

        assert worker.run(os.getpid) != first


def test_a_worker_that_cannot_start_is_tried_again(worker, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(worker_module, "_COMMAND", ["/no/such/python"])
        with pytest.raises(WorkerError, match="No such file"):
            worker.run(os.getpid)

    assert worker.run(partial(abs, -1)) == 1


def test_closing_ends_a_job_and_starts_no_other(worker, tmp_path):
    pid, begun = worker.run(os.getpid), tmp_path / "begun"
    job = running(f"import time; open({str(begun)!r}, 'w').close(); time.sleep(3600)")
    with ThreadPoolExecutor() as threads:
        outcome = threads.submit(worker.run, job)
        wait_until(begun.exists)

        worker.close()

        assert not is_running(pid)
        assert "stopping" in str(outcome.exception())
    with pytest.raises(WorkerError, match="stopping"):
        worker.run(os.getpid)


def test_a_busy_worker_leaves_when_its_service_is_killed():
    with subprocess.Popen([sys.executable, "-c", A_BUSY_SERVICE], stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        assert is_running(pid)
        parent.kill()

    wait_until(lambda: not is_running(pid))
