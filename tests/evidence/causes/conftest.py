"""Draws for tables that imitate real ones that misled."""

import numpy as np
import pytest

from tests.evidence.examining import ROWS


@pytest.fixture
def rng():
    return np.random.default_rng(13)


@pytest.fixture
def z(rng):
    return rng.normal(size=ROWS)


@pytest.fixture
def kin(rng, z):
    """A column that is related to z."""
    return np.round(50 + 8 * z + 6 * rng.normal(size=ROWS), 1)
