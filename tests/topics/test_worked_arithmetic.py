"""Every calculation on screen gives its last digit when it is redone from the digits shown."""

import numpy as np
import pytest

from mlexplorer import api as ml
from mlexplorer.core.engine import Engine
from mlexplorer.core.scene import Scene
from mlexplorer.core.teaching import Tex
from mlexplorer.core.worked_arithmetic import mean_of, worked
from mlexplorer.topics import registry
from tests.recalculation import calculations
from tests.running import capped, shown

CHAPTERS = ("Estimation", "Generalization", "Regularization", "Images and text", "Generative")
CHAPTERS += "Chains", "Clusters and patterns", "Dimensions"


def test_operands_get_the_digits_that_the_answer_needs():
    assert worked("{} + {} · {}", lambda a, b, c: a + b * c, 1.4649, 2.5, 1.8431) == (
        "1.465 + 2.5 · 1.843 = 6.07"
    )
    assert worked("{}²", lambda a: a * a, -0.35) == "(−0.35)² = 0.123"
    assert worked("{} − {}", lambda a, b: a - b, 1 + 1e-15, 1) == "1 − 1 ≈ 1.11×10⁻¹⁵"
    assert mean_of(0.041546, 6) == "0.24928 / 6 = 0.0415"


def test_the_check_notices_a_wrong_last_digit():
    ((_, off),) = calculations("J = 1.46 + 2.5 · 1.84 = 6.07.")
    assert off == pytest.approx(1)


def test_a_typed_smoothness_keeps_its_digits():
    showing = shown(Scene("no-free-lunch", {"smoothness": 0.0027}))
    arithmetic = registry.topic_of("no-free-lunch").parts["worlds"].arithmetic
    assert arithmetic(showing.settings, showing.result.frame).lines[1][-1] == "= 0.9973⁶ = 0.984"


@pytest.mark.parametrize("topic_id", [e.id for e in registry.ENTRIES if e.chapter in CHAPTERS])
def test_the_arithmetic_and_the_captions_add_up(topic_id):
    topic, engine, found = registry.topic_of(topic_id), Engine(), []
    for scene in [*(Scene(topic_id, {"part": p}) for p in topic.parts), *topic.presets.values()]:
        reached = capped(scene, engine=engine).result.step
        for step in {reached * n // 7 for n in range(8)}:
            showing = shown(scene.at(step), engine)
            s, frame = showing.settings, showing.result.frame
            found += calculations(frame.caption)
            for line in topic.parts[s.part].arithmetic(s, frame).lines:
                found += calculations(" ".join("T" if isinstance(p, Tex) else p for p in line))
    assert found
    assert [written for written, off in found if off > 0.5 + 1e-6] == []


def test_coordinates_with_marked_thousands_are_set_apart_by_semicolons():
    assert ml.place(np.array([50, 55.0])) == "(50, 55)"
    assert ml.place(np.array([50, 777_240.0])) == "(50; 777,240)"
