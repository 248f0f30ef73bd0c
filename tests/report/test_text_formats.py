import csv
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gam_audit import runs
from gam_audit.report import markdown, terminal
from gam_audit.report.tables import findings_frame
from tests.report.samples import analysed, record, saying


def test_the_table_gives_sizes_as_odds_ratios():
    row = findings_frame(record()).iloc[0]
    assert (row["measure"], row["patients"]) == ("odds ratio", 412)
    assert list(row[["size", "lower", "upper"]]) == pytest.approx([2, 1.5, 3])
    assert row["region"] == "creatinine: 5 mg/dL or more"


def test_the_table_keeps_the_order_and_says_who_raised_each():
    frame = findings_frame(analysed())
    assert list(frame["title"]) == ["Title agreed", "Title ordinary", "Title invented"]
    assert list(frame["raised_by"]) == ["both", "both", "LLM"]


def test_no_findings_give_the_same_columns():
    assert list(findings_frame(record(findings=()))) == list(findings_frame(record()))


@pytest.mark.parametrize("formula", ["=1+1", "@SUM(A1)", "+A1", "-A1"])
def test_no_cell_of_the_csv_is_a_formula(tmp_path, formula):
    runs.save(saying(formula), tmp_path)
    with (tmp_path / "findings.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'" + formula in cells
    assert not any(cell.startswith(formula) for cell in cells)


def test_the_terminal_names_the_findings_that_stand_and_what_was_missed():
    said = terminal.summary(analysed())
    assert "AUROC 0.84" in said and "Title agreed" in said
    assert "Title invented" not in said
    assert "Not examined by the language model: 1 of 3" in said


def test_the_terminal_stays_short():
    many = record()
    said = terminal.summary(replace(many, findings=many.findings * 100))
    assert len(said.splitlines()) <= 12 and "195 more" in said


def test_names_cannot_steer_the_terminal():
    said = terminal.summary(saying("a\x1b[2J\r\n\x9b\u202e\x07b"))
    assert not any(unicodedata.category(c).startswith("C") for c in said.replace("\n", ""))
    assert said.count("\n") == terminal.summary(saying("ab")).count("\n")


def test_markdown_holds_each_part_of_a_finding():
    said = markdown.render(record())
    for words in ("Title", "Statement", "Why", "Check", "Fix", "Fact"):
        assert f"{words} first" in said
    assert "statistical tests alone" in said and "is for you to check" in said


def structure(text):
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    tokens = [token for block in blocks for token in (block, *(block.children or ()))]
    return [token.type for token in tokens if token.type != "text"]


@given(st.text("\\`*_[]()<>|#~!&;-+=.:/1a \n", min_size=1, max_size=12).filter(str.strip))
@example("<img src=x> ![x](y) [x](y) **b** `c` | d")
@example("1. one\n\n# two\n---")
@example("1.")
@example("{{ 7 * 7 }} {% raw %}")
def test_names_and_replies_stay_text_in_markdown(text):
    assert structure(markdown.render(saying(text))) == structure(markdown.render(saying("x")))
