import os
import subprocess
import sys
import threading
import time

import numpy as np
import psutil
import pytest

from wvexplorer.base.compute import process
from wvexplorer.base.compute.process import run_in_process
from wvexplorer.base.errors import Cancelled, UnknownWord, UserError
from wvexplorer.base.progress import Progress

HERE = "from tests.base.compute.test_process import *\n"


def doubled(array, progress, times=2):
    for _ in progress.each(range(3), "Doubling"):
        progress.publish(array[:2])
    progress.notice("nearly")
    return array * times


def pid(progress):
    return os.getpid()


def raising(error, progress):
    raise error


def dying(progress):
    os._exit(3)


def waiting(politely, progress):
    progress.publish(os.getpid())
    while politely:
        progress.check()
        time.sleep(0.005)
    sum(range(10**12))  # holds the GIL


class Recorder(Progress):
    def __init__(self, on_publish=lambda self: None):
        super().__init__()
        self.seen, self.on_publish = [], on_publish

    def notice(self, text):
        self.seen.append(text)

    def publish(self, partial):
        self.seen.append(partial)
        self.on_publish(self)


class Printer(Progress):
    def publish(self, partial):
        print(partial, flush=True)


@pytest.fixture(autouse=True, scope="module")
def no_process_left():
    yield
    process.shutdown()


def test_results_and_reports_come_back():
    progress, array = Recorder(), np.arange(1_000_000.0).reshape(-1, 4).T
    assert np.array_equal(run_in_process(doubled, array, times=3, progress=progress), array * 3)
    assert (progress.text, progress.fraction, progress.seen[-1]) == ("Doubling", 1, "nearly")
    assert np.array_equal(progress.seen[0], array[:2])


def test_a_lane_keeps_its_own_process():
    assert os.getpid() != run_in_process(pid) == run_in_process(pid) != run_in_process(pid, worker="other")


def test_errors_keep_their_type_and_traceback():
    with pytest.raises(UnknownWord) as caught:
        run_in_process(raising, UnknownWord("No such word.", "x", ["y"]))
    assert caught.value.suggestions == ("y",)
    with pytest.raises(ZeroDivisionError) as caught:
        run_in_process(raising, ZeroDivisionError())
    assert "in raising" in str(caught.value.__cause__)


def test_a_dead_process_is_explained_and_replaced():
    with pytest.raises(UserError, match="memory"):
        run_in_process(dying)
    assert psutil.pid_exists(run_in_process(pid))


@pytest.mark.parametrize("politely", [True, False])
def test_stop_kills_only_a_process_that_does_not_answer(politely, monkeypatch):
    if politely:
        monkeypatch.setattr(process, "_GRACE", 30)
    progress = Recorder(Progress.cancel)
    with pytest.raises(Cancelled):
        run_in_process(waiting, politely, progress=progress)
    assert (run_in_process(pid) == progress.seen[0]) == politely


def test_a_paused_call_goes_on_when_resumed():
    def pause_briefly(progress):
        progress.pause()
        threading.Timer(0.05, progress.resume).start()

    assert list(run_in_process(doubled, np.ones(2), progress=Recorder(pause_briefly))) == [2, 2]


def test_shutdown_cancels_a_call():
    with pytest.raises(Cancelled):
        run_in_process(waiting, True, progress=Recorder(lambda _: threading.Thread(target=process.shutdown).start()))


def test_an_unguarded_script_runs_once_and_its_child_dies_with_it(tmp_path, pytestconfig):
    script = tmp_path / "script.py"
    script.write_text(
        HERE + "print('start', flush=True)\nrun_in_process(waiting, sys.platform != 'linux', progress=Printer())"
    )
    environment = {**os.environ, "PYTHONPATH": str(pytestconfig.rootpath)}
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True, env=environment) as parent:
        try:
            assert parent.stdout.readline() == "start\n"
            assert psutil.pid_exists(int(parent.stdout.readline()))
        finally:
            parent.kill()
        assert parent.communicate(timeout=20)[0] == ""  # the pipe closes only once the child is gone too
