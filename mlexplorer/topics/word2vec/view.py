"""word2vec's panels."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.texts.passage import Passage, Word, WordPicker
from mlexplorer.topics.word2vec import PAIRS, TRAINING, UPDATE
from mlexplorer.topics.word2vec.experiment import TrainingFrame
from mlexplorer.topics.word2vec.one_update import COMPARED, MOVED, PREDICTED, UpdateFrame
from mlexplorer.topics.word2vec.settings import Word2vecSettings
from mlexplorer.topics.word2vec.sliding import WindowFrame
from mlexplorer.topics.word2vec.word_labels import Beside


def draw_map(plot: ml.Plot, s: Word2vecSettings, frame: TrainingFrame) -> None:
    around, near = frame.around, 1 + len(frame.around.nearest)
    x, y = around.places.T
    across = _map_axis("first principal component", x)
    plot.axes(across, _map_axis("second principal component", y), equal=True)
    plot.hint, kept = "click a word", ml.percent(around.explained)
    plot.note = f"It shows {kept} of the variance of the {s.dimensions} dimensions."
    size, font = (ml.Size.NORMAL, ml.Font.BODY) if len(x) < 40 else (ml.Size.SMALL, ml.Font.SMALL)
    looks = [(ml.Role.SELECTION, ml.Font.BOLD), *[(ml.Role.FIT, ml.Font.BOLD)] * (near - 1)]
    plot.add(
        ml.Dots(x[near:], y[near:], ml.Role.NOISE, size=size, names=around.mapped[near:]),
        ml.Dots(
            x[1:near],
            y[1:near],
            ml.Role.FIT,
            size=ml.Size.NORMAL,
            label="nearest words",
            names=around.mapped[1:near],
        ),
        ml.Dots(
            x[0],
            y[0],
            ml.Role.SELECTION,
            ml.Shape.DIAMOND,
            ml.Size.NORMAL,
            label="chosen word",
            names=around.mapped[:1],
        ),
        Beside(around.places, around.mapped, looks + [(ml.Role.TEXT, font)] * (len(x) - near)),
    )

    def choose(at_x: float, at_y: float) -> ml.Edit:
        return {"word": around.mapped[int(np.hypot(x - at_x, y - at_y).argmin())][:200]}

    plot.add(ml.Pick("Word", x[0], y[0], choose, (0.2, 0.2)))


def _map_axis(name: str, places: ml.Floats) -> ml.Axis:
    """In steps, so that it mostly holds still during training."""
    low, high = np.floor(10 * places.min() - 1.2), np.ceil(10 * places.max() + 1.2)
    return ml.Axis(name, low / 10, high / 10)


def draw_nearest(plot: ml.Plot, s: Word2vecSettings, frame: TrainingFrame) -> None:
    rows = [(word, ml.Cell(ml.fixed(cos, 3), bar=cos)) for word, cos in frame.around.nearest]
    plot.title = f"Nearest to “{frame.around.word}”"
    ml.add_listing(
        plot,
        ("word", "cosine"),
        len(rows),
        rows.__getitem__,
        choose=lambda n: {"word": rows[n][0][:200]},
    )


def draw_analogy(plot: ml.Plot, s: Word2vecSettings, frame: TrainingFrame) -> None:
    if not (question := frame.around.question):
        plot.message = "Type three words of the text as the analogy, such as “he his she”."
        return
    (a, b, c), answers, (x, y) = question, frame.around.answers, frame.around.analogy_places.T
    plot.title = f"{b} − {a} + {c} ≈ {answers[0][0]}"
    plot.note = "Cosines: " + ", ".join(f"{word} {ml.fixed(cosine, 2)}" for word, cosine in answers)
    room = 0.3 * max(np.ptp(x), np.ptp(y), 0.1)
    plot.x, plot.y = (ml.Axis("", each.min() - room, each.max() + room) for each in (x, y))
    plot.equal = True
    plot.add(
        ml.Dots(x[:3], y[:3], ml.Role.TRAINING, names=question),
        ml.Dots(x[4:], y[4:], ml.Role.FIT, ml.Shape.SQUARE, names=[answers[0][0]]),
        ml.Segments(x[[0, 2]], y[[0, 2]], x[[1, 3]], y[[1, 3]], ml.Role.CHANGE, arrows=True),
    )
    plot.add(ml.Label(x[4], y[4], answers[0][0], ml.Role.FIT, ml.Anchor.ABOVE, ml.Font.SMALL_BOLD))
    for n, word in enumerate(question):
        anchor = ml.Anchor.BELOW if n < 2 else ml.Anchor.ABOVE
        plot.add(ml.Label(x[n], y[n], word, ml.Role.TEXT, anchor, ml.Font.SMALL, backed=False))


def draw_loss(plot: ml.Plot, s: Word2vecSettings, frame: TrainingFrame) -> None:
    plot.axes(
        ml.Axis("epoch", 0, max(s.epochs, 1), whole=True),
        ml.Axis("loss per pair", 0, ml.ceiling(1.2 * frame.untrained_loss)),
    )
    plot.add(ml.Rule(y=frame.untrained_loss, ink=ml.Role.NOISE, dashed=True, text="guessing"))
    if len(frame.losses):
        every = len(frame.losses) // 500 + 1
        plot.add(
            ml.Curve(frame.epochs[::every], frame.losses[::every], ml.Role.TRAINING),
            ml.Dots(frame.epochs[-1], frame.losses[-1], ml.Role.TRAINING),
        )


def draw_window(plot: ml.Plot, s: Word2vecSettings, frame: WindowFrame) -> None:
    (left, right), center = frame.sides, frame.center
    plot.hint = "click a word; its context is shaded"
    context = set(range(center - left, center + right + 1)) - {center}
    words = tuple(
        Word(word, ". " if ends else " ", 0.7 * (n in context), framed=n == center)
        for n, (word, ends) in enumerate(frame.passage)
    )
    passage = Passage(words, max(center, 0), frame.goes_on)
    plot.add(passage, WordPicker("Center word", passage, lambda n: {"step": frame.first + n + 1}))


def draw_pairs(plot: ml.Plot, s: Word2vecSettings, frame: WindowFrame) -> None:
    headers = ("context", "target") if s.model == "cbow" else ("input", "label")
    step, pairs = frame.first + frame.center + 1, frame.pairs

    def row(n: int) -> list[ml.Cell]:
        made = pairs[n].step
        ink = ml.Role.CHANGE if made == step else ml.Role.TEXT if made < step else ml.Role.MUTED
        return [ml.Cell(text, ink) for text in pairs[n][1:]]

    ml.add_listing(
        plot,
        headers,
        len(pairs),
        row,
        words=2,
        chosen=max((n for n, pair in enumerate(pairs) if pair.step == step), default=None),
        choose=lambda n: {"step": pairs[n].step},
    )


def draw_cooccurrence(plot: ml.Plot, s: Word2vecSettings, frame: WindowFrame) -> None:
    (rows, columns), size = frame.table.shape, frame.vocabulary_size
    center = "center word" if rows == size else f"center word, {rows} of {size:,}"
    plot.hint = "words with similar rows will get similar vectors"
    plot.axes(
        ml.Axis("context word", 0, columns, ticks=_named(frame.columns), staggers=True),
        ml.Axis(center, rows, 0, ticks=_named(frame.rows)),
    )
    seen = np.where(frame.table > 0, frame.table, np.nan)
    plot.add(
        ml.Heat(
            seen,
            frame.highest,
            write=lambda times: f"{times:,.0f}",
            row_names=frame.rows,
            column_names=frame.columns,
            quantity="co-occurrences",
        )
    )


def draw_vectors(plot: ml.Plot, s: Word2vecSettings, frame: UpdateFrame) -> None:
    moved = int(frame.phase == MOVED)
    source = frame.inputs[0] if len(frame.inputs) == 1 else "mean"
    names, width = (f"h: {source}", *(f"u: {w}" for w in frame.outputs)), s.dimensions
    plot.title = "The vectors, moved" if moved else "The vectors"
    plot.axes(
        ml.Axis("dimension", 0, width, ticks={n + 0.5: str(n + 1) for n in range(width)}),
        ml.Axis("", len(names), 0, ticks=_named(names)),
    )
    vectors = np.vstack([frame.h[moved], frame.u[moved]])
    plot.add(
        ml.Heat(
            vectors,
            2,
            write=lambda value: ml.fixed(value, 2),
            label="−2 to 2",
            row_names=names,
            column_names=[f"dimension {n + 1}" for n in range(width)],
        ),
        ml.Outline((0, 0, width, 1), ml.Role.SELECTION, halo=False, label="input"),
        ml.Outline((0, 1.04, width, 0.96), ml.Role.TRUTH, halo=False, dashed=True, label="label"),
    )


def draw_predictions(plot: ml.Plot, s: Word2vecSettings, frame: UpdateFrame) -> None:
    if frame.phase < PREDICTED:
        plot.message = "The prediction comes next."
        return
    at, (before, after) = np.arange(len(frame.outputs)) + 0.5, frame.predictions
    targets = (at < 1).astype(float)
    name = "probability, by softmax" if frame.uses_softmax else "probability, σ(u·h)"
    plot.axes(ml.Axis(name, -0.03, 1.03), ml.Axis("", len(at), 0, ticks=_named(frame.outputs)))
    half, thin, change = ml.Opacity.HALF, ml.Weight.THIN, "after the update"
    plot.add(
        ml.Bars(
            at,
            before,
            ml.Role.FIT,
            0,
            0.6,
            half,
            sideways=True,
            label="predicted",
            names=frame.outputs,
        )
    )
    if frame.phase >= COMPARED:
        plot.add(
            ml.Dots(
                targets, at, ml.Role.TRUTH, ml.Shape.DIAMOND, label="target", names=frame.outputs
            )
        )
    if frame.phase == COMPARED:
        plot.add(
            ml.Segments(
                before, at, targets, at, ml.Role.TEST, arrows=True, weight=thin, label="error"
            )
        )
    if frame.phase == MOVED:
        plot.add(ml.Segments(before, at, after, at, ml.Role.CHANGE, arrows=True, label=change))


def _named(names: tuple[str, ...]) -> dict[float, str]:
    return {position + 0.5: name for position, name in enumerate(names)}


_COOCCURRENCE = ml.Panel(
    "company", "The co-occurrence matrix so far", draw_cooccurrence, 2, 1.5, (520, 335)
)
VIEWS = [
    ml.View(
        TRAINING,
        ml.Row(
            ml.Panel("map", "The word map", draw_map, weight=1.9),
            ml.Column(
                ml.Panel("nearest", "Nearest words", draw_nearest, weight=1.1),
                ml.Panel("analogy", "An analogy", draw_analogy, weight=1.15),
                ml.Panel("loss", "Loss", draw_loss, priority=2, weight=0.8, least=(270, 170)),
            ),
        ),
    ),
    ml.View(
        PAIRS,
        ml.Row(
            ml.Column(
                ml.Panel("text", "The window", draw_window, least=(300, 140)),
                _COOCCURRENCE,
                weight=2.1,
            ),
            ml.Panel("pairs", "The sentence’s pairs", draw_pairs, least=(180, 140)),
        ),
    ),
    ml.View(
        UPDATE,
        ml.Row(
            ml.Panel("vectors", "The vectors", draw_vectors, weight=1.15),
            ml.Panel("predictions", "The prediction", draw_predictions),
        ),
    ),
]
