from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from benchmarks.findings.privacy import Case, recovered
from gam_audit import pipeline
from gam_audit.cli.main import main
from gam_audit.components.axis import Region
from gam_audit.components.finding import Finding
from gam_audit.components.model import CalibrationBin
from gam_audit.components.record import Record
from gam_audit.data.prepare import prepare
from gam_audit.disclosure.publish import publish
from gam_audit.models import ebm
from gam_audit.settings import Settings

SETTINGS = Settings.of({"target": "y", "exclude": "site"})


@pytest.fixture(scope="module")
def frame():
    case = Case.of(4)
    return case.patients.assign(y=case.outcomes(0))


@pytest.fixture(scope="module")
def ungated(frame):
    fit = ebm.fit(prepare(frame, SETTINGS), SETTINGS)
    record = replace(pipeline.examine(SETTINGS, frame), components=fit.components)
    return record, fit


def published(ungated, feature, **fields):
    record, fit = ungated
    component = next(c for c in record.components if c.features == (feature,))
    finding = Finding("f", component.id, (feature,), "jump", "supported", "low", "", "", **fields)
    return publish(replace(record, findings=(finding,)), [fit]).findings


@pytest.mark.parametrize("seed", range(7))
def test_no_planted_person_is_recovered(seed):
    assert not recovered(seed)


def test_with_the_gate_open_the_same_attempts_succeed(monkeypatch):
    monkeypatch.setattr("benchmarks.findings.privacy.WORLDS", 3)
    found = recovered(0, min_cell=1)
    assert {"a name", "an extreme", "an outcome (rare level)", "an outcome (near copy)"} <= found


def test_strata_still_say_what_the_rows_do(frame):
    record = pipeline.examine(SETTINGS, frame)
    strata = next(c.strata for c in record.components if c.features == ("lab",))
    rows = frame.y.groupby(strata.axis.locate(frame.lab))
    np.testing.assert_array_equal(strata.count[:-1], rows.size())
    np.testing.assert_allclose(strata.crude[:-1], rows.mean(), atol=0.0051)


def test_a_finding_about_a_few_people_is_dropped(ungated):
    assert published(ungated, "age", patients=5) and not published(ungated, "age", patients=4)


def test_a_region_does_not_end_at_the_oldest_patient(ungated):
    (finding,) = published(ungated, "age", regions=(Region("age", 70, 117),))
    assert finding.regions == (Region("age", 70, None),)


def test_calibration_bins_are_joined_until_they_hold_enough_patients(ungated):
    record, fit = ungated
    bins = tuple(CalibrationBin(0.1 * i, 0.2 * i, 60) for i in range(4))
    record = replace(record, models=(replace(fit.model, calibration=bins),), findings=())
    fit = replace(fit, table=replace(fit.table, groups=np.arange(240) // 20))
    (model,) = publish(record, [fit]).models
    assert model.calibration == (CalibrationBin(0.05, 0.1, 120), CalibrationBin(0.25, 0.5, 120))


def test_a_network_draws_no_chances_for_a_group_of_four():
    lines = {"pqy": 2, "pqn": 2, "ppy": 90, "ppn": 30, "qqy": 20, "qqn": 80, "qpy": 50, "qpn": 50}
    rows = pd.DataFrame([list(line) for line, n in lines.items() for _ in range(n)])
    options = {"models": "network", "require": "a->c,b->c"}
    record = pipeline.examine(Settings.of(options), rows.set_axis(list("abc"), axis=1))
    table = next(c for c in record.components if len(c.axes) == 3)
    assert np.isnan(table.value[0, 1]).all() and np.isnan(table.count[0, 1, :2]).all()
    assert np.isfinite(table.value[1, 1, :2]).all()


def test_a_batch_blurs_the_counts_of_its_subsets(frame, tmp_path):
    frame.to_csv(path := tmp_path / "t.csv", index=False)
    out = tmp_path / "out"
    main(["batch", str(path), "--target", "y", "--by", "site", "--workers", "1", "--out", str(out)])
    records = [Record.load(file) for file in out.rglob("audit.json")]
    counts = np.concatenate([c.count.ravel() for record in records for c in record.components])
    assert len(records) == 2 and not np.nan_to_num(counts % 5).any()


def test_a_wild_value_cannot_be_read_from_a_linear_curve():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"lab": rng.normal(50, 10, 300).round(), "age": rng.integers(20, 90, 300)})
    y = (rng.random(300) < rows.lab / 100).astype(int)
    model = LogisticRegression().fit(rows, y)

    def published(wild):
        table = rows.assign(lab=rows.lab.mask(rows.index == 0, wild), y=y)
        record = pipeline.examine(Settings(target="y"), table, model)
        curve = next(c for c in record.components if c.features == ("lab",))
        return record.models[0].intercept, curve.axes[0].edges, curve.value[:-1].tolist()

    assert published(5000) == published(9000)
