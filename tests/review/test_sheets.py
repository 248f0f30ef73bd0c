import pandas as pd
import pytest

from gam_audit.components.axis import Region
from gam_audit.errors import InputError
from gam_audit.review import packet, phases, sheets
from gam_audit.review.sheets import SheetCount
from gam_audit.review.study import Note
from tests.report import samples
from tests.review.doing import note, write


def blank(store, folder):
    _, file = packet.write(store, folder, ["Ana"])
    return file, pd.read_csv(file, dtype=str, keep_default_na=False)


def answers(store):
    return [(rating.anomaly, rating.explanation) for rating in store.ratings("Ana")]


@pytest.fixture
def graded(study, tmp_path):
    store = study(quick=True)
    file, frame = blank(store, tmp_path)
    frame["is an anomaly"] = ["4", "probably NOT", ""]
    frame["explanation is right"] = ["3.0", "Cannot judge", ""]
    frame.to_csv(file, index=False)
    return store, file, frame


def test_importing_twice_counts_once_even_after_the_lock(graded):
    store, file, _ = graded
    assert sheets.load(store, [file, file]) == SheetCount(new=2, known=0)
    phases.close(store, force=True)
    assert sheets.load(store, [file]) == SheetCount(new=0, known=2)
    assert answers(store) == [(4, 3), (2, 0), (None, None)]


@pytest.mark.parametrize("form", ["semicolons", "workbook"])
def test_a_sheet_as_people_save_it_gives_the_same_answers(graded, tmp_path, form):
    store, file, frame = graded
    frame = frame[::-1].rename(columns=str.title).assign(Reviewer=" ana")
    if form == "workbook":
        frame.to_excel(file := tmp_path / "ratings.xlsx", index=False, startrow=2)
    else:
        file.write_text("My ratings\n\n" + frame.to_csv(sep=";", index=False), "cp1252")
    sheets.load(store, [file])
    assert answers(store) == [(4, 3), (2, 0), (None, None)]


