"""Tables that trip up other tools, from file to report: a right result or a clear message."""

import numpy as np
import pandas as pd
import pytest

from gam_audit import Audit
from gam_audit.cli.main import main
from gam_audit.data.names import POOLED

ROWS = 1500


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def events(rng, log_odds):
    return (rng.logistic(size=len(log_odds)) < log_odds).astype(int)


@pytest.fixture
def command(tmp_path):
    def command(frame, *options):
        frame.to_csv(tmp_path / "table.csv", index=False)
        paths = [str(tmp_path / "table.csv"), "--out", str(tmp_path / "run")]
        return main(["run", *paths, "--target", "y", *options])

    return command


@pytest.fixture
def audited(command, tmp_path):
    def audited(columns, *options):
        assert command(pd.DataFrame(columns), *options) == 0
        return Audit.load(tmp_path / "run").record

    return audited


@pytest.fixture
def refusal(command, tmp_path, capsys):
    def refusal(columns):
        assert command(pd.DataFrame(columns)) == 2
        assert not (tmp_path / "run").exists()
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refusal


def effect(record, name):
    (component,) = (c for c in record.components if c.features == (name,))
    return component


def by_level(record, name):
    component = effect(record, name)
    return dict(zip(component.axes[0].levels, component.value, strict=False))


def supported(record):
    return [(f.kind, *f.features) for f in record.findings if f.status == "supported"]


def set_aside(record):
    return {one.name: one.reason for one in record.cohort.set_aside}


def test_being_missing_is_the_largest_effect(audited, rng):
    lab, unmeasured = rng.normal(size=ROWS), rng.random(ROWS) < 0.3
    y = events(rng, np.where(unmeasured, -2.5, 0.2 * lab))
    record = audited({"lab": np.where(unmeasured, np.nan, lab.round(2)), "y": y})
    assert supported(record) == [("missingness", "lab")]
    (finding,) = record.findings
    assert finding.patients == effect(record, "lab").count[-1] == unmeasured.sum()
    assert finding.size.lower < -2.5 < finding.size.upper
    assert np.nanargmax(np.abs(effect(record, "lab").value)) == len(effect(record, "lab").value) - 1


def test_every_row_is_missing_something_and_one_column_everything(audited, rng):
    labs = pd.DataFrame(rng.normal(size=(ROWS, 3)).round(2), columns=["a", "b", "c"])
    y = events(rng, labs.sum(axis=1))
    labs = labs.mask(rng.integers(0, 3, (ROWS, 1)) == np.arange(3))
    record = audited(labs.assign(never=np.nan, y=y))
    assert record.cohort.rows == ROWS
    assert set_aside(record) == {"never": "always missing"}
    assert [effect(record, name).count[-1] for name in labs] == labs.isna().sum().tolist()
    assert record.models[0].metrics["auroc"] > 0.7
    assert supported(record) == []


def test_a_table_of_nothing_but_categories(audited, rng):
    ward, sex = rng.choice([1, 2, 7], ROWS), rng.choice([1, 2], ROWS)
    grade, plan = rng.integers(0, 3, ROWS), rng.integers(0, 3, ROWS)
    plans = ["$10, or less", 'the "gold" plan', "$5 to $20"]
    record = audited(
        {
            "ward": ward,
            "sex": sex,
            "pain": np.array(["mild", "moderate", "severe"])[grade],
            "plan": np.array(plans)[plan],
            "y": events(rng, 1.0 * (ward == 2) + 0.8 * (sex == 2) + 0.7 * grade - 1.5),
        }
    )
    wards, sexes, pain = (by_level(record, name) for name in ("ward", "sex", "pain"))
    assert list(wards) == ["1", "2", "7"] and wards["2"] > max(wards["1"], wards["7"]) + 0.5
    assert list(sexes) == ["1", "2"] and sexes["2"] > sexes["1"] + 0.4
    assert list(pain) == sorted(pain, key=pain.get) == ["mild", "moderate", "severe"]
    assert set(by_level(record, "plan")) == set(plans)
    assert supported(record) == []


