"""XGBoost and scikit-survival on the folds that `benchmarks.findings.survival` wrote.

It runs in an environment of its own, with xgboost and scikit-survival installed.
"""

import json
import sys
import time

import numpy as np
import pandas as pd
import xgboost
from sksurv.ensemble import GradientBoostingSurvivalAnalysis
from sksurv.metrics import concordance_index_censored
from sksurv.util import Surv


def trees(rows: pd.DataFrame, times: pd.Series, event: pd.Series, held: pd.Series) -> np.ndarray:
    x, label = rows.to_numpy(), np.where(event, 1, -1) * (times + 0.5)
    stopping = ~held & (np.random.default_rng(0).random(len(rows)) < 0.15)
    training = ~held & ~stopping
    model = xgboost.XGBRegressor(
        objective="survival:cox",
        n_estimators=2000,
        learning_rate=0.05,
        max_depth=3,
        subsample=0.8,
        early_stopping_rounds=50,
        n_jobs=1,
    ).fit(x[training], label[training], eval_set=[(x[stopping], label[stopping])], verbose=False)
    return model.predict(x[held])


def boosting(rows: pd.DataFrame, times: pd.Series, event: pd.Series, held: pd.Series) -> np.ndarray:
    x, outcome = rows.fillna(rows.median()).to_numpy(), Surv.from_arrays(event, times)
    model = GradientBoostingSurvivalAnalysis(random_state=0).fit(x[~held], outcome[~held])
    return model.predict(x[held])


found = []
for path in sys.argv[2:]:
    rows = pd.read_csv(path)
    held, times, event = rows.pop("_held"), rows.pop("_time"), rows.pop("_event") > 0
    start = time.process_time()
    risk = {"xgboost": trees, "sksurv": boosting}[sys.argv[1]](rows, times, event, held)
    spent = time.process_time() - start
    found.append((concordance_index_censored(event[held], times[held], risk)[0], spent))
print(json.dumps(found))
