import numpy as np
import pytest

from gam_audit.errors import InputError


@pytest.mark.parametrize(
    ("values", "positive", "classes"),
    [
        ([1, 0, 0], None, ("0", "1")),
        ([True, False, False], None, ("no", "yes")),
        (["YES", "no", "No"], None, ("no", "yes")),
        (["yes", "no", "no"], "true", ("no", "yes")),
        (["died", "survived", "survived"], "Died", ("survived", "died")),
        ([0, 1, 1], "0", ("1", "0")),
        ([2.0, 1.0, 1.0], "2", ("1", "2")),
        (["<30", ">30", "NO"], "<30", ("not <30", "<30")),
    ],
)
def test_the_event_is_the_second_class(values, positive, classes, typed):
    table = typed(values, target="x", positive=positive)
    assert (table.outcome.kind, table.outcome.classes, table.y.sum()) == ("binary", classes, 40)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["home", "ward", "icu"], "multiclass"),
        ([0, 1, 2], "multiclass"),
        (range(1, 15), "continuous"),
        (np.random.default_rng(0).binomial(30, np.linspace(0, 1, 3000) ** 2), "continuous"),
        ([0.5, 1.5, 4.0], "continuous"),
    ],
)
def test_other_kinds_of_outcome(values, kind, typed):
    assert typed(list(values), target="x").outcome.kind == kind


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        (["died", "survived"], {}, "--positive with 'died' or 'survived'"),
        ([1, 2], {}, "--positive"),
        (["died", "survived"], {"positive": "dead"}, "never 'dead'"),
        ([1], {}, "the same in every row"),
        ([np.nan], {}, "missing in every row"),
        ([1] * 5 + [0] * 4995, {}, "only 5 patients with '1'"),
        ([f"class {n}" for n in range(100)], {}, "100 classes; the limit is 20"),
        (np.random.default_rng(0).integers(0, 100, 3000), {}, "100 numbered classes; the limit"),
        (["2024-01-31", "2024-02-01"], {}, "holds dates"),
        (["a", "b"] * 60 + ["SECRET"], {}, "fewer than 5 patients in one class"),
        (["a"] * 120 + ["SECRET"], {}, "fewer than 5 patients in one class"),
        (["a", "b"] * 60 + ["SECRET"], {"positive": "c"}, "are 'a' and 'b'"),
    ],
)
def test_an_unusable_outcome_is_explained(values, options, message, typed):
    with pytest.raises(InputError, match=message) as error:
        typed(values, target="x", **options)
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("positive", [None, "yes"])
@pytest.mark.parametrize("code", ["UNK", "NI", "Unknown", "lost to follow-up", "Don't know"])
def test_an_unknown_outcome_is_neither_a_class_nor_a_survivor(code, positive, typed):
    table = typed(["1", "0", code, "0"], target="x", positive=positive)
    assert (len(table), table.y.sum(), table.outcome.kind) == (90, 30, "binary")
    assert "Outcomes such as 'unknown' were read as missing in 'x' (30 cells)." in table.notes


@pytest.mark.parametrize("levels", ["0=No|1=Yes", "0=Well|1=Ill|9=Not recorded"])
def test_the_dictionary_can_show_that_a_code_is_no_answer(levels, saved, typed):
    table = typed([1, 0, 9, 0], target="x", dictionary=saved(f"column,levels\nx,{levels}"))
    assert (len(table), table.y.sum()) == (90, 30)


@pytest.mark.parametrize(("code", "positive"), [(9, "1"), (-99, None)])
def test_nines_beside_two_answers_are_no_answer(code, positive, typed):
    table = typed([1, 0, code, 0], target="x", positive=positive)
    assert (len(table), table.y.sum(), table.outcome.kind) == (90, 30, "binary")


def test_a_class_that_only_looks_unknown_is_kept(typed):
    assert typed([1, 0, 9, 0], target="x", positive="9").y.sum() == 30
    assert len(typed([1, 2, 3, 9], target="x", positive="1")) == 120
    assert typed(["INV", "DCIS", "NI"], target="x").outcome.classes == ("DCIS", "INV", "NI")
    assert typed(["seen", "refused", "seen"], target="x", positive="Refused").y.sum() == 40


def test_na_is_never_a_class(typed):
    assert typed(["CR", "PR", "PD", "NA"], target="x").outcome.classes == ("CR", "PD", "PR")


def test_rows_without_an_outcome_are_counted_and_left_out(typed):
    table = typed(["1", "0", "?", "0"], target="x")
    assert len(table) == 90
    assert table.notes[0] == "30 rows were left out for having no value of 'x'."
    np.testing.assert_array_equal(table.y, table.features.row * 8 % 4 == 0)
