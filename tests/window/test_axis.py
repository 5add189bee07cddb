import numpy as np
import pytest

from mlexplorer.widgets.axis import Axis


def labels(axis, most):
    return list(axis.tick_labels(most).values())


def test_a_log_axis_writes_all_its_ticks_in_one_way():
    assert labels(Axis("", 1e-6, 1e2, log=True), 5) == ["10⁻⁶", "10⁻⁴", "10⁻²", "1", "10²"]
    assert labels(Axis("", 0.01, 10, log=True), 5) == ["0.01", "0.1", "1", "10"]
    assert labels(Axis("", 0.02, 1.5, log=True), 6) == ["0.03", "0.1", "0.3", "1"]


def test_an_axis_with_a_knee_is_symmetric_and_inverts():
    axis = Axis("", -150, 150, knee=0.5)
    assert labels(axis, 8) == ["−100", "−10", "−1", "0", "1", "10", "100"]
    values = np.array([-40, 0, 0.2, 150])
    assert [axis.value(share) for share in axis.share(values)] == pytest.approx(values)


def test_a_short_axis_still_has_a_scale():
    assert labels(Axis("", -1.6, 1.6), 2) == ["−1", "0", "1"]
