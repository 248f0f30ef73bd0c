import uuid

import numpy as np
import pandas as pd
import pytest

PATIENTS = 200
SPELLINGS = {
    "counted": lambda rng: np.arange(1, PATIENTS + 1),
    "sparse": lambda rng: rng.choice(90_000, PATIENTS, replace=False),
    "long": lambda rng: rng.integers(10**7, 10**8, PATIENTS),
    "prefixed": lambda rng: np.array([f"P{n:04}" for n in range(PATIENTS)]),
    "hashed": lambda rng: np.array([str(uuid.UUID(bytes=rng.bytes(16))) for _ in range(PATIENTS)]),
}


def visits(rows, spelling="counted", *, traits=True):
    """Patients with `rows` visits each. Nothing but their values says what the columns are."""
    rng = np.random.default_rng(0)
    who = np.repeat(np.arange(PATIENTS), rows)
    frame = pd.DataFrame({"a": SPELLINGS[spelling](rng)[who], "b": rng.normal(size=len(who))})
    if traits:
        frame["age"] = rng.integers(20, 90, PATIENTS)[who]
        frame["sex"] = rng.choice(["f", "m"], PATIENTS)[who]
        frame["grams"] = rng.normal(3300, 600, PATIENTS).round()[who]
    return frame


def assert_grouped(table):
    assert table.groups.max() + 1 == PATIENTS
    assert ("a", "an identifier") in [(one.name, one.reason) for one in table.set_aside]
    assert "share a value of 'a' were taken for one patient" in table.notes[0]


def test_an_identifier_is_found_among_many_counts(load):
    frame = visits(3, "sparse")
    counts = np.random.default_rng(2).poisson(40, (len(frame), 60))
    assert_grouped(load(frame.join(pd.DataFrame(counts).add_prefix("n"))))


UNEVEN = np.random.default_rng(1).geometric(0.4, PATIENTS)


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("rows", [3, UNEVEN, 24], ids=["three", "uneven", "hourly"])
def test_an_identifier_that_repeats_groups_the_rows(rows, spelling, load):
    table = load(visits(rows, spelling))
    assert_grouped(table)
    assert list(table.features) == ["age", "b", "grams", "sex"]


@pytest.mark.parametrize("spelling", ["counted", "long", "prefixed", "hashed"])
@pytest.mark.parametrize("rows", [3, UNEVEN], ids=["three", "uneven"])
def test_it_is_known_without_any_trait_of_the_patient(rows, spelling, load):
    assert_grouped(load(visits(rows, spelling, traits=False)))


def test_the_patient_is_preferred_to_the_stay(load):
    frame = visits(6).assign(stay=lambda f: np.arange(len(f)) // 2)
    table = load(frame)
    assert_grouped(table)
    assert "stay" not in table.features


def test_a_second_identifier_is_set_aside_too(load):
    frame = visits(12).assign(record=lambda f: f.a + 500)
    assert [one.name for one in load(frame, group="a").set_aside] == ["record"]


def test_excluding_it_still_groups_but_the_dictionary_can_overrule(load, saved):
    assert load(visits(3), exclude="a").groups.max() + 1 == PATIENTS
    dictionary = saved("column,type\na,numeric\n")
    table = load(visits(3, traits=False), dictionary=dictionary)
    assert table.groups is None
    assert "a" in table.features


@pytest.mark.parametrize(
    "frame",
    [visits(3).assign(a=lambda f: f.a.mask(f.a == 7)), visits(24, "long", traits=False)],
    ids=["incomplete", "could be a doctor"],
)
def test_a_doubtful_one_is_set_aside_and_pointed_out(frame, load):
    table = load(frame[["a", "b"]])
    assert table.groups is None
    assert list(table.features) == ["b"]
    assert "pass it as --group" in table.warnings[0]


@pytest.mark.parametrize("rows", [60, 150, 500, 3000])
@pytest.mark.parametrize("seed", range(3))
def test_measurements_and_codes_are_never_taken_for_it_whatever_their_name(rows, seed, load):
    rng = np.random.default_rng(seed)
    age, code = rng.integers(18, 95, rows), rng.zipf(1.4, rows) % 300
    frame = pd.DataFrame(
        {
            "patient_id": age,
            "decade": age // 10,
            "born": 2024 - age,
            "mrn": rng.normal(130, 25, rows).round(),
            "subject": rng.lognormal(9, 1, rows).round(),
            "platelets": rng.normal(250, 60, rows).round() * 1000,
            "days": rng.geometric(0.05, rows),
            "code": [f"D{n:03}" for n in code],
            "chapter": rng.choice(list("abcdef"), 300)[code],
            "chronic": rng.choice(["yes", "no"], 300)[code],
        }
    )
    table = load(frame)
    assert table.groups is None
    assert not [one.name for one in table.set_aside if one.reason == "an identifier"]
