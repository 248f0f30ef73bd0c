import numpy as np
import pandas as pd
import pytest

from gam_audit.data.column import Column
from gam_audit.data.dictionary import declared, read_dictionary, with_missing
from gam_audit.data.settings import TableSettings
from gam_audit.data.spreadsheet import write_csv
from gam_audit.errors import InputError

REDCAP = """\
Variable / Field Name,Form Name,Field Type,Field Label,"Choices, Calculations, OR Slider Labels",\
Text Validation Type OR Show Slider Number,Identifier?
study,a,text,Study number,,,
intro,a,descriptive,Welcome,,,
town,a,text,Town,,,y
ward,a,radio,<b>Ward</b>,"2, Medical, acute | 1, Surgical",,
drugs,a,checkbox,Drugs,"1, Aspirin | -9, Unknown",,
bmi,a,calc,BMI,[weight]/[height]^2,,
seen,a,text,Seen,,date_ymd,
died,a,yesno,Died,,,
"""


def describe(names, path, encoding=None):
    entries = declared(names, TableSettings(dictionary=path, encoding=encoding))
    return {name: entry.column for name, entry in entries.items()}


def test_every_field_is_read_under_its_usual_headings(saved):
    text = (
        "Variable;Label;Units;Type;Expected direction;Time order\n"
        "CREA;Creatinine;mg/dL;float64;+;2E0"
    )
    assert describe(["crea", "age"], saved(text)) == {
        "crea": Column("crea", "Creatinine", "mg/dL", "up", False, 2),
        "age": Column("age"),
    }


def test_the_encoding_reaches_a_dictionary_without_rows(saved):
    path = saved("column,description\nage,Возраст".encode("cp1251"))
    assert describe(["age"], path, "cp1251")["age"].label == "Возраст"


def test_a_dash_is_a_blank_unless_there_is_a_plus(saved):
    assert describe("a", saved("column,expected\na,-\nb,up"))["a"].expected is None
    assert describe("a", saved("column,expected\na,-\nb,+"))["a"].expected == "down"


@pytest.mark.parametrize(
    "levels", ["3=Low | 1=High", "3 = Low; 1 = High", "3, Low | 1, High", "3: Low, 1: High"]
)
def test_codes_get_their_labels_in_the_declared_order(levels, saved, typed):
    path = saved(f'column,type,levels\nx,ordinal,"{levels}"')
    for cells in ([1, 1, 3], ["high", "1.0", "LOW"]):
        table = typed(cells, dictionary=path)
        assert list(table.features.x.value_counts(sort=False).items()) == [
            ("Low", 40),
            ("High", 80),
        ]
        assert table.columns["x"].ordered


def test_a_declared_type_overrides_the_guess(saved, typed):
    numeric = typed([1, 2, 7], dictionary=saved("column,type\nx,numeric"))
    categorical = typed(range(8), dictionary=saved("column,type\nx,categorical"))
    assert (numeric.features.x.dtype, categorical.features.x.dtype) == ("float64", "category")


def test_roles_set_columns_aside(cohort, saved, load):
    path = saved("column,role\nage,baseline\ncost,leak\nsmoker,outcome\nsite,id\nweight,exclude")
    table = load(cohort, target="died", dictionary=path)
    assert list(table.features) == ["age", "crea"]
    assert table.notes == ("The dictionary lists 'weight', which the table lacks.",)
    assert "smoker" in load(cohort, dictionary=path).features


@pytest.mark.parametrize(
    "role", ["PHI", "remove", "do not use", "baseline, private", "Direct identifier"]
)
def test_a_role_that_rules_a_column_out_does_so_in_any_words(role, cohort, saved, load):
    table = load(cohort, dictionary=saved(f'column,role\nsite,"{role}"\nage,Vital signs'))
    assert ([one.name for one in table.set_aside], table.warnings) == (["site"], ())


def test_an_unknown_role_sets_the_column_aside_with_a_warning(cohort, saved, load):
    table = load(cohort, dictionary=saved("column,role\nsite,embargoed\nage,baseline_imputed"))
    assert [one.name for one in table.set_aside] == ["site"]
    assert "gives 'site' a role that is not known" in table.warnings[0]


@pytest.mark.parametrize(
    ("codes", "blanked"),
    [("-9 | 1.01", [-9, 1.00976562]), ("333.3", [333.3125]), ("9999", []), ("0", [0])],
)
def test_missing_codes_match_despite_float_noise(codes, blanked, saved, typed):
    values = [-9, 5.4e-79, 1.0, 1.00976562, 1.02, 333.3125, 9998, 4.5]
    table = typed(values, dictionary=saved(f"column,missing\nx,{codes}"))
    assert {0, *values} - {5.4e-79} - set(table.features.x) == set(blanked)


