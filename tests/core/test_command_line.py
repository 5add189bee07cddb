import csv
import errno
import io
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pypdf
import pytest
import resvg_py
from PIL import Image

from mlexplorer.cli import main
from mlexplorer.core.results import json_pieces, plain, readable
from mlexplorer.storage.lecture_file import read_lecture
from mlexplorer.topics import registry
from tests.contract.test_classroom import blurred
from tests.storage.test_lecture_file import KEPT


def test_topics_as_json(capsys):
    assert main(["topics", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [topic["id"] for topic in listed] == list(registry.BY_ID)
    assert all(topic["title"] and topic["settings"] and topic["presets"] for topic in listed)


def test_a_preset_a_setting_and_a_step(capsys):
    arguments = ["--preset", "from a rainy start", "--set", "walkers=3", "--step", "1"]
    assert main(["run", "markov", "--json", *arguments]) == 0
    assert json.loads(capsys.readouterr().out)["distribution"] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run markow", "Did you mean markov"),
        ("run markov --set day=3", "Did you mean days"),
        ("run markov --set days=-1", "days must be a whole number"),
        ("run markov --set days", "NAME=VALUE"),
        ("run markov --preset none", "preset must be"),
        ("run markov --data absent.csv", "cannot be opened"),
        ("export markov out.bmp", "must end in .png, .svg, .pdf, .gif, .csv, .py or .ipynb"),
        ("export markov absent/out.png", "could not be saved"),
        ("export markov out.png --size 5x5", "WIDTHxHEIGHT"),
        ("export markov out.png --set enlarged=x", "Choose from: diagram"),
        ("export absent.mlx out.pdf", "cannot be opened"),
        ("absent.png", "neither a file nor a topic"),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, cause, capsys, qapp):
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and printed.err.count("\n") == 1 and not printed.out


def test_overrides_of_a_tables_layout(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("1;2\n3;1.000\n4;3.000\n")
    arguments = (
        "--header 1 --decimal comma --separator semicolon --set degree=0 --set test_fraction=0"
    )
    assert main(["run", "overfitting", "--json", "--data", str(path), *arguments.split()]) == 0
    assert json.loads(capsys.readouterr().out)["train_mse"] == 1e6


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("display", [{}, {"QT_QPA_PLATFORM": "absent"}])
def test_without_a_display_it_says_what_to_do(display):
    unset = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    environment = {name: v for name, v in os.environ.items() if name not in unset} | display
    done = subprocess.run(
        [sys.executable, "-m", "mlexplorer"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 2 and done.stderr.count("\n") == 1


def test_run_loads_no_qt_and_no_other_topic():
    code = (
        "import sys; from mlexplorer.cli import main; main(['run', 'markov']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mlexplorer.topics.markov" in loaded
    assert not {"PySide6", "scipy", "mlexplorer.topics.hog"} & set(loaded)


def test_the_samples_load_without_pandas():
    code = "from mlexplorer.cli import main; main('run pca --set part=table'.split())"
    code += "; import sys; print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code])
    assert b"mlexplorer.data.reading.cells" in printed and b"pandas" not in printed.split()


def test_the_encoding_and_a_missing_code_can_be_given(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("año,y\n1,2\n2,-999\n3,4\n4,1\n5,3\n", "cp1252")
    arguments = ["run", "overfitting", "--data", str(path), "--encoding=cp1252", "--set=x=año"]
    assert main(arguments) == 0 and "--missing=y=-999" in capsys.readouterr().err
    assert main([*arguments, "--missing=y=-999"]) == 0
    assert "rows_used: 4" in capsys.readouterr().out


def test_a_film_has_at_most_200_frames(tmp_path, qapp):
    arguments = "--set days=450 --set enlarged=strip --size 640x480"
    assert main(["export", "markov", str(path := tmp_path / "f.gif"), *arguments.split()]) == 0
    assert Image.open(path).n_frames == 200


def test_exported_numbers_are_exact_and_users_text_is_no_formula(tmp_path, qapp):
    names = json.dumps(["=1+1", "-x"])
    path = tmp_path / "n.csv"
    assert main(["export", "markov", str(path), "--set", f"names={names}", "--step", "2"]) == 0
    rows = list(csv.DictReader(path.open(encoding="utf-8-sig")))
    assert [row["value"] for row in rows if row["series"] == "states"] == ["'=1+1", "'-x"]
    assert (
        float(next(r["value"] for r in rows if r["series"] == "distribution"))
        == 0.9 * 0.9 + 0.1 * 0.5
    )
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_a_handout_has_a_page_for_each_stop_and_question(tmp_path, qapp):
    assert main(["export", str(KEPT), str(tmp_path / "h.pdf")]) == 0
    stops = sum(len(slide.stops) + slide.predict for slide in read_lecture(KEPT, registry.topic_of))
    assert len(pypdf.PdfReader(tmp_path / "h.pdf").pages) == stops == 8


def test_the_whole_window_as_svg_looks_like_it_as_png(tmp_path, qapp):
    for name in ("w.png", "w.svg"):
        assert (
            main(["export", "markov", str(tmp_path / name), "--window", "--size", "1200x700"]) == 0
        )
    svg = resvg_py.svg_to_bytes(
        (tmp_path / "w.svg").read_text("utf-8"), width=1200, dpi=96, skip_system_fonts=True
    )
    drawn, screen = Image.open(io.BytesIO(bytes(svg))), Image.open(tmp_path / "w.png")
    assert np.abs(blurred(drawn.resize(screen.size)) - blurred(screen)).mean() < 1


def test_an_export_never_replaces_its_own_data(tmp_path, qapp):
    (path := tmp_path / "t.csv").write_text(text := "a,b\n1,2\n3,5\n")
    assert main(["export", "overfitting", str(path), "--data", str(path)]) == 2
    assert path.read_text() == text


def test_a_closed_pipe_on_windows_ends_the_command_quietly(monkeypatch, tmp_path):
    def closed(*arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "out").open("w") as file, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", SimpleNamespace(write=closed, flush=closed, fileno=file.fileno))
        assert main(["topics"]) == 0


def test_large_results_are_printed_in_pieces():
    results = {"cells": np.arange(300_000.0).reshape(-1, 3), "more": {"gap": np.nan}, "none": {}}
    pieces = list(json_pieces(results))
    assert "".join(pieces) == json.dumps(plain(results))
    assert 2 * max(map(len, pieces)) < sum(map(len, pieces))
    assert readable(results).startswith("cells: 100,000 × 3 values; --json gives them\nmore:\n")
