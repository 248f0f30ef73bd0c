import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.data.names import POOLED
from gam_audit.errors import InputError

MEASURED = [str(value / 2) for value in range(20, 60)]


def in_file_order(table):
    return table.features.sort_values("row").x


def levels_of(table):
    return list(table.features.x.cat.categories)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("<5", 5),
        (">= 100", 100),
        ("90+", 90),
        ("Less than 0.5", 0.5),
        ("over 100", 100),
        ("90 or older", 90),
        ("12%", 12),
        ("12 mg/dL", 12),
        ("not detected", 0),
        ("<LOD", 10),
        ("above range", 29.5),
        ("1,5", 1.5),
        ("1,234.5", 1234.5),
        ("1 234", 1234),
        ("−2", -2),
        ("(2.5)", -2.5),
        ("07", 7),
        ("１２．５", 12.5),
        ("$40", 40),
        ("1e-3", 0.001),
        ("?", np.nan),
        ("inf", np.nan),
        ("haemolysed", np.nan),
        ("120/80", np.nan),
        ("150 lb", np.nan),
    ],
)
def test_a_numeric_column_survives_an_odd_cell(cell, value, typed):
    np.testing.assert_equal(in_file_order(typed([cell, *MEASURED])).tolist()[:2], [value, 10])


def test_what_was_done_to_odd_cells_is_noted_without_quoting_them(typed):
    notes = " ".join(typed(["<7", "ask Mrs Smith", *MEASURED]).notes)
    assert "limit in 'x'" in notes
    assert "missing in 'x'" in notes
    assert "Smith" not in notes


@pytest.mark.parametrize(
    ("values", "note"),
    [
        ([np.inf, 1.5, 2.5, 3.5], "Infinities were read as missing"),
        (["-inf", "1.5", "2.5", "3.5"], "Infinities were read as missing"),
        ([16.0**-65, 1, 2, 3], "SAS's zeros, stored as 5.4e-79, were read as 0"),
        (["?", "a", "b", "c"], "Marks such as NA were read as missing"),
        (["WARD", "ward", "ward", "icu"], "Different spellings of one level were merged"),
        (["40%", "21", "30", "50"], "Numbers with a unit were read like those without"),
    ],
)
def test_every_change_is_listed_with_its_count(values, note, typed):
    assert typed(values).notes == (f"{note} in 'x' (30 cells).",)


def test_the_zero_of_a_transport_file_is_a_zero_wherever_it_stands(typed):
    values = [1, 16.0**-65, 16.0**-65]
    assert typed(values, target="x").y.sum() == 40
    assert levels_of(typed(values, like={"x": ["0", "1"]})) == ["0", "1"]


def test_na_is_a_level_among_the_codes_of_sites(typed):
    assert list(typed(["NA", "NB", "KL"], name="site").features.site.cat.categories) == [
        "KL",
        "NA",
        "NB",
    ]


KILOS = [round(2 + n * 37 % 120 / 50, 2) for n in range(120)]


@pytest.mark.parametrize(
    ("usual", "odd", "factor", "unit"),
    [
        ("{x} kg", "{grams}", 1, "kg"),
        ("{x}k", "{grams}", 1, "k"),
        ("{grams} g", "{x}", 1000, "g"),
        ("{grams}", "{x} kg", 1000, ""),
        ("{grams}", "{x}k", 1000, ""),
        ("{x} kg", "{x}", 1, "kg"),
        ("{x} L", "{x}", 1, "L"),
    ],
)
def test_cells_on_two_scales_are_put_on_one(usual, odd, factor, unit, typed):
    table = typed(
        [(usual if n % 5 else odd).format(x=x, grams=round(x * 1000)) for n, x in enumerate(KILOS)]
    )
    np.testing.assert_allclose(in_file_order(table), np.array(KILOS) * factor)
    assert table.columns["x"].unit == unit
    assert ("were converted in 'x' (24 cells)" in "".join(table.notes)) == ("grams" in usual + odd)


def test_bare_numbers_on_an_unknown_scale_are_missing(typed):
    table = typed([f"{x} kg" if n % 5 else f"{x * 2.2:.1f}" for n, x in enumerate(KILOS)])
    assert list(in_file_order(table).isna()) == [n % 5 == 0 for n in range(120)]
    assert "another scale" in table.notes[0]


