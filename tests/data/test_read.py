import csv
import gzip
import io

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.data import delimited, limits, read
from gam_audit.data.read import read_frame
from gam_audit.data.settings import TableSettings
from gam_audit.data.text import decode
from gam_audit.errors import InputError


def as_csv(frame, **options):
    return frame.to_csv(index=False, lineterminator="\n", **options)


FORMS = {
    "semicolons and decimal commas": lambda f: as_csv(f, sep=";", decimal=","),
    "quoted decimal commas": lambda f: as_csv(f, decimal=","),
    "tabs": lambda f: as_csv(f, sep="\t"),
    "bars": lambda f: as_csv(f, sep="|"),
    "BOM": lambda f: as_csv(f).encode("utf-8-sig"),
    "UTF-16": lambda f: as_csv(f, sep="\t").encode("utf-16"),
    "Windows": lambda f: as_csv(f).replace("\n", "\r\n").encode("cp1252"),
    "old Mac lines": lambda f: as_csv(f).replace("\n", "\r"),
    "title": lambda f: "Ward 7, all admissions\nExported:,2024-01-31\n\n" + as_csv(f),
    "padded title": lambda f: "Ward 7,,,,,\n,,,,,\n" + as_csv(f),
    "separator hint": lambda f: "sep=;\n" + as_csv(f, sep=";"),
    "blank rows": lambda f: as_csv(f).replace("\n", "\n\n") + ",,,,,\n \n",
    "totals and a note": lambda f: as_csv(f) + "Total,1,2,,,60\n\nSource: registry\n",
    "closing separators": lambda f: as_csv(f).replace("\n", ",\n").replace(",\n", "\n", 1),
    "repeated header": lambda f: as_csv(f[:50]) + as_csv(f[50:]),
    "stray spaces": lambda f: as_csv(f.map(" {} ".format).rename(columns=" {} ".format)),
    "other missing": lambda f: as_csv(f, na_rep="#N/A"),
    "shouting": lambda f: as_csv(f.assign(smoker=f.smoker.mask(f.age > 50, f.smoker.str.upper()))),
    "thousands": lambda f: as_csv(f.assign(cost=f.cost.map("{:,.2f}".format))),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_as_people_save_it_reads_like_clean(form, cohort, saved, load, assert_same):
    table = load(saved(FORMS[form](cohort)), target="died")
    assert_same(
        table, load(cohort, target="died"), notes=form not in ("shouting", "totals and a note")
    )


WRITERS = {
    "t.csv.gz": lambda f, path: f.to_csv(path, index=False),
    "t.parquet": lambda f, path: f.to_parquet(path),
    "t.XLSX": lambda f, path: f.to_excel(
        path, index=False, startrow=2, startcol=1, engine="openpyxl"
    ),
    "t.dta": lambda f, path: f.to_stata(path, write_index=False, version=118),
    "t.sav": pyreadstat.write_sav,
    "t.xpt": pyreadstat.write_xport,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_table(name, cohort, tmp_path, load, assert_same):
    WRITERS[name](cohort, tmp_path / name)
    assert_same(load(tmp_path / name, target="died"), load(cohort, target="died"))


def test_labels_and_declared_missing_codes_are_used(tmp_path, load):
    frame = pd.DataFrame({"pain": [3, 1, 2, 9] * 20, "score": [*range(7), 99] * 10})
    pyreadstat.write_sav(
        frame,
        tmp_path / "t.sav",
        column_labels={"pain": "Pain at rest"},
        variable_value_labels={"pain": {1: "A bit", 2: "Some", 3: "Lots"}, "score": {0: "Best"}},
        missing_ranges={"pain": [9], "score": [99]},
        variable_measure={"pain": "ordinal"},
    )
    table = load(tmp_path / "t.sav")
    assert list(table.features.pain.cat.categories) == ["A bit", "Some", "Lots"]
    assert (table.columns["pain"].label, table.columns["pain"].ordered) == ("Pain at rest", True)
    assert table.features.isna().sum().tolist() == [20, 10]
    assert table.features.score.max() == 6


def test_the_sheet_with_the_target_is_found_and_a_tie_is_asked_about(cohort, tmp_path, load):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        cohort[["age", "crea"]].describe().to_excel(book, sheet_name="Summary")
        cohort.to_excel(book, sheet_name="Patients", index=False)
    assert len(load(path, target="died")) == len(load(path, sheet="patients")) == 120
    with pytest.raises(InputError, match=r"'Summary' or 'Patients'.*--sheet"):
        load(path)
    with pytest.raises(InputError, match="Did you mean 'Patients'"):
        load(path, sheet="Patient")


def test_a_frame_keeps_cells_as_typed_and_rows_in_order(saved):
    frame = read_frame(saved("id,grade,note\n007, NA ,x\n2\n1.50,,y\n"))
    assert frame.to_numpy().tolist() == [["007", "NA", "x"], ["2", "", ""], ["1.50", "", "y"]]


def test_a_heading_is_remembered_as_it_was_written(cohort, saved, tmp_path):
    frame = cohort.rename(columns={"crea": " crea "})
    frame.to_excel(tmp_path / "t.xlsx", index=False)
    for data in (frame, saved(as_csv(frame)), tmp_path / "t.xlsx"):
        assert read.open_source(data, TableSettings()).headers == {"crea": " crea "}


def test_short_rows_keep_their_quotes(saved):
    frame = read_frame(saved('a,b,c\n5\'10",1\n"x\n""y""",2\n3,4,5,,\n'))
    assert frame.to_numpy().tolist() == [["5'10\"", "1", ""], ['x\n"y"', "2", ""], ["3", "4", "5"]]


@pytest.mark.parametrize("last", ["average,3", "total,Sum of the scores", "my first model.pkl,"])
def test_a_last_record_is_not_mistaken_for_a_footer(last, saved):
    assert len(read_frame(saved(f"a,b\naverage,1\ngood,2\n{last}\n"))) == 3


def test_an_ambiguous_mark_is_asked_about_unless_another_cell_settles_it(saved, load):
    def values(b, **settings):
        rows = "".join(f"{1 + i % 9},{201 + i % 9};{i % 7}{b}\n" for i in range(120))
        return load(saved("a;b\n" + rows), **settings).features.a

    with pytest.raises(InputError, match=r"'a'.*--decimal"):
        values("")
    assert values("", decimal=",").min() == values(",5").min() == 1.201
    assert values("", decimal=".").min() == values(".5").min() == 1201


def test_another_encoding_can_be_named(saved):
    path = saved("пол,n\nмуж,1\n".encode("cp1251"))
    assert read_frame(path, encoding="cp1251")["пол"].tolist() == ["муж"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "", "empty"),
        ("t.csv", "\n , \n", "empty"),
        ("t.csv", b"\x00\x01\x02", "not plain text"),
        ("t.csv", "61,1.2,SECRET\n45,0.9,b\n", "Add a row of column names"),
        ("t.csv", "a,b\n" + "1,2\n" * 200 + "1,2,SECRET\n", "Row 202 has 3 cells"),
        ("t.csv", 'a,b\n1,2\n"SECRET,2\n3,4\n', "quotation mark on row 3"),
        ("t.csv", 'a,b\n1,2\n3,"SECRET\n3,4\n', "quotation mark on row 3"),
        ("t.csv.gz", gzip.compress(b"a,b\n1,2\n", mtime=0)[:-9], "damaged"),
        *[(f"t.{kind}", "SECRET", "damaged") for kind in ("xlsx", "parquet", "sav", "dta", "gz")],
    ],
)
def test_a_bad_file_gets_one_line_that_quotes_no_row(name, content, message, saved):
    with pytest.raises(InputError, match=message) as error:
        read_frame(saved(content, name))
    assert "SECRET" not in str(error.value)
    assert "\n" not in str(error.value)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        read_frame(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="Cannot read"):
        read_frame(tmp_path)


