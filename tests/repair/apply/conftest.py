"""A cohort as a user would save it, in the working folder."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from tests.repair.apply.repairing import DICTIONARY


@pytest.fixture
def cohort(tmp_path, monkeypatch):
    """Coded, misspelt and rare levels, missing-value codes, and a level that pandas blanks."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gam_audit.models.ebm.PAIRS", 1)
    rng, n = np.random.default_rng(0), 900
    frame = pd.DataFrame(
        {
            "age": rng.integers(20, 95, n),
            "urea": np.where(rng.random(n) < 0.2, -9, rng.gamma(4, 2, n).round(1)),
            "sex": rng.choice([1, 2, 9], n, p=[0.45, 0.45, 0.1]),
            "ward": [*"pqrstuvw", *rng.choice(["icu", "ICU ", "medical", "?", "tbc"], n - 8)],
            "test": rng.choice(["None", "low", "high"], n),
            "smoker": rng.random(n) < 0.4,
        }
    )
    score = (frame.age - 60) / 20 + (frame.urea == -9) + (frame.sex == 2) + frame.smoker - 1.5
    score = score + frame.ward.str.contains("(?i)icu") - (frame.test == "None")
    frame["status"] = np.where(rng.random(n) < expit(score), "died", "survived")
    frame["home"] = np.array(["own", "care", "nowhere"])[
        np.digitize(score + rng.normal(size=n), [-1, 1])
    ]
    frame["cost"] = np.exp(score / 3 + rng.normal(0, 0.2, n)).round(2)
    frame.to_csv("cohort.csv", index=False)
    Path("dictionary.csv").write_text(DICTIONARY)
    return pd.read_csv("cohort.csv")
