import uuid
from string import ascii_lowercase

import numpy as np
import pandas as pd
import pytest

from gam_audit.errors import InputError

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


def assert_grouped(table, key="a", patients=PATIENTS):
    assert table.groups.max() + 1 == patients
    assert (key, "an identifier") in [(one.name, one.reason) for one in table.set_aside]
    assert f"share a value of {key!r}" in " ".join(table.notes + table.warnings)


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


def test_a_doubtful_one_is_read_cautiously_until_an_option_settles_it(load):
    frame = visits(24, "long", traits=False)
    assert_grouped(table := load(frame))
    assert "cautious reading" in table.warnings[0]
    assert "--rows-are-people" in table.warnings[0]
    table = load(frame, rows_are_people=True)
    assert (table.groups, table.warnings) == (None, ())


@pytest.mark.parametrize("options", [{}, {"group": "a"}])
def test_a_row_without_an_id_is_left_out_and_the_rest_are_grouped(options, load):
    table = load(visits(3, "sparse").assign(a=lambda f: f.a.mask(f.index == 7)), **options)
    assert (len(table), table.groups.max() + 1) == (3 * PATIENTS - 1, PATIENTS)
    assert "1 row was left out for having no value of 'a'." in table.notes


def test_an_id_on_each_first_row_alone_is_asked_about(load):
    frame = visits(3).rename(columns={"a": "mrn"})
    with pytest.raises(InputError, match=r"'mrn' names no patient in 400 .*--rows-are-people"):
        load(frame.assign(mrn=frame.mrn.mask(frame.mrn.duplicated())))


def few_patients(name, labels):
    """Many rows for each, and no trait that holds still."""
    rng = np.random.default_rng(0)
    return pd.DataFrame({name: rng.choice(labels, 900), "b": rng.normal(size=900)})


@pytest.mark.parametrize(
    "name", ["patient", "Patient ID", "pat_no", "PtID", "subjectId", "MRN", "USUBJID", "id"]
)
def test_the_heading_is_enough(name, load):
    assert_grouped(load(few_patients(name, [3, 8, 9, *range(20, 50, 3)])), name, 13)


@pytest.mark.parametrize("entry", ["type\npatient,integer", "role\npatient,PHI"])
def test_a_routine_dictionary_entry_does_not_hide_the_heading(entry, load, saved):
    table = load(few_patients("patient", range(12)), dictionary=saved(f"column,{entry}"))
    assert_grouped(table, "patient", 12)


def test_names_are_known_under_any_heading(load):
    names = [f"{a} {b}" for a in ("Maria", "Tunde", "John") for b in ("Ito", "Roy", "Diaz", "Berg")]
    assert_grouped(load(few_patients("a", names)), "a", 12)


def test_too_few_patients_stop_the_audit(load):
    with pytest.raises(InputError, match=r"'subject' names 6.*--rows-are-people"):
        load(few_patients("subject", range(6)))


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("subject", ["art", "law", "maths"]),
        ("patient", [0, 1]),
        ("patient_age", range(20, 90)),
        ("a", ["St Mary", "St Thomas", "Saint John", "Royal Infirmary"]),
        ("pt", range(10, 25)),
        ("drug_name", list("abcdefghijkl")),
    ],
)
def test_a_heading_that_means_something_else_is_a_feature(name, labels, load):
    table = load(few_patients(name, labels))
    assert (table.groups, table.set_aside) == (None, ())


