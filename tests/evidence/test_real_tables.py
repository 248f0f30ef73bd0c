"""What is known to be in public tables, with no dictionary."""

import pandas as pd

from tests.evidence.examining import found


def places(findings, kind):
    return {(name, f.at) for f in findings if f.kind == kind for name in (f.features[0], *f.panel)}


def test_pima_has_five_zeros_for_missing_and_pregnancies_is_not_one(real_data):
    coded = ("Insulin", "SkinThickness", "BloodPressure", "BMI", "Glucose")
    assert places(found(real_data / "pima.csv", "Outcome"), "spike") == {(c, 0) for c in coded}


def test_rhc_has_filled_in_values_and_leaks(real_data):
    findings = found(real_data / "rhc.csv", "dth30")
    spikes = {(name, round(at, 2)) for name, at in places(findings, "spike")}
    filled = {("alb1", 3.5), ("bili1", 1.01), ("pafi1", 333.31), ("paco21", 40), ("wtkilo1", 0)}
    filled |= {("edu", 11.42), ("das2d3pc", 29.15)}  # by a formula, among whole years and halves
    filled |= {("wblc1", 9)}  # the study's normal value
    # Creatinine is filled in with the same normal value as bilirubin, in 43 rows.
    assert spikes == filled | {("crea1", 1.01), ("hrt1", 0), ("meanbp1", 0)}
    leaks = {name for name, _ in places(findings, "leakage")}
    assert leaks == {"dthdte", "t3d30", "death", "lstctdte", "dschdte"}


def test_diabetes130_gives_readmission_away_by_discharge(real_data):
    frame = pd.read_csv(real_data / "diabetes130.csv.gz", dtype=str, keep_default_na=False)
    findings = found(frame.iloc[::3], "readmitted", group="patient_nbr")
    assert places(findings, "leakage") == {("discharge_disposition_id", "11")}
    assert not any(name.endswith("_id") for name, _ in places(findings, "spike"))


def test_the_first_rows_of_diabetes130_are_enough_for_that(real_data):
    frame = pd.read_csv(real_data / "diabetes130.csv.gz", dtype=str, nrows=15_000)
    findings = found(frame, "readmitted", positive="<30", group="patient_nbr")
    assert ("discharge_disposition_id", "11") in places(findings, "leakage")


def test_pbc_has_undeclared_codes(real_data):
    spikes = places(found(real_data / "native" / "pbc.sav", "status"), "spike")
    assert {at for _, at in spikes} == {-9}
    assert {name for name, _ in spikes} >= {"CHOL", "TRIG", "COPPER", "PLATELET", "ASCITES"}


def test_ordinary_modes_and_favourite_digits_are_no_spikes(real_data):
    support = pd.read_csv(real_data / "support2.csv.gz")[
        ["edu", "scoma", "hday", "hrt", "hospdead"]
    ]
    assert places(found(support, "hospdead"), "spike") == {("hrt", 0)}
    assert places(found(real_data / "gusto.csv.gz", "day30"), "spike") <= {("sysbp", 0)}
