"""How the program starts and ends: without a console, from a desktop, and by Ctrl+C."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFileOpenEvent

from mlexplorer import cli, gui
from mlexplorer.app.desktop_entry import quoted
from mlexplorer.app.shell.handed_files import take_handed_files
from mlexplorer.assets import asset
from tests.ui_driver import settings

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
ROOT = Path(__file__).parents[1]
# Runs the command, and presses Ctrl+C as a terminal does, once an audit event names something.
PRESS_AT = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
event, name = sys.argv.pop(1).split()
def press(seen, arguments):
    if seen == event and name in str(arguments[0]):
        os.killpg(0, signal.SIGINT)
sys.addaudithook(press)
from mlexplorer.__main__ import main
sys.exit(main())
"""


def started(folder, *arguments):
    return subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )


def require_clean_end(process):
    """The output ends only when every process that shares it has ended, so the worker too."""
    assert process.communicate(timeout=60)[0] == b""
    assert process.returncode == -signal.SIGINT


@linux_only
@pytest.mark.parametrize(
    ("moment", "command", "written"),
    [
        ("import argparse", "topics", []),
        ("import numpy._core._multiarray_umath", "run kmeans", []),
        ("import PySide6.QtWidgets", "export kmeans a.png", []),
        ("os.rename .part", "export kmeans a.csv", ["a.csv"]),
        ("open .part", "worksheet kmeans a.pdf", ["a-key.pdf", "a.pdf"]),
        ("import pyqtgraph", "kmeans", []),
    ],
)
def test_ctrl_c_ends_a_command_cleanly(tmp_path, moment, command, written):
    require_clean_end(started(tmp_path, "-c", PRESS_AT, moment, *command.split()))
    assert sorted(path.name for path in tmp_path.iterdir()) == written


@linux_only
@pytest.mark.parametrize("seconds", [0, 0.1, 1.5])
def test_ctrl_c_ends_the_window_and_its_worker(tmp_path, home, seconds):
    window = started(tmp_path, "-c", PRESS_AT, "never never", "gan")
    children = Path(f"/proc/{window.pid}/task/{window.pid}/children")
    while not children.read_text():
        assert window.poll() is None
        time.sleep(0.005)
    time.sleep(seconds)
    os.killpg(window.pid, signal.SIGINT)
    require_clean_end(window)
    assert not list(home.rglob("*.part"))


def test_a_worker_that_loses_its_window_finishes_the_file(tmp_path):
    code = """
import os, pathlib, threading, time
from mlexplorer.app.worker.process import _leave
from mlexplorer.storage.atomic import write_atomically
os.fsync = lambda descriptor: (threading.Thread(target=_leave).start(), time.sleep(0.2))
write_atomically(pathlib.Path("a"), b"whole")
time.sleep(100)
"""
    assert started(tmp_path, "-c", code).communicate(timeout=60)[0] == b""
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows shows a box of its own")
@pytest.mark.parametrize("broken", [False, True])
def test_without_a_console_an_error_is_shown_in_a_box(qapp, monkeypatch, broken):
    def read_box():
        box = qapp.activeModalWidget()
        shown.append((box.text(), box.textFormat()))
        box.accept()

    shown = []
    monkeypatch.setattr(signal, "getsignal", lambda number: None)  # pytest keeps its Ctrl+C
    monkeypatch.setattr(sys, "argv", ["mlexplorer-gui", "<b>gone.mlecture"])
    if broken:
        monkeypatch.setitem(sys.modules, "mlexplorer.app.launch", None)
    QTimer.singleShot(0, read_box)
    assert gui.main() == (1 if broken else 2)
    ((text, form),) = shown
    assert ("could not start" if broken else "“<b>gone.mlecture” is neither") in text
    assert form == Qt.TextFormat.PlainText


def test_files_that_macos_hands_over_are_opened_together(open_window, qapp, qtbot, tmp_path):
    take_handed_files(window := open_window("kmeans"))
    qapp.sendEvent(qapp, QFileOpenEvent(str(asset("samples/chelsea.png"))))
    qtbot.waitUntil(lambda: getattr(settings(window).data, "name", "") == "chelsea.png")
    window.workspace.open_topic("tfidf")
    for name in ("cats.txt", "dogs.txt"):
        (tmp_path / name).write_text(f"These are some words about {name}, which sleep all day.")
        qapp.sendEvent(qapp, QFileOpenEvent(str(tmp_path / name)))
    qtbot.waitUntil(lambda: "2 " in settings(window).data.name)


@linux_only
def test_the_desktop_entry_comes_and_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert cli.main(["desktop"]) == 0
    entry = (tmp_path / "applications/mlexplorer.desktop").read_text()
    assert f'\nExec="{sys.executable}" -P -m mlexplorer.gui %F\n' in entry
    assert "*.mlecture" in (tmp_path / "mime/packages/mlexplorer.xml").read_text()
    assert list(tmp_path.glob("icons/*/*/apps/mlexplorer.svg"))
    assert cli.main(["desktop", "--remove"]) == 0
    assert not list(tmp_path.rglob("*mlexplorer*"))


def test_a_path_is_quoted_as_the_desktop_entry_specification_says():
    assert quoted('/a b/$5%/"\\') == r'"/a b/\\$5%%/\\"\\\\"'


def test_the_version_is_printed(capsys):
    assert cli.main(["--version"]) == 0
    assert re.fullmatch(r"mlexplorer \d+\.\d+\.\d+\n", capsys.readouterr().out)
