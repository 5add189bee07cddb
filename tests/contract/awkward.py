"""Degenerate data of each kind."""

import numpy as np

from mlexplorer.data.baskets import Baskets
from mlexplorer.data.picture import Picture
from mlexplorer.data.points import Points
from mlexplorer.data.texts import Texts
from tests.running import table

MARKUP = "<b>$x_{0}$ &amp; =1+1"
_WAVE = np.sin(np.arange(12.0)) + 2


def _picture(name, gray):
    gray = np.array(gray, dtype=np.uint8)
    return Picture(name=name, gray=gray, color=np.dstack([gray] * 3))


def _points(name, xy):
    xy = np.array(xy, dtype=float).reshape(-1, 2)
    return Points(name=name, xy=xy, ids=np.arange(len(xy)), spans=((-1.0, 1.0), (-1.0, 1.0)))


AWKWARD = (
    table("one row", a=[1], b=[2], c=[3]),
    table("two rows", a=[1, 2], b=[5, 3], c=[0, 7], words=["one fish", "two fish"]),
    table("identical rows", a=[0.1] * 6, b=[0.7] * 6, c=[0] * 6),
    table("constant first column", a=[3.3] * 12, b=_WAVE, c=_WAVE**2),
    table("constant second column", a=_WAVE, b=[3.3] * 12, c=_WAVE**2),
    table("repeated values", a=[1, 2] * 6, b=_WAVE, c=[1, 2] * 6),
    table("missing values", a=[1, np.nan, 3, 4, 9], b=[2, 1, np.nan, 8, 3], c=[np.nan] * 5),
    table("huge and tiny", a=_WAVE * 1e15, b=_WAVE[::-1] * 1e-15, c=_WAVE**2 + 1e9),
    table("markup", **{MARKUP: _WAVE, "\\frac{": _WAVE**2, "<i>": [MARKUP, "<p>"] * 6}),
    table("no numbers", a=["x", "y", "z"]),
    _picture("one pixel", [[9]]),
    _picture("flat", np.full((40, 40), 200)),
    _picture("black", np.zeros((40, 40))),
    _picture("a strip", np.arange(900).reshape(3, 300) % 256),
    _points("no points", []),
    _points("one point", [0.2, 0.3]),
    _points("identical points", [[0.2, 0.3]] * 7),
    _points("points in a line", [[n / 10, n / 10] for n in range(8)]),
    Texts.from_text("", "nothing"),
    Texts.from_text("word", "one word"),
    Texts.from_text("… !\n— ?", "no words"),
    Texts.from_text("same old words\nsame old words\nsame old words", "identical documents"),
    Texts.of("markup", [MARKUP, "<i>", "empty"], [f"{MARKUP} fish fish", "w" * 500 + " fish", ""]),
    Baskets.of("no baskets", []),
    Baskets.of("one basket", [["milk"]]),
    Baskets.of("nothing in common", [["a"], ["b"], [], ["c"]]),
    Baskets.of("identical baskets", [[MARKUP, "<i>", "c"]] * 4),
)