@pytest.mark.parametrize("spelling", ["D{:03}", "{}"])
def test_300_diagnosis_codes(spelling, audited, rng, tmp_path):
    shares = rng.permutation(1 / np.arange(1, 301))
    code = rng.choice(300, 6000, p=shares / shares.sum())
    names = np.array([spelling.format(n + 1) for n in range(300)])
    record = audited({"code": names[code], "y": events(rng, 1.5 * (code == shares.argmax()) - 1)})
    risks = by_level(record, "code")
    assert set(risks) == {*names[np.bincount(code, minlength=300) >= 5], POOLED}
    assert risks[names[shares.argmax()]] > np.median(list(risks.values())) + 1
    assert supported(record) == []
    assert (tmp_path / "run" / "report.html").stat().st_size < 100_000


def test_5_events_in_5000_rows(refusal, rng):
    said = refusal({"x": rng.normal(size=5000), "y": np.arange(5000) < 5})
    assert "only 5 patients with 'yes'; each class needs at least 10" in said


def test_a_tail_of_3_patients_is_only_said_to_exist_and_shows_none_of_them(audited, rng, tmp_path):
    lab, tail = rng.normal(50, 10, ROWS).round(1), [613.7, 724.9, 835.3]
    y = events(rng, (lab - 50) / 10 - 2)
    lab[:3], y[:3] = tail, 0
    record = audited({"lab": lab, "y": y}, "--markdown")
    (few,) = record.findings
    assert few.kind == "outlier"
    assert (few.at, few.regions, few.patients, few.size) == (None, (), None, None)
    assert not (effect(record, "lab").count[:-1] < 5).any()
    assert not set(effect(record, "lab").axes[0].edges) & set(tail)
    for name in ("report.html", "report.md"):
        words = (tmp_path / "run" / name).read_text(encoding="utf-8")
        assert not any(f">{value}<" in words or f" {value} " in words for value in tail)


@pytest.mark.parametrize("options", [("--group", "who"), ()], ids=["declared", "found"])
def test_three_admissions_per_patient(options, audited, rng, capsys):
    # The outcome is pure chance, but a model that met a patient before could recognise them.
    patients = pd.DataFrame(rng.normal(size=(300, 3)).round(3), columns=["a", "b", "c"])
    patients = patients.assign(who=[f"MRN{n:04}" for n in range(300)], y=rng.integers(0, 2, 300))
    record = audited(pd.concat([patients] * 3).assign(d=rng.normal(size=900)), *options)
    assert (record.cohort.rows, record.cohort.patients) == (900, 300)
    assert record.models[0].metrics["auroc"] < 0.65
    assert supported(record) == []
    assert "MRN" not in repr(record)
    assert options or "'who' were taken for one patient" in capsys.readouterr().out


@pytest.mark.parametrize("spelling", ["class {}", "{}"])
def test_an_outcome_of_100_classes(spelling, refusal, rng):
    y = [spelling.format(n) for n in rng.integers(0, 100, 3000)]
    said = refusal({"x": rng.normal(size=3000), "y": y})
    assert "100" in said and "classes; the limit is 20" in said


def test_500_rows_of_4000_columns(refusal, rng):
    frame = pd.DataFrame(rng.integers(0, 2, (500, 4001))).rename(columns="x{}".format)
    said = refusal(frame.rename(columns={"x0": "y"}))
    assert "4,000 feature columns; the limit is 500" in said


def test_shuffled_rows_and_reordered_columns_give_the_same_audit(audited, rng):
    age, lab = rng.integers(20, 90, 2000), rng.normal(100, 15, 2000).round()
    unmeasured = rng.random(2000) < 0.2
    frame = pd.DataFrame(
        {
            "age": age,
            "lab": np.where(unmeasured, 0, lab),
            "ward": rng.choice(["east", "west", "north"], 2000),
            "y": events(rng, 2.0 * (age >= 65) + (lab - 100) / 20 - 1.5),
        }
    )
    first = audited(frame)
    second = audited(frame.sample(frac=1, random_state=1)[["y", "ward", "lab", "age"]])
    assert sorted(supported(first)) == [("jump", "age"), ("spike", "lab")]
    assert first.findings == second.findings
    assert first.models[0].metrics == second.models[0].metrics
