"""From the evidence for a way of hearing a sound to the probability that it is right.

The weights in models/calibration.npz are fitted by `scripts/bench calibrate`, which must be run again
whenever the evidence changes.
"""

import zipfile
import zlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice_host.errors import UserError
from voice_host.speech.whisper.listed import Gist
from voice_host.storage import folders

PATH = folders.shipped("models") / "calibration.npz"
Numbers = NDArray[np.float64]
NEARBY_ODDS = 2
"""Log-odds. A room makes far more noise than the fitting set holds."""
LEAST = 0.02
"""A way of hearing that is less likely than this is forgotten."""


def inputs(evidence: list[list[float]], model: str) -> Numbers:
    """Long tails are drawn in, and the model is named, since each is sure of itself in its own way."""
    traits = ["tiny" in model, "small" in model, model.endswith(".en")]
    return np.asarray(np.arcsinh([[*row, *traits] for row in evidence]), np.float64)


def both_tries(first: float, second: float) -> Numbers:
    chances = np.clip([first, second], LEAST, 1 - LEAST)
    return np.append(np.log(chances / (1 - chances)), 1)


class Calibration:
    """The mean of a few small networks, each with one hidden layer."""

    def __init__(self, weights: dict[str, Numbers]) -> None:
        self.weights = weights

    def probabilities(self, rows: Numbers, gists: list[Gist]) -> Numbers:
        """The ways of hearing one sound compete with each other, and with none of them being right."""
        w = self.weights
        hidden = np.tanh(
            np.einsum("ni,ih->nh", (rows - w["mean"]) / w["spread"], w["first"]) + w["first_bias"]
        )
        odds = np.exp(np.einsum("nh,h->n", hidden, w["second"]) + w["second_bias"])
        shares = odds / (1 + odds.sum())
        # Two spellings of the same words are no rivals: the likelier takes the other's share.
        order = np.argsort(-shares)
        for rank, at in enumerate(order):
            likelier = (other for other in order[:rank] if shares[other] and gists[other].is_near(gists[at]))
            if (other := next(likelier, None)) is not None:
                shares[other], shares[at] = shares[other] + shares[at], 0
        return np.asarray(shares, np.float64)

    def is_nearby(self, rows: Numbers) -> bool:
        """Whether a voice made the sound, and not babble or clatter."""
        return bool(self.summary(rows) @ self.weights["nearby"] > NEARBY_ODDS)

    def summary(self, rows: Numbers) -> Numbers:
        return np.append((rows.mean(axis=0) - self.weights["mean"]) / self.weights["spread"], 1)

    def said_twice(self, first: float, second: float) -> float:
        """Never below the second try alone, since a player may have changed their mind."""
        return max(second, float(1 / (1 + np.exp(-both_tries(first, second) @ self.weights["second_try"]))))


@cache
def shipped() -> Calibration:
    try:
        with np.load(PATH) as file:
            return Calibration(dict(file))
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"{PATH} is missing or damaged; reinstall Voice Host.") from error
