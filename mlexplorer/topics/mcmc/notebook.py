"""MCMC as notebooks. The parts share one body, and an export keeps only its own branches."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import level_curves, mcmc, posterior
from mlexplorer.topics.mcmc import LINE, PLANE, POSTERIOR, TWO_STATES
from mlexplorer.topics.mcmc.experiment import WalkFrame, starts_in_the_plane, starts_on_a_line
from mlexplorer.topics.mcmc.posterior import posterior_of
from mlexplorer.topics.mcmc.settings import IN_THE_PLANE, McmcSettings
from mlexplorer.topics.mcmc.targets import TARGETS

if TYPE_CHECKING:
    import matplotlib.pyplot as plt


def sample(
    part: str,
    target: str,
    prior: level_curves.Prior,
    scale: float,
    sigma: float,
    optimum: tuple[float, float],
    tilt: float,
    stretch: float,
    sunny: float,
    offer_rain: float,
    offer_sun: float,
    proposal_sd: float,
    start: float,
    start_xy: tuple[float, float],
    peak: ml.Floats,
    chains: int,
    seed: int,
    done: int,
    burnt: int,
    has_kept: bool,
) -> None:
    if part == "line":
        # %% The target
        # lesson: The formulas
        log_density = TARGETS["line"][target].log_density
    elif part == "plane":
        # %% The target
        # A point of the plane is the complex number x + iy.
        log_density = TARGETS["plane"][target].log_density
    elif part == "posterior":
        # %% The posterior
        # The two weights are held as one complex number, w₁ + i·w₂. `peak` is the MAP estimate.
        # lesson: The formulas
        error = level_curves.quadratic_loss(np.array(optimum), tilt, stretch)
        log_density = posterior.log_posterior(error.gram, complex(*optimum), sigma, prior, scale)
    else:
        # %% The chain that the algorithm builds
        # State 0 is sunny, and state 1 is rainy.
        # lesson: The formulas
        p = np.array([sunny, 1 - sunny])
        q = np.array([[1 - offer_rain, offer_rain], [offer_sun, 1 - offer_sun]])
        matrix = mcmc.transition_matrix(p, q)
        log_density = np.log(p).item
    # %% Run the chains
    # lesson: Algorithm: Metropolis–Hastings
    if part == "line":
        firsts = starts_on_a_line(start, chains)  # step 1
    elif part == "weather":
        firsts = (np.arange(chains) + 1) % 2  # step 1
    else:
        firsts = starts_in_the_plane(complex(*start_xy), chains)  # step 1
    propose = partial(mcmc.switch, (offer_rain, offer_sun)) if part == "weather" else mcmc.jump
    rules = log_density, propose
    walks, streams = [], np.random.default_rng(seed).spawn(chains)
    for first, stream in zip(firsts.tolist(), streams, strict=True):
        proposing, deciding = stream.spawn(2)
        if part == "line":
            noise = proposal_sd * proposing.standard_normal(done)
        elif part == "weather":
            noise = proposing.random(done)
        else:
            noise = proposal_sd * proposing.standard_normal(2 * done).view(complex)
        u = 1 - deciding.random(done)
        walks.append(mcmc.metropolis_hastings(*rules, first, noise, u))  # steps 2, 3, 4 and 5
    # %% The samples and their target
    # Each chain has `done` samples so far, and the first `burnt` of them are its burn-in.
    states = np.array([walk.states for walk in walks])
    kept = states[:, burnt:]
    if part == "line":
        grid = np.linspace(-5, 5, 201)
        plt.plot(grid, np.exp(log_density(grid)), color="green", label="target")
        plt.hist(kept.ravel(), bins=40, range=(-5, 5), density=True, label="samples")
    elif part == "weather":
        plt.bar(["sunny", "rainy"], [np.mean(kept == 0), np.mean(kept == 1)], label="samples")
        plt.plot(p, "D", color="green", label="target")
    else:
        grid = np.linspace(-5, 5, 201)
        heights = np.exp(log_density(grid + 1j * grid[:, None]))
        plt.contour(grid, grid, heights, colors="green")
        plt.scatter(kept.real, kept.imag, s=4, label="samples")
    if part == "posterior":
        plt.plot(*peak, "r*", markersize=14, label="MAP")
    plt.legend()
    plt.show()
    # %% The numbers on screen
    if part in ("plane", "posterior"):
        ml.check("latest_states", [states[:, -1:].real, states[:, -1:].imag])
    else:
        ml.check("latest_states", states[:, -1:])
    if part == "posterior":
        nearby = complex(*peak) + 1e-4 * np.exp(1j * np.arange(7))
        assert log_density(complex(*peak)) >= log_density(nearby).max()  # the MAP is the maximum
        ml.check("log_peak", log_density(complex(*peak)))
    if part == "weather":
        ml.check("matrix", matrix)
    ml.check("latest_log_ratios", walks[0].log_ratios[-5:])
    ml.check("samples_kept", kept.size)
    if has_kept:
        tau = mcmc.correlation_time(mcmc.autocorrelation(kept.real.astype(float)))
        if part in ("plane", "posterior"):
            ml.check("mean", [kept.real.mean(), kept.imag.mean()])
        else:
            ml.check("mean", kept.mean())
        ml.check("effective_samples", kept.size / tau)


def inputs(s: McmcSettings, frame: WalkFrame) -> dict[str, Any]:
    latest = frame.latest[:, : frame.done]
    return {
        "latest_log_ratios": frame.recent_log_ratios[-5:],
        "done": frame.done,
        "burnt": frame.done - frame.summary.kept // s.chains,
        "has_kept": frame.summary.kept > 0,
        "latest_states": np.array([latest.real, latest.imag]) if s.part in IN_THE_PLANE else latest,
    }


def posterior_inputs(s: McmcSettings, frame: WalkFrame) -> dict[str, Any]:
    target, peak = posterior_of(s)
    return inputs(s, frame) | {"peak": peak, "log_peak": target.log_density(complex(*peak))}


NOTEBOOKS = [
    ml.Notebook(LINE, sample, inputs),
    ml.Notebook(PLANE, sample, inputs),
    ml.Notebook(POSTERIOR, sample, posterior_inputs),
    ml.Notebook(TWO_STATES, sample, inputs),
]
