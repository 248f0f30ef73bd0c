"""One peer's alarms, each as the features that it names. Runs in the peer's own environment.

Usage: python peers/monitors.py PEER ROWS REFERENCE

An alarm about the predictions as a whole names no feature. Any other that names none is "other".
"""

import json
import os
import re
import sys

os.environ |= {
    "DISABLE_DEEPCHECKS_ANONYMOUS_TELEMETRY": "True",
    "DISABLE_LATEST_VERSION_CHECK": "True",
    "EVIDENTLY_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
    "ITERATIVE_DO_NOT_TRACK": "1",
}

import numpy as np
import pandas as pd

Alarms = list[list[str]]


def _named(text: str, features: list[str], whole: str) -> list[str]:
    found = [name for name in features if re.search(rf"(?<![\w.]){re.escape(name)}\b", text)]
    return found or ([] if re.search(whole, text) else ["other"])


def deepchecks(rows: pd.DataFrame, reference: pd.DataFrame, features: list[str]) -> Alarms:
    """The full suite; each condition that is not passed is an alarm."""
    from deepchecks.tabular import Dataset
    from deepchecks.tabular.suites import full_suite

    levels = [name for name in features if rows[name].dtype == object]
    given = {}
    for part, frame in (("train", reference), ("test", rows)):
        given[f"{part}_dataset"] = Dataset(frame, "died", features, levels)
        given[f"y_proba_{part}"] = np.column_stack([1 - frame["risk"], frame["risk"]])
        given[f"y_pred_{part}"] = (frame["risk"] > 0.5).to_numpy(int)
    failed = full_suite().run(**given).get_not_passed_checks()
    return [
        _named(f"{check.get_header()} {one.details}", features, "Prediction Drift|Calibration")
        for check in failed
        for one in check.conditions_results
        if not one.is_pass()
    ]


def evidently(rows: pd.DataFrame, reference: pd.DataFrame, features: list[str]) -> Alarms:
    """Three presets with their own tests; each test that fails is an alarm."""
    from evidently import BinaryClassification, DataDefinition, Dataset, Report
    from evidently.presets import ClassificationPreset, DataDriftPreset, DataSummaryPreset

    task = BinaryClassification(target="died", prediction_probas="risk")
    definition = DataDefinition(classification=[task])
    sets = (Dataset.from_pandas(frame, data_definition=definition) for frame in (rows, reference))
    report = Report(
        [DataDriftPreset(), DataSummaryPreset(), ClassificationPreset()], include_tests=True
    )
    tests = report.run(*sets).dict()["tests"]
    failed = (test for test in tests if "FAIL" in str(test["status"]).upper())
    return [_named(test["name"], features, "[Dd]rift.*risk") for test in failed]


def aif360(rows: pd.DataFrame, reference: pd.DataFrame, features: list[str]) -> Alarms:
    """The bias scan in both directions, over fifths of each number. It always gives a subgroup."""
    from aif360.detectors import bias_scan

    def binned(values: pd.Series) -> pd.Series:
        many = values.dtype != object and values.nunique() > 5
        return (pd.qcut(values, 5, duplicates="drop") if many else values).astype(str)

    cells = rows[features].apply(binned)
    scans = (
        bias_scan(cells, rows["died"], rows["risk"], 1, over, num_iters=5, penalty=3.0)
        for over in (True, False)
    )
    return [list(max(scans, key=lambda scan: scan[1])[0])]


if __name__ == "__main__":
    peer, *paths = sys.argv[1:]
    frames = [pd.read_csv(path) for path in paths]
    names = [name for name in frames[0] if name not in ("risk", "died")]
    run = {"deepchecks": deepchecks, "evidently": evidently, "aif360": aif360}[peer]
    print("\n" + json.dumps(run(*frames, names)))