def test_numbers_that_start_anew_at_each_site_are_different_patients(load):
    frame = visits(3).assign(site=lambda f: (f.a - 1) // 50, patient=lambda f: f.a % 50)
    assert_grouped(load(frame.drop(columns="a")), "patient")


def strangers(name, labels):
    """2,000 people with a row each, and 250 values of a column that fixes two others."""
    rng = np.random.default_rng(0)
    which = rng.integers(0, 250, 2000)
    return pd.DataFrame(
        {
            name: np.asarray(labels)[which],
            "b": rng.choice(list("nesw"), 250)[which],
            "c": rng.normal(size=250)[which],
            "d": rng.integers(20, 90, 2000),
            "e": rng.choice(["f", "m"], 2000),
            "f": rng.normal(size=2000),
        }
    )


ZIPS = np.random.default_rng(1).choice(np.arange(10_000, 99_999), 250, replace=False)
WEIGHTS = np.random.default_rng(1).lognormal(14, 0.8, 250).round()


@pytest.mark.parametrize(
    "frame",
    [
        pytest.param(strangers("a", WEIGHTS), id="a skewed amount"),
        pytest.param(strangers("sampling_weight", ZIPS), id="a weight"),
        pytest.param(strangers("ZIP code", ZIPS), id="a ZIP code"),
        pytest.param(strangers("first_name", [f"n{n}x" for n in ZIPS % 9973]), id="a first name"),
        pytest.param(strangers("a", ZIPS).rename(columns={"e": "sex"}), id="sexes differ"),
        pytest.param(strangers("a", ZIPS).rename(columns={"d": "age"}), id="ages differ"),
        pytest.param(strangers("a", ZIPS).assign(record_id=range(2000)), id="a record id"),
        pytest.param(strangers("a", range(250)).assign(mrn=range(2000)), id="a patient's own id"),
        pytest.param(
            strangers("a", ZIPS).assign(a=lambda f: f.a.mask(f.d > 40)), id="mostly missing"
        ),
    ],
)
def test_what_strangers_share_is_not_taken_for_it(frame, load):
    table = load(frame)
    assert (len(table), table.groups, table.warnings) == (2000, None, ())


@pytest.mark.parametrize("name", ["ZIP code", "first_name", "Surname", "e-mail"])
def test_a_personal_detail_is_no_feature_unless_the_dictionary_says_so(name, load, saved):
    frame = strangers(name, [f"x{n % 40}y" for n in range(250)])
    assert name not in load(frame).features
    assert name in load(frame, dictionary=saved(f"column,role\n{name},feature")).features


def test_a_row_number_does_not_hide_the_patient(load):
    assert_grouped(load(visits(3).assign(id=range(3 * PATIENTS))))


@pytest.mark.parametrize("rows", [60, 150, 500, 3000])
@pytest.mark.parametrize("seed", range(3))
def test_measurements_and_codes_are_never_taken_for_it(rows, seed, load):
    rng = np.random.default_rng(seed)
    age, code = rng.integers(18, 95, rows), rng.zipf(1.4, rows) % 300
    frame = pd.DataFrame(
        {
            "a": age,
            "decade": age // 10,
            "born": 2024 - age,
            "b": rng.normal(130, 25, rows).round(),
            "c": rng.lognormal(9, 1, rows).round(),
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


def one_returns(name, labels, rows):
    """400 people with a row each, but for one who has `rows` and a diagnosis of their own."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {name: labels, "age": rng.integers(20, 90, 400), "dx": rng.choice(["CHF", "COPD"], 400)}
    )
    frame.loc[7, "dx"] = "SECRET"
    frame = pd.concat([frame, *[frame[7:8]] * (rows - 1)], ignore_index=True)
    return frame.assign(crp=rng.gamma(2, 5, len(frame)).round(1))


NAMES = [
    f"{a} {b}{c}sen" for a in ("Ann", "Ade") for b in "BDFGHJKLMN" for c in ascii_lowercase[:20]
]
NUMBERS = np.random.default_rng(0).choice(np.arange(100_000, 999_999), 400, replace=False)


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("rows", [5, 60])
@pytest.mark.parametrize(
    ("name", "labels"), [("name", NAMES), ("a", NAMES), ("hosp_no", NUMBERS), ("a", NUMBERS)]
)
def test_one_patient_who_returns_counts_once(name, labels, rows, numbered, load):
    frame = one_returns(name, labels, rows)
    table = load(frame.assign(id=frame.index) if numbered else frame)
    assert_grouped(table, name, 400)
    assert list(table.features.dx.cat.categories) == ["CHF", "COPD"]


def test_a_hospital_number_is_the_patients_if_its_rows_are_one_persons(load):
    assert_grouped(load(visits(UNEVEN, "sparse").rename(columns={"a": "hosp_no"})), "hosp_no")


def test_a_word_that_many_rows_share_is_a_level_unless_they_agree_on_sex(load):
    rng = np.random.default_rng(0)
    kind = rng.integers(0, 26, 1500)
    frame = pd.DataFrame({"a": [f"{chr(97 + k)}us" for k in kind], "b": rng.normal(size=1500)})
    frame = frame.assign(c=rng.normal(size=26)[kind], d=rng.choice(["f", "m"], 26)[kind])
    table = load(frame)
    assert (table.groups, table.features.a.nunique()) == (None, 26)
    assert_grouped(load(frame.rename(columns={"d": "sex"})), "a", 26)


@pytest.mark.parametrize(("share", "code"), [(0.2, -9), (0.03, 999)])
def test_a_code_for_missing_that_a_panel_shares_makes_no_key(share, code, load):
    rng = np.random.default_rng(0)
    panel = pd.DataFrame(rng.normal(50, 8, (4000, 3)).round(), columns=list("abc"))
    panel[rng.random(4000) < share] = code
    table = load(panel.assign(d=rng.normal(size=4000)))
    assert (len(table), table.groups, table.set_aside) == (4000, None, ())


def short_list(**more):
    rng = np.random.default_rng(1)
    return few_patients("PID", range(7)).assign(age=rng.integers(18, 90, 900), **more)


def test_a_few_values_under_an_ids_heading_are_audited_if_strangers_share_them(load):
    sexes = np.random.default_rng(2).choice(["f", "m"], 900)
    for table in (load(short_list(sex=sexes)), load(short_list(), rows_are_people=True)):
        assert (table.features.PID.nunique(), table.groups, table.warnings) == (7, None, ())


@pytest.mark.parametrize("more", [{}, {"sex": lambda f: f.PID % 2}], ids=["age", "sex"])
def test_a_few_values_that_could_be_patients_are_set_aside_with_a_warning(more, load):
    table = load(short_list(**more))
    assert [one.name for one in table.set_aside] == ["PID"]
    assert "'PID' is headed like an id" in table.warnings[0]


def test_a_heading_for_patients_is_never_audited_for_having_few_values(load):
    frame = short_list().rename(columns={"PID": "subject"})
    assert "subject" not in load(frame, rows_are_people=True).features