def test_a_missing_code_is_no_class_of_the_outcome(saved, typed):
    table = typed(
        [1, 0, 9], target="x", dictionary=saved("column,levels,missing\nx,0=Well|1=Ill,9")
    )
    assert (table.outcome.classes, len(table)) == (("Well", "Ill"), 80)


def test_a_redcap_export_describes_its_data(saved, load):
    step = np.arange(120)
    names = ["study", "town", "ward", "drugs___1", "drugs____9", "bmi", "seen", "died"]
    frame = pd.DataFrame(dict.fromkeys(names, step % 2)).assign(ward=step % 2 + 1, study=step)
    table = load(frame, target="died", dictionary=saved(REDCAP))
    assert [one.name for one in table.set_aside] == ["seen", "study", "town"]
    assert list(table.features.ward.cat.categories) == ["Medical, acute", "Surgical"]
    labels = [column.label for column in table.columns.values()]
    assert labels == ["BMI", "Drugs: Aspirin", "Drugs: Unknown", "Ward"]
    assert (table.outcome.classes, table.notes) == (("no", "yes"), ())


@pytest.mark.parametrize("text", [None, REDCAP, "Name;Missing codes;Owner\nBMI;-1;lab\n"])
def test_added_missing_codes_are_read_back_with_all_else_kept(text, saved, tmp_path):
    path = text and saved(text)
    before = read_dictionary(path) if path else {}
    write_csv(with_missing(path, {"bmi": ["-9", "0.5"], "new": ["no, never"]}), tmp_path / "d.csv")
    after = read_dictionary(tmp_path / "d.csv")
    assert after.pop("new").missing == ("no, never",)
    name = "BMI" if "BMI" in after else "bmi"
    assert after.pop(name).missing == (*(before.pop(name).missing if path else ()), "-9", "0.5")
    assert after == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("what,unit\nx,kg", "needs a heading 'column'"),
        ("column,type\nx,numbr", "for 'x': the type 'numbr'"),
        ("column,role\nx,exlcude", "Did you mean 'exclude'"),
        ("column,expected\nx,sideways", "'up' or 'down'"),
        ("column,time_order\nx,soon", "not a whole number"),
        ('column,missing\nx,"77,99"', "one code or two"),
        ("column,unit\nx,kg\nx,lb", "listed twice"),
        ("column,unit\nother,kg", "none of the table's columns"),
    ],
)
def test_a_bad_dictionary_is_explained(text, message, saved, typed):
    with pytest.raises(InputError, match=message):
        typed([1, 2], dictionary=saved(text))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("0;300;Before", (0, 300, "before")),
        ("-1,5;2,5 mg;AFTER", (-1.5, 2.5, "after")),
        ("1.005;;", (1.005, None, None)),
        ("2020-01-01;today;", (None, None, None)),
    ],
)
def test_the_possible_range_and_the_moment_are_read(saved, cells, expected):
    column = describe(["x"], saved(f"column;Min;Maximum;known\nx;{cells}"))["x"]
    assert (column.min, column.max, column.known) == expected


def test_a_redcap_validation_range_is_the_possible_range(saved):
    text = (
        "Variable / Field Name,Form Name,Field Type,Text Validation Min,Text Validation Max\n"
        "study,a,text,,\nhr,a,text,20,300\n"
    )
    column = describe(["hr"], saved(text))["hr"]
    assert (column.min, column.max) == (20, 300)


@pytest.mark.parametrize(
    ("cells", "message"),
    [("9,1,", "above the max"), ("low,1,", "not a number"), (",,soon", "'before' or 'after'")],
)
def test_a_range_or_moment_that_makes_no_sense_is_refused(saved, cells, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(saved(f"column,type,min,max,known\nx,numeric,{cells}"))


@pytest.mark.parametrize(("other", "most"), [("0,5", "250.000"), ("0.5", "250,000")])
def test_the_other_ranges_settle_the_decimal_mark(saved, other, most):
    path = saved(f"column;max;thresholds\ncrea;{other};\ncost;{most};{most} | 7")
    cost = describe(["cost"], path)["cost"]
    assert (cost.max, cost.thresholds) == (250_000, (7, 250_000))


def test_a_lone_range_that_could_be_thousands_is_asked_about(saved):
    with pytest.raises(InputError, match="'cost': 250,000 could be a decimal or thousands"):
        read_dictionary(saved("column;max\ncost;250,000"))


@pytest.mark.parametrize(("other", "expected"), [("+", "down"), ("up", None)])
def test_a_dash_is_a_direction_only_beside_a_plus(saved, other, expected):
    assert describe(["b"], saved(f"column,expected\na,{other}\nb,-"))["b"].expected == expected