@pytest.mark.parametrize(
    ("low", "normal", "high"),
    [
        ("{} L", "{}", "{} H"),
        ("{}", "{}", "{}H"),
        ("{} L", "{}", "{}"),
        ("{}*", "{}", "*{}"),
        ("{} (Low)", "{}", "{} ↑"),
        ("{} mg/L LL", "{} mg/L", "{} mg/L [H]"),
    ],
)
def test_a_flagged_result_keeps_its_number(low, normal, high, typed):
    table = typed([(low if x < 2.5 else high if x > 3.3 else normal).format(x) for x in KILOS])
    assert list(in_file_order(table)) == KILOS
    assert table.notes[0].startswith("Flags such as H and L")


def test_na_is_missing_among_codes_if_the_file_uses_it_so_elsewhere(load):
    frame = pd.DataFrame({"x": ["EU", "NA", "AS"] * 40, "y": [*MEASURED[1:], "NA"] * 3})
    assert levels_of(load(frame, rows_are_people=True)) == ["AS", "EU"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0.21", "0.3", "0.5", "40%"], [0.21, 0.3, 0.5, 0.4]),
        (["21%", "30%", "50.5 %", "0.4"], [21, 30, 50.5, 40]),
        (["1,020", "1,005", "1,030"], [1.02, 1.005, 1.03]),
        (["1,020", "1.005", "1.03"], [1.02, 1.005, 1.03]),
        (["1,020", "980", "1,060"], [1020, 980, 1060]),
        (["1,020", "2,020", "3,020"], [1020, 2020, 3020]),
        ([f"{n / 10:05.1f}" for n in range(950, 1070)], [n / 10 for n in range(950, 1070)]),
    ],
)
def test_a_cell_is_read_on_the_scale_of_its_column(cells, values, typed):
    assert in_file_order(typed(cells))[: len(values)].tolist() == pytest.approx(values)


def test_a_column_that_stays_within_one_thousand_is_asked_about(typed):
    cells = ["7,350", "7,400", "7,450"]
    with pytest.raises(InputError, match="--decimal"):
        typed(cells)
    assert typed(cells, decimal=",").features.x.min() == 7.35
    assert typed(cells, decimal=".").features.x.min() == 7350


def test_a_lab_that_is_mostly_negative_loses_nothing(typed):
    table = typed(["Negative"] * 100 + MEASURED + [None] * 10)
    assert ((table.features.x == 0).sum(), table.features.x.isna().sum()) == (100, 10)


def test_numbers_among_results_with_no_number_are_banded(typed):
    table = typed(["normal"] * 100 + MEASURED)
    assert table.features.x.value_counts(dropna=False).to_dict() == {
        "normal": 100,
        "<15": 10,
        "15 to <20": 10,
        "20 to <25": 10,
        "≥25": 10,
    }


def test_a_unit_in_every_cell_becomes_the_unit(typed):
    table = typed([f"{value} mg/dL" for value in MEASURED])
    assert (table.columns["x"].unit, table.features.x.max()) == ("mg/dL", 29.5)


@pytest.mark.parametrize(
    ("values", "levels", "ordered"),
    [
        (["None", ">7", "Norm", "?"], [">7", "None", "Norm"], False),
        (["Yes", "yes", " YES", "No", "n"], ["no", "yes"], True),
        (["0", "1"] * 10 + ["yes"], ["no", "yes"], True),
        (["Male", "Male", "male.", "Female"], ["Female", "Male"], False),
        (["aa", "AA", "Aa"], ["AA", "Aa", "aa"], False),
        (["CcDee", "ccDee", "CCDEe"], ["CCDEe", "CcDee", "ccDee"], False),
        (["M", "M", "m", "F"], ["F", "M"], False),
        (["AA", "AA", "aa", "AG"], ["AA", "AG"], False),
        (["EU", "NA", "APAC"], ["APAC", "EU", "NA"], False),
        (["Europe", "NA", "Asia"], ["Asia", "Europe", "NA"], False),
        (["M", "NA", "F"], ["F", "M"], False),
        (["WT", "NA", "MUT"], ["MUT", "WT"], False),
        (["038.9", "486", "250.01"], ["038.9", "250.01", "486"], False),
        (["038.9", "410.1", "584.9"], ["038.9", "410.1", "584.9"], False),
        (["428.0", "486", "250.01", "584.9"], ["250.01", "428.0", "486", "584.9"], False),
        ([2, 1], ["1", "2"], True),
        ([7, 1, 2], ["1", "2", "7"], False),
        (["severe", "mild", "moderate", "None"], ["None", "mild", "moderate", "severe"], True),
        (["Stage IV", "Stage I", "Stage III"], ["Stage I", "Stage III", "Stage IV"], True),
        (["65+", "<18", "18-64"], ["<18", "18-64", "65+"], True),
        (["[100-125)", "[25-50)", "[0-25)"], ["[0-25)", "[25-50)", "[100-125)"], True),
        (["+", "-", "++"], ["-", "+", "++"], True),
        (["1", "2", "3a", "3b", "4"], ["1", "2", "4", "3a", "3b"], False),
        (["ward 10", "ward 2"], ["ward 2", "ward 10"], False),
        (["010", "002", "300"], ["002", "010", "300"], False),
        (["<b>x</b>", "=1+1", "{{ 7 }}"], ["<b>x</b>", "=1+1", "{{ 7 }}"], False),
    ],
)
def test_levels_are_merged_and_ordered(values, levels, ordered, typed):
    table = typed(values)
    assert (levels_of(table), table.columns["x"].ordered) == (levels, ordered)


