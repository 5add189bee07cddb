"""Each limit, just past it, in a process whose memory and processor time are capped."""

import io
import json
import struct
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pytest
from PIL import Image

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 1_500_000_000, 60


def picture(path):
    Image.new("1", (8, 8)).save(file := io.BytesIO(), "PNG")
    whole = file.getvalue()
    header = b"IHDR" + struct.pack(">II", 15_000, 10_001) + whole[24:29]
    path.write_bytes(whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:])


def sparse(size):
    def write(path):
        with path.open("wb") as file:
            file.truncate(size)

    return write


def packed(name, content):
    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(name, content())

    return write


def far_cell(path):
    book = openpyxl.Workbook()
    book.active.append([1, 2])
    book.active.cell(100_001, 1000, 5)
    book.save(path)


def text(make):
    return lambda path: path.write_text(make())


SCENES = {"format": "mlexplorer lecture", "version": 1, "scenes": [{}] * 1001}
CASES = [
    ("run hog --data", "a.png", picture, "150"),
    ("run tfidf --data", "a.txt", text(lambda: "word " * 4_000_000 + "s"), "20 MB"),
    ("run tfidf --data", "huge.txt", sparse(10**10), "20 MB"),
    (
        "run tfidf --data",
        "a.docx",
        packed("word/document.xml", lambda: bytes(200_000_010)),
        "20 MB",
    ),
    ("run overfitting --data", "a.csv", sparse(100_000_001), "100 MB"),
    ("run overfitting --data", "a.xlsx", packed("xl/a.xml", lambda: bytes(100_000_001)), "100 MB"),
    ("run overfitting --data", "far.xlsx", far_cell, "100 million cells"),
    (
        "run overfitting --data",
        "rows.csv",
        text(lambda: "x,y\n" + "1,2\n" * 1_000_001),
        "1,000,000",
    ),
    ("run association --data", "rows.csv", text(lambda: "a,b\n" * 1_000_001), "1,000,000"),
    ("run overfitting --data", "wide.csv", text(lambda: ("1," * 2000 + "1\n") * 3), "2,000"),
    ("run overfitting --data", "line.csv", text(lambda: "x,y\n" + "," * 23_000_000), "20 MB"),
    ("export", "a.mlx", packed("lecture.json", lambda: bytes(200_000_001)), "200 MB"),
    ("export", "long.mlx", packed("lecture.json", lambda: json.dumps(SCENES)), "1,000"),
]


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    command = [sys.executable, "-m", "mlexplorer", *map(str, arguments)]
    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("command", "name", "write", "limit"), CASES, ids=[f"{c[0]} {c[1]}" for c in CASES]
)
def test_the_refusal_names_the_limit(command, name, write, limit, tmp_path):
    write(path := tmp_path / name)
    done = capped(*command.split(), path, *[tmp_path / "out.pdf"] * (command == "export"))
    path.unlink()
    assert done.returncode == 2 and limit in done.stderr and "limit" in done.stderr, done.stderr


def test_a_far_cell_below_the_limit_costs_no_memory(tmp_path):
    book = openpyxl.Workbook()
    for row in [("x", "y"), (1, 2), (3, 5), (4, 4)]:
        book.active.append(row)
    book.active["CU999000"] = 1
    book.save(path := tmp_path / "far.xlsx")
    done = capped("run", "kmeans", "--data", path, "--set", "k=1")
    assert done.returncode == 0 and "rows_used: 3" in done.stdout, done.stderr


def test_a_quadratic_method_states_its_sample(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "".join(f"{n},{n * n % 97},{n % 13}\n" for n in range(2001))
    )
    done = capped("run", "manifolds", "--data", path, "--set", "method=mds", "--step", "0")
    assert done.returncode == 0 and "2,000 of the 2,001 rows" in done.stderr


def test_itemsets_stop_at_their_limit(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        (",".join(f"thing {chr(97 + n)}" for n in range(26)) + "\n") * 3
    )
    done = capped("run", "association", "--data", path, "--set", "max_length=6")
    assert done.returncode in (0, 2) and "20,000" in done.stderr + done.stdout