@pytest.mark.parametrize(
    ("column", "typed", "message"),
    [
        ("is an anomaly", "5", "'is an anomaly' is '5'"),
        ("code", "bbbbbbbbbb", "Ana has no task with the code"),
        ("reviewer", "Anna", "There is no reviewer 'Anna'"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_saved(graded, column, typed, message):
    store, file, frame = graded
    frame.loc[1, column] = typed
    frame.to_csv(file, index=False)
    with pytest.raises(InputError, match=f"{file.name}, number 2: {message}"):
        sheets.load(store, [file])
    assert answers(store) == [(None, None)] * 3


def test_a_saved_answer_is_changed_only_on_request_and_never_after_the_lock(graded):
    store, file, frame = graded
    sheets.load(store, [file])
    frame.replace("4", "1").to_csv(file, index=False)
    with pytest.raises(InputError, match="--overwrite"):
        sheets.load(store, [file])
    assert sheets.load(store, [file], overwrite=True) == SheetCount(new=1, known=1)
    phases.close(store, force=True)
    frame.to_csv(file, index=False)
    with pytest.raises(InputError, match="Grading is not open"):
        sheets.load(store, [file], overwrite=True)


def test_a_new_packet_never_overwrites_a_sheet(graded, tmp_path):
    with pytest.raises(InputError, match="may hold answers"):
        packet.write(graded[0], tmp_path)


def test_guesses_can_be_given_on_paper(study, tmp_path):
    store = study()
    phases.close(store, force=True)
    phases.close(store, force=True)
    file, frame = blank(store, tmp_path)
    frame.assign(**{"written by": ["Person", "a computer", "cannot tell"]}).to_csv(
        file, index=False
    )
    sheets.load(store, [file])
    assert [rating.guess for rating in store.ratings("Ana")] == ["person", "computer", "unsure"]


def written(study, tmp_path, feature, region):
    store = study(samples.record(), components=feature)
    file, frame = blank(store, tmp_path)
    frame.assign(**{"region 1": region, "text": "Odd"}).to_csv(file, index=False)
    sheets.load(store, [file])
    assert sheets.load(store, [file]).new == 0
    return store.writings("Ana")[0].notes


@pytest.mark.parametrize(
    ("typed", "region"),
    [
        ("5 to 7 mg/dL", Region("creatinine", 5, 7)),
        ("0,5-1,25", Region("creatinine", 0.5, 1.25)),
        ("-2 to 1", Region("creatinine", -2, 1)),
        ("Above 5; missing", Region("creatinine", 5, missing=True)),
        ("up to 0.8", Region("creatinine", None, 0.8)),
        ("3.5", Region("creatinine", 3.5, 3.5)),
        ("Surgical; cardiac", Region("ward", levels=("cardiac", "surgical"))),
    ],
)
def test_a_region_can_be_written_as_people_write_it(study, tmp_path, typed, region):
    assert written(study, tmp_path, region.feature, typed) == (Note("Odd", (region,)),)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("high values", "not a range"),
        ("07-May", "not a range"),
        ("1,200", "decimal or a thousand"),
        ("700 to 800", "off the chart"),
        ("-2 to -1", "-2 to -1 mg/dL is off the chart"),
    ],
)
def test_a_region_that_is_unclear_is_never_guessed_at(study, tmp_path, typed, message):
    with pytest.raises(InputError, match=message):
        written(study, tmp_path, "creatinine", typed)


def test_a_copied_row_is_a_second_anomaly(study, tmp_path):
    store = study()
    file, frame = blank(store, tmp_path)
    answers = {"region 1": "whole chart", "text": ["One", "Two", "Nothing surprising."]}
    frame.iloc[[0, 0, 1]].assign(**answers).to_csv(file, index=False)
    assert sheets.load(store, [file]).new == 2
    first, second, third = store.writings("Ana")
    assert (first.notes, second.nothing, third.done) == ((Note("One"), Note("Two")), True, False)


@pytest.fixture
def sheet(study, tmp_path):
    """A study of one chart, and a way to import Ana's rows, each a region and a text."""
    store = study(components="lab 1")
    file, frame = blank(store, tmp_path)

    def load(*rows, overwrite=False):
        regions, texts = map(list, zip(*rows, strict=True))
        filled = frame.iloc[[0] * len(rows)].assign(**{"region 1": regions, "text": texts})
        filled.to_csv(file, index=False)
        return sheets.load(store, [file], overwrite=overwrite)

    return store, load


@pytest.mark.parametrize(
    "row",
    [("", "No anomaly"), ("", "normal"), ("n/a", "Looks fine."), ("-", "nothing unusual here")],
)
def test_other_words_for_nothing_surprising_are_no_anomaly(sheet, row):
    store, load = sheet
    assert load(row) == SheetCount(new=1, known=0, anomalies=())
    assert store.writings("Ana")[0].nothing


@pytest.mark.parametrize(
    "row",
    [
        ("", "n/a"),
        ("", "-"),
        ("", "?"),
        ("", "Normal, but for a dip"),
        ("5 to 7", "normal"),
        ("", "Makes sense clinically"),
        ("", "Unauffällig"),
        ("", "Too steep"),
    ],
)
def test_a_row_that_may_not_be_an_anomaly_is_queried(sheet, row):
    with pytest.raises(InputError, match=r"number 1: Is '.+' an anomaly"):
        sheet[1](row)


@pytest.mark.parametrize(
    "row",
    [
        ("all", "Not normal"),
        ("whole chart", "No effect at all"),
        ("Whole chart", "Normal, but too flat"),
    ],
)
def test_an_anomaly_may_concern_the_whole_chart(sheet, row):
    assert sheet[1](row).anomalies == (Note(row[1]),)


def test_a_saved_anomaly_of_the_whole_chart_is_not_queried_again(sheet):
    sheet[1](("whole chart", "Too flat"))
    assert sheet[1](("", "Too flat")).known == 1


def test_rows_in_another_order_are_the_same_answer(sheet):
    rows = [("10 to 30", "One"), ("60 to 70", "Two")]
    assert (sheet[1](*rows).new, sheet[1](*rows[::-1]).known) == (1, 1)


def test_an_empty_cell_erases_no_region_even_when_overwriting(sheet):
    _, load = sheet
    load(("10 to 30", "One"), ("60 to 70", "Two"))
    assert load(("", "Two"), ("", "One")).new == 0
    kept = load(("", "One"), ("", "Two, reworded"), overwrite=True).anomalies
    assert kept == (note("One"), note("Two, reworded", low=60, high=70))
    with pytest.raises(InputError, match="which saved anomaly"):
        load(("", "Three"), ("", "Four"), overwrite=True)
    assert load(("whole chart", "One"), overwrite=True).anomalies == (Note("One"),)


def test_ratings_can_be_copied_as_the_paper_form_prints_them(graded):
    store, file, frame = graded
    frame["is an anomaly"] = ["3 Probably", "2 - probably not", "0 (Cannot judge)"]
    frame.to_csv(file, index=False)
    sheets.load(store, [file])
    assert [anomaly for anomaly, _ in answers(store)] == [3, 2, 0]
    frame.replace("3 Probably", "3 Probably not").to_csv(file, index=False)
    with pytest.raises(InputError, match="It must be 1, 2, 3, 4"):
        sheets.load(store, [file], overwrite=True)


def test_close_waits_for_a_reviewer_on_paper_whose_link_was_revoked(sheet):
    store, load = sheet
    store.revoke("Ana")
    write(store, "Ben")
    write(store, "Chloe")
    with pytest.raises(InputError, match=r"1 reviewer \(Ana\)"):
        phases.close(store)
    load(("10 to 30", "Odd"))
    assert phases.close(store) == "grading"


def test_a_statement_cannot_act_as_a_formula(study, tmp_path):
    store = study()
    write(store, "Ben", {"c0": [Note("=1+1")]})
    phases.close(store, force=True)
    assert "'=1+1." in set(blank(store, tmp_path)[1]["statement"])
