import pytest

from mlexplorer.widgets.formula import typeset_anew


def width(tex):
    return typeset_anew(tex, True).width


@pytest.mark.parametrize("operator", [r"\sum_{i=100}^n", r"\prod_{i \in C_j}"])
def test_the_limits_of_two_large_operators_keep_apart(operator):
    assert width(operator * 2) > 2 * width(operator) + 0.15


@pytest.mark.parametrize("letter", ["w", "R", r"\mu"])
def test_a_hat_does_not_widen_its_letter(letter):
    assert width(rf"\hat {letter}") == pytest.approx(width(letter), abs=0.1)


def test_an_equation_number_follows_its_formula():
    assert width(r"a + b + c + d + e + f \tag{1}") > width("a + b + c + d + e + f") + 2