def test_a_file_past_a_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    with pytest.raises(InputError, match="11 rows"):
        read_frame(saved("a,b\n" + "1,2\n" * 11))
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(InputError, match="the limit for its format"):
        read_frame(saved(gzip.compress(bytes(5000)), "t.xlsx.gz"))


@pytest.mark.parametrize("name", ["t.csv", "t.csv.gz"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_large_file_is_measured_before_it_is_held(name, encoding, end, saved, monkeypatch):
    content = f'Title{end}"â; b";c{end}{f"é;2{end}" * 500}'.encode(encoding)
    path = saved(gzip.compress(content) if name.endswith(".gz") else content, name)
    monkeypatch.setattr(read, "_CHUNK", 1000)
    monkeypatch.setattr(limits, "MAX_CELLS", 1000)
    assert read_frame(path).shape == (500, 2)
    monkeypatch.setattr(limits, "MAX_CELLS", 999)
    monkeypatch.setattr(read, "decode", lambda *_: pytest.fail("It was read whole."))
    with pytest.raises(InputError, match="500 rows and 2 columns"):
        read_frame(path)


def test_a_workbook_that_would_fill_the_memory_is_refused(tmp_path, monkeypatch):
    book, path = openpyxl.Workbook(), tmp_path / "t.xlsx"
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(path)
    with pytest.raises(InputError, match="spans too many cells"):
        read_frame(path)
    monkeypatch.setattr(limits, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(InputError, match="the limit for its format"):
        read_frame(path)


CELL = st.text('ab1,;"\n µ×≥年', max_size=6).map("x{}y".format)


@given(
    st.lists(st.tuples(CELL, CELL, CELL), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_the_csv_module_writes_is_read_back(rows, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([("a", "b", "c"), *rows])
    frame, *_ = delimited.parse(decode(text.getvalue().encode(encoding)).encode())
    assert list(frame.itertuples(index=False, name=None)) == rows


def test_a_frame_of_any_dtypes_is_typed_and_left_untouched(load):
    step = np.arange(120) % 12
    frame = pd.DataFrame(
        {
            0: pd.array(np.where(step, step, None), dtype="Int64"),
            "arrow": pd.array(step / 4, dtype="double[pyarrow]"),
            "objects": pd.Series(step / 4, dtype=object),
            "sparse": pd.arrays.SparseArray(step / 4),
            "stay": pd.to_timedelta(step, unit="D"),
            "flag": pd.array(np.where(step, step > 5, None), dtype="boolean"),
            "grade": pd.Categorical.from_codes(step // 4, ["z", "m", "a"], ordered=True),
            "when": pd.date_range("2024-01-01", periods=120, tz="Europe/Oslo"),
            "lists": [[value % 2] for value in step],
        }
    )
    frame.insert(0, "arrow", step > 2, allow_duplicates=True)
    before = frame.copy()
    table = load(frame)
    pd.testing.assert_frame_equal(frame, before)
    numeric = table.features.select_dtypes("float64").max().to_dict()
    assert numeric == {"0": 11, "arrow (2)": 2.75, "objects": 2.75, "sparse": 2.75, "stay": 11}
    assert list(table.features.flag.cat.categories) == ["no", "yes"]
    assert list(table.features.grade.cat.categories) == ["z", "m", "a"]
    assert [aside.name for aside in table.set_aside] == ["when"]


def test_rows_and_open_quotes_may_be_longer_than_a_block(saved, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK", 100)
    assert read_frame(saved(f"a,b\n1,{'x' * 500}\n2,y\n")).b.str.len().tolist() == [500, 1]
    with pytest.raises(InputError, match="quotation mark on row 3"):
        read_frame(saved('a,b\n1,2\n"3,4\n' + "5,6\n" * 200))
