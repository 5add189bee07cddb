"""Large inputs, made on the spot."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from mlexplorer.data.files import read_file
from mlexplorer.data.texts import Texts

NOVEL_WORDS, SUBJECTS = 122_000, 20


def blobs(count, groups=5, seed=0):
    rng = np.random.default_rng(seed)
    centers = rng.uniform(-10, 10, (groups, 2))
    return centers[rng.integers(groups, size=count)] + rng.normal(size=(count, 2))


def photo(path, size=(4000, 3000)):
    levels = np.random.default_rng(0).integers(0, 256, (size[1] // 8, size[0] // 8, 3), np.uint8)
    Image.fromarray(levels).resize(size, Image.Resampling.BICUBIC).save(path, quality=90)
    return path


def csv_file(path, values):
    header = ",".join(f"c{n}" for n in range(values.shape[1]))
    np.savetxt(path, values, "%.5f", ",", header=header, comments="")
    return path


@cache
def made_up_novel(words=NOVEL_WORDS):
    """Zipf's law, in sentences that each dwell on one subject: word s3w7 belongs to subject 3."""
    rng, paragraphs = np.random.default_rng(0), []
    common, special = (1 / np.arange(1, size + 1) for size in (3000, 150))
    fillers = iter(rng.choice(len(common), words, p=common / common.sum()).tolist())
    terms = iter(rng.choice(len(special), words, p=special / special.sum()).tolist())
    for _ in range(words // 60):
        sentences = []
        for subject in rng.integers(SUBJECTS, size=3):
            draws = rng.random(20) < 0.3
            sentences.append(
                " ".join(f"s{subject}w{next(terms)}" if d else f"c{next(fillers)}" for d in draws)
            )
        paragraphs.append(". ".join(sentences) + ".")
    return Texts.from_text("\n\n".join(paragraphs), "a made-up novel")


def novel():
    path = os.environ.get("MLEXPLORER_NOVEL")
    return read_file(Path(path)) if path else made_up_novel()
