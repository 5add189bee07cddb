"""The real worker process."""

import time

import numpy as np
import pytest
import shiboken6
from PySide6.QtWidgets import QWidget

from mlexplorer.app.worker import client, jobs
from mlexplorer.app.worker.client import Job, ProcessWorker
from mlexplorer.app.worker.protocol import AUTOSAVE_CHANNEL
from mlexplorer.core.scene import END
from mlexplorer.data.editing import typed_table
from mlexplorer.data.table import Table
from tests.ui_driver import click, control, frame, press, settings, type_into
from tests.window.helpers import answer, choose_file, drop, message, photo

PATIENCE = 60_000


def settle(qtbot, window):
    qtbot.waitUntil(
        lambda: not window.session.busy and window.workspace.worker.idle, timeout=PATIENCE
    )


def test_the_newest_request_wins_and_a_killed_worker_is_replaced(open_window, qtbot, tmp_path):
    window = open_window("bias-variance", worker=ProcessWorker())
    window.session.edit({"step": END})
    for fits in ("20000", "9000", "300"):
        type_into(control(window, "fits").entry, fits)
    settle(qtbot, window)
    assert (settings(window).fits, frame(window).fitted) == (300, 300)
    type_into(control(window, "fits").entry, "20000")
    window.workspace.worker._process.kill()
    qtbot.waitUntil(lambda: "cut off" in window.session.problem, timeout=PATIENCE)
    click(window.page.problem.buttons["Undo"])
    settle(qtbot, window)
    assert frame(window).fitted == 300 and not window.session.problem

    window.workspace.open_topic("hog")
    drop(window, photo(tmp_path / "mine.png"))
    settle(qtbot, window)
    assert settings(window).data.name == "mine.png"


def test_a_long_export_shows_progress_and_can_be_stopped(open_window, qtbot, tmp_path):
    window = open_window("markov", worker=ProcessWorker())
    type_into(control(window, "days").entry, "300")
    press(window, "Ctrl+E")
    answer(window, "Animated GIF…")
    choose_file(window, tmp_path / "film.gif")
    qtbot.waitUntil(lambda: " 0%" not in message(window), timeout=PATIENCE)
    assert not window.close()
    answer(window, "Wait")
    click(window.center.message.buttons["Stop"])
    assert not message(window) and not list(tmp_path.iterdir())


def test_closing_in_the_midst_of_training_ends_the_worker(open_window, qtbot):
    window = open_window("bias-variance", worker=ProcessWorker())
    window.session.edit({"step": END})
    type_into(control(window, "fits").entry, "20000")
    qtbot.waitUntil(lambda: not window.session.outdated, timeout=PATIENCE)
    process = window.workspace.worker._process
    assert window.session.busy and window.close()
    assert process.state() == process.ProcessState.NotRunning


@pytest.fixture
def worker(qapp):
    yield (worker := ProcessWorker())
    worker.close()


def test_a_job_that_loads_scipy_answers(open_window, qtbot):
    """On Windows this hangs if a thread is reading descriptor 0 meanwhile."""
    window = open_window("manifolds", worker=ProcessWorker())
    settle(qtbot, window)
    assert window.session.view_state and not window.session.problem


def test_autosave_does_not_wait_for_a_long_job(worker, qtbot):
    answers = []
    worker.submit(Job("reading", jobs.call, (time.sleep, 600)))
    worker.submit(Job(AUTOSAVE_CHANNEL, jobs.call, (abs, -3), answers.append))
    qtbot.waitUntil(lambda: answers == [3], timeout=PATIENCE)


@pytest.mark.parametrize("stalls", [1, 3])
def test_a_worker_that_stalls_before_it_answers_is_replaced(worker, qtbot, monkeypatch, stalls):
    answers, starts, arguments = [], [], client.ARGUMENTS
    warm_up = worker.warm_up

    def stalling():
        if worker._process is None:
            starts.append(1)
            hangs = len(starts) <= stalls
            sleep = ["-c", "import time; time.sleep(600)"]
            monkeypatch.setattr(client, "ARGUMENTS", sleep if hangs else arguments)
            monkeypatch.setattr(client, "START_PATIENCE_MS", 50 if hangs else PATIENCE)
        warm_up()

    monkeypatch.setattr(worker, "warm_up", stalling)
    worker.submit(Job("frames", jobs.call, (abs, -3), answers.append, answers.append))
    qtbot.waitUntil(lambda: bool(answers), timeout=PATIENCE)
    assert answers == [3] if stalls == 1 else "does not start" in str(answers[0])


def test_a_table_that_the_worker_has_read_travels_only_once(worker, qtbot, monkeypatch):
    values = np.random.default_rng(0).normal(size=(300_000, 2))
    answers, requests, framed = [], [], client.framed
    monkeypatch.setattr(client, "framed", lambda sent: requests.append(sent) or framed(sent))
    worker.submit(Job("a", jobs.call, (typed_table, values, "xy"), answers.append))
    qtbot.waitUntil(lambda: worker.idle, timeout=PATIENCE)
    for table in (answers[0], typed_table(values, "xy")):
        worker.submit(Job("a", jobs.call, (Table.complete_rows, table, "xy"), answers.append))
        qtbot.waitUntil(lambda: worker.idle, timeout=PATIENCE)
        np.testing.assert_array_equal(answers[-1].values, values)
    assert [sum(isinstance(new, Table) for new in sent[2]) for sent in requests] == [0, 0, 1]


def test_the_answers_for_a_deleted_widget_are_dropped(worker, qtbot):
    answers, owners = [], [QWidget(), QWidget()]
    for n, owner in enumerate(owners):
        worker.submit(Job(str(n), iter, ([n],), answers.append, owner=owner))
    shiboken6.delete(owners[0])
    qtbot.waitUntil(lambda: worker.idle, timeout=PATIENCE)
    assert answers == [1]
