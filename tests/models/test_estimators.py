import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mlexplorer.models import estimators as model


@given(st.integers(0, 10_000), st.integers(1, 50), st.floats(-5, 5))
def test_mse_is_bias_squared_plus_variance(seed, count, truth):
    quality = model.measured(np.random.default_rng(seed).exponential(size=count), truth)
    assert quality.mse == pytest.approx(quality.bias**2 + quality.variance)


def test_squares_about_mu_exceed_those_about_the_mean_by_its_error():
    samples = np.random.default_rng(0).normal(3, 2, (10, 7))
    means, squares = model.mean_and_squares(samples)
    np.testing.assert_allclose(np.sum((samples - 3) ** 2, axis=1), squares + 7 * (means - 3) ** 2)


@pytest.mark.parametrize(("m", "divisor"), [(2, 1), (5, 5), (30, 31), (1000, 999)])
def test_theory_agrees_with_scipy(m, divisor):
    variance, root = stats.chi2(m - 1, scale=4 / divisor), stats.chi(m - 1, scale=2 / divisor**0.5)
    pairs = (
        (variance, model.variance_theory, model.variance_density),
        (root, model.root_theory, model.root_density),
    )
    for reference, theory, density in pairs:
        quality, at = theory(2, m, divisor), reference.ppf([0.1, 0.5, 0.9])
        assert (quality.average, quality.variance) == pytest.approx(reference.stats())
        np.testing.assert_allclose(density(at, 2, m, divisor), reference.pdf(at))


@given(st.integers(2, 200))
def test_m_plus_1_has_the_lowest_mse_and_the_unbiased_root_is_low(m):
    errors = {d: model.variance_theory(1, m, d).mse for d in range(1, 2 * m + 2)}
    assert min(errors, key=errors.get) == m + 1
    assert errors[m] == pytest.approx((1 + 2 * (m - 1)) / m**2)
    assert model.variance_theory(1, m, m - 1).bias == 0 > model.root_theory(1, m, m - 1).bias
