"""The menu entry, icon and file type of a Linux desktop, by the freedesktop.org specifications."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from mlexplorer.assets import asset
from mlexplorer.problem import Problem
from mlexplorer.storage.atomic import write_atomically

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=mlexplorer
Comment=Watch classic machine learning work, step by step, on your own data
Exec={python} -P -m mlexplorer.gui %F
Icon=mlexplorer
Categories=Education;ComputerScience;
MimeType=application/x-mlexplorer-lecture;
StartupWMClass=mlexplorer
"""
_FILE_TYPE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mlexplorer-lecture">
    <comment>mlexplorer lecture</comment>
    <sub-class-of type="application/zip"/>
    <icon name="mlexplorer"/>
    <glob pattern="*.mlecture"/>
  </mime-type>
</mime-info>
"""


def add() -> None:
    for path, content in _files().items():
        with suppress(OSError):  # the write below fails too, with a clear message
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    _refresh()


def remove() -> None:
    for path in _files():
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Problem(f"{path} could not be removed: {error.strerror}.") from error
    _refresh()


def quoted(argument: str) -> str:
    """For the Exec key, whose backslashes are read twice: as a string's, then as an argument's."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'


def _data_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")


def _files() -> dict[Path, bytes]:
    home, entry = _data_home(), _ENTRY.format(python=quoted(sys.executable))
    return {
        home / "applications/mlexplorer.desktop": os.fsencode(entry),
        home / "icons/hicolor/scalable/apps/mlexplorer.svg": asset("icon.svg").read_bytes(),
        home / "mime/packages/mlexplorer.xml": _FILE_TYPE.encode(),
    }


def _refresh() -> None:
    caches = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    for program, folder in caches.items():
        with suppress(FileNotFoundError):  # a desktop without the program has no such cache
            subprocess.run([program, _data_home() / folder], capture_output=True, check=False)