@pytest.mark.parametrize(
    "values",
    [range(8), [0, 1, 2, 3, 5], [0, 1, -9], [1, 2, 99], [0, 10, 20, 30], range(11142, 11172)],
)
def test_counts_scores_and_undeclared_codes_stay_as_they_are(values, typed):
    assert sorted(typed(list(values)).features.x.unique()) == sorted(values)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (range(120), "an identifier"),
        (
            np.random.default_rng(0).choice(np.arange(50_000, 99_999), 120, replace=False),
            "an identifier",
        ),
        ([f"MRN-{n}" for n in range(120)], "an identifier"),
        ([48_000_017 + 7919 * n for n in range(40)], "an identifier"),
        ([f"seen by nurse {n} on the ward" for n in range(120)], "free text"),
        (["2024-01-31", "2024-02-01 10:00"], "a date or time"),
        (["31/01/24", "1.2.2024"], "a date or time"),
        ([f"{day} Jan 2024" for day in range(1, 29)], "a date or time"),
        (range(45_300, 45_500, 7), "a date or time"),
        ([3.5], "the same for all"),
        (["a"] * 118 + ["b", None], "the same for all"),
        ([np.nan], "always missing"),
        (["NA", ""], "always missing"),
        ([np.nan] * 117 + [1.5, 2.5, 3.5], "fewer than 5 people"),
    ],
)
def test_columns_that_cannot_be_modelled_are_set_aside(values, reason, typed):
    (aside,) = typed(list(values)).set_aside
    assert aside.name == "x"
    assert reason in aside.reason


def test_a_long_column_of_numbers_reads_its_odd_cells_like_a_short_one(typed):
    odd = ["<5", "1,5", "1,234", "haemolysed", "3 lb"]
    table = typed([*odd, *(f"{n / 8}" for n in range(3000))])
    np.testing.assert_equal(
        in_file_order(table)[:7].tolist(), [5, 1.5, 1234, *[np.nan] * 2, 0, 1 / 8]
    )


def repeated(counts, first=1):
    return np.repeat(np.arange(first, first + len(counts)), counts)


