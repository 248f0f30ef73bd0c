"""A simulated hospital network, and audits of its risk score."""

import numpy as np
import pandas as pd
from scipy.special import expit

from gam_audit import audit

ROWS = 6000


def score(x):
    albumin = x.albumin.fillna(3.4).clip(1.5)
    creatinine = np.log(x.creatinine.clip(upper=8))
    return -1.3 + (x.age - 62) / 22 + (x.pulse - 90) / 45 + 0.7 * creatinine - 0.6 * (albumin - 3.4)


def patients():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "age": rng.normal(62, 15, ROWS).round(),
            "pulse": rng.normal(95, 22, ROWS).round(),
            "creatinine": rng.lognormal(0.1, 0.5, ROWS).round(2),
            "albumin": np.where(
                rng.random(ROWS) < 0.3, np.nan, rng.normal(3.4, 0.6, ROWS).round(1)
            ),
            "sodium": rng.normal(140, 4, ROWS).round(1),
            "sex": rng.choice(["female", "male"], ROWS),
            "site": rng.choice([*"ABCD"], ROWS),
            "admitted": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(rng.integers(366, size=ROWS), "D"),
        }
    )


def audited(x, error=0.0, seen=None, **options):
    """Outcomes follow the true values and an `error`; the model scores the values `seen`."""
    died = (np.random.default_rng(1).random(len(x)) < expit(score(x) + error)) * 1
    seen = x if seen is None else seen
    frame = seen.assign(risk=expit(score(seen)), died=died)
    options = {"across": "site,admitted,sex", **options}
    return audit(frame, "died", score="risk", **options).record, frame


def fitted(x, died=None, **options):
    """The findings of the audit's own model, which takes the site as an input."""
    died = np.random.default_rng(1).random(len(x)) < expit(score(x)) if died is None else died
    frame = x.drop(columns="admitted").assign(died=np.asarray(died) * 1)
    return audit(frame, "died", across="site", **options).record.findings


def alarms(record):
    return [f for f in record.findings if f.kind in ("misfit", "calibration", "shift")]