@pytest.mark.parametrize(
    "counts",
    [
        [900, 40, 8, 120, 30, 90, 1500, 5, 0, 6, 0, 0, 200],
        [540, 180, 190, 5, 50, 50, 5, 60],
        np.random.default_rng(0).permutation(5 + 3000 // np.arange(1, 301)),
    ],
)
def test_a_numbered_list_with_common_values_among_rare_ones_is_levels(counts, typed):
    table = typed(repeated(counts))
    assert levels_of(table) == [str(n) for n, count in enumerate(counts, 1) if count]
    assert not table.columns["x"].ordered


@pytest.mark.parametrize(
    "counts",
    [
        pytest.param([900, 400, 200, 80, 30, 9, 4, 1, 0, 1], id="count"),
        pytest.param([5, 30, 80, 200, 150, 90, 40, 9, 2, 900], id="cap"),
        pytest.param([900, 5, 200, 4, 300, 9, 150, 2, 90, 1, 70], id="even doses"),
        pytest.param([900, 9, 7, 8, 6, 90, 5, 4, 6, 1, 300, 2, 50, 1, 1, 90], id="cigarettes"),
        pytest.param([300, *([5] * 6 + [200]) * 4], id="weeks"),
        pytest.param([300, *([5] * 2 + [200]) * 4], id="quarters"),
    ],
)
def test_counts_with_piles_and_heaps_stay_numeric(counts, typed):
    assert typed(repeated(counts, first=0)).features.x.dtype == "float64"


def test_hundreds_of_codes_stay_levels_even_if_most_look_like_numbers(typed):
    codes = [f"{250 + n}.1" for n in range(295)] + [f"V{n}" for n in range(5)]
    table = typed(codes * 12 + [f"E{n}" for n in range(9)])
    assert set(levels_of(table)) == {*codes, POOLED}
    assert (table.features.x == POOLED).sum() == 9


def test_a_pool_of_too_few_people_is_blanked_and_spares_the_other_levels(typed):
    table = typed(["f"] * 60 + ["m"] * 58 + ["x", "y"])
    assert table.features.x.value_counts(dropna=False).tolist() == [60, 58, 2]
    assert levels_of(table) == ["f", "m"]


@given(st.lists(st.integers(0, 9), min_size=20, max_size=40), st.integers(2, 6))
def test_no_level_describes_too_few_patients(load, wards, min_cell):
    patients = pd.DataFrame({"who": range(len(wards)), "x": [f"ward {ward}" for ward in wards]})
    frame = pd.concat([patients] * 6).assign(z=np.arange(6 * len(wards)) / 8)
    table = load(frame, group="who", min_cell=min_cell)
    if "x" in table.features:
        people = pd.Series(table.groups).groupby(table.features.x, observed=False).nunique()
        assert people.min() >= min_cell
    else:
        assert table.set_aside[0].name == "x"


ODD = st.sampled_from(["", "NA", "<", "1,", "-", "1.2.3", "1e999", "0-", "2024-13-45", "٣", "²"])


@given(st.lists(ODD | st.text(max_size=5) | st.floats() | st.integers() | st.none(), min_size=1))
def test_any_cells_become_floats_or_levels_or_are_set_aside(typed, values):
    table = typed(pd.Series(values, dtype=object))
    if "x" not in table.features:
        assert table.set_aside[0].name == "x"
    elif table.features.x.dtype == "category":
        assert all(isinstance(level, str) for level in levels_of(table))
    else:
        assert not np.isinf(table.features.x).any()


@pytest.mark.parametrize(
    ("values", "known", "expected"),
    [
        ([" MALE", "other"], ["male", "female"], ["male", "other"]),
        ([1.0, 2.0], ["2", "1.0"], ["1.0", "2"]),
        ([True, False], ["0", "1"], ["1", "0"]),
        ([1, 0], ["False", "True"], ["True", "False"]),
        (["yes", "Yes"], ["Yes", "yes"], ["yes", "Yes"]),
        (["?", "a"], ["?", "a"], ["?", "a"]),
        (["yes", "no"], None, [1, 0]),
        ([3, 3], None, [3, 3]),
        (["<5", "1.19995117"], None, [5, 1.19995117]),
    ],
)
def test_cells_are_matched_to_what_a_model_knows(values, known, expected, typed):
    table = typed(values, like={"x": known}, name="X")
    assert in_file_order(table).tolist()[:2] == expected
    if known:
        assert levels_of(table)[: len(known)] == known


def test_a_model_gets_no_pooling_and_no_unusable_column(typed):
    assert levels_of(typed(["a"] * 119 + ["b"], like={"x": ["a"]})) == ["a", "b"]
    with pytest.raises(InputError, match="no column 'weight'"):
        typed([1, 2], like={"weight": None})
    with pytest.raises(InputError, match="'x' should hold numbers"):
        typed(["a", "b"], like={"x": None})


def test_diagnoses_are_known_however_far_down_the_first_one_lies(load, saved):
    codes = ["12"] + [
        "250.1",
        "250.10",
        "428.0",
        "486",
        "584.9",
        "414.01",
        "599.0",
        "311",
        "785",
        "518.81",
    ] * 300
    rows = "".join(f"{code},{row / 8}\n" for row, code in enumerate(codes))
    assert {"250.1", "250.10"} <= set(load(saved("x,row\n" + rows)).features.x.cat.categories)


@pytest.mark.parametrize("blank", ["NA", None])
def test_a_models_number_that_is_always_blank_stays_a_number(blank, typed):
    assert typed([blank], like={"x": None}).features.x.dtype == float


@pytest.mark.parametrize("cell", ["９９", "99\u00a0H", "99\u202f(high)", "９９ H"])
def test_wide_digits_and_unbreakable_spaces_are_read_among_many_numbers(cell, typed):
    assert typed([cell, *(f"{n / 100}" for n in range(1, 1500))]).features.x.max() == 99


def test_inf_among_no_numbers_is_a_level(typed):
    assert list(typed(["inf", "NA"]).features.x.cat.categories) == ["inf"]


def test_a_number_on_another_scale_is_not_counted_as_a_word_too(typed):
    (note,) = typed([*(f"{n / 4} mg" for n in range(1, 120)), "70000"]).notes
    assert note.startswith("Numbers on another scale") and "(1 cell)" in note
