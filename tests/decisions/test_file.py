"""The decisions file, as gam-audit writes it and as people then leave it."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.components.axis import Region
from gam_audit.decisions import file
from gam_audit.decisions.apply import made
from gam_audit.errors import InputError
from tests.report.samples import record

AUDIT = record()
FIRST, SECOND = (made(AUDIT, one, "accepted", "Known, née “old”.", "Ana") for one in AUDIT.findings)
REVOKED = replace(FIRST, verdict="to fix")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "decisions.csv"


@given(
    st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=12)
    | st.sampled_from(["no", "10-24", "1.0", "null", "NA", "a: b, [c]", "# x", "=A1", "Total"])
)
def test_any_word_comes_back_as_it_was_written(tmp_path_factory, word):
    path = tmp_path_factory.mktemp("one") / "decisions.csv"
    region = Region(word, levels=(word,))
    pattern = replace(FIRST.pattern, features=(word,), at=word, regions=(region,))
    file.add(path, [replace(FIRST, pattern=pattern)])
    assert file.read(path) == (replace(FIRST, pattern=pattern),)


@pytest.mark.parametrize("text", ["=HYPERLINK(1)", "- as agreed", "@Ana", "NA", "# 4", 'a "b", c'])
def test_a_reason_stays_text_in_a_spreadsheet(path, text):
    file.add(path, [replace(FIRST, reason=text, by=text)])
    cells = list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))[1]
    assert not any(cell.startswith(("=", "-", "@")) for cell in cells)
    assert [(one.reason, one.by) for one in file.read(path)] == [(text, text)]


@pytest.mark.parametrize(
    ("separator", "encoding", "end"),
    [(",", "utf-8", "\n"), (";", "cp1252", "\r\n"), ("\t", "utf-16", "\r\n")],
)
def test_adding_keeps_every_line_that_people_wrote(path, separator, encoding, end):
    file.add(path, [FIRST])
    table = pd.read_csv(path).assign(Minutes="See Jörg’s note").iloc[:, ::-1]
    rows = table.rename(columns=str.title).to_csv(sep=separator, index=False, lineterminator=end)
    typed = f"# Sepsis model, for the board{end}{end}{rows}# Ask the lab, too"
    path.write_bytes(typed.encode(encoding))
    file.add(path, [SECOND])
    assert path.read_bytes().decode("utf-8-sig").startswith(typed + end)
    assert file.read(path) == (FIRST, SECOND)


def test_a_file_that_was_typed_gains_the_columns_it_lacks(path):
    path.write_text(f"ID;Decision;Who\n{SECOND.id.upper()} ;Not-a-fault;Ben\nother;;\n")
    file.add(path, [FIRST])
    typed, added = file.read(path)
    assert (typed.verdict, typed.id, typed.by, added) == ("not a fault", SECOND.id, "Ben", FIRST)


@pytest.mark.parametrize("text", ["", "\n", "# For the board"])
def test_a_file_with_no_row_yet_gets_its_header(path, text):
    path.write_text(text)
    assert file.read(path) == ()
    file.add(path, [FIRST])
    assert file.read(path) == (FIRST,) and path.read_text("utf-8-sig").startswith(text)


@pytest.mark.parametrize("entries", [("1", ""), ("1", "1"), ("", "")], ids=str)
@pytest.mark.parametrize("step", [1, -1])
def test_where_the_order_is_in_doubt_the_finding_stays_open(path, entries, step):
    rows = [f"{entries[0]},x,accepted", f"{entries[1]},x,to fix", "# 3,x,accepted"]
    path.write_text("\n".join(["entry,id,verdict", *rows[::step]]))
    assert [one.verdict for one in file.read(path)] == ["accepted", "to fix"]


def test_a_new_verdict_follows_one_that_was_typed_and_keeps_its_words(path):
    path.write_text(f'id,verdict,reason,mine\n{FIRST.id},to fix,"One,\ntwo",=A1\n# End\n')
    file.add(path, [FIRST])
    typed, added = file.read(path)
    assert (typed.reason, added) == ("One,\ntwo", FIRST)
    assert ",=A1," in path.read_text("utf-8") and "\n# End\n" in path.read_text("utf-8")


def test_sorting_the_rows_does_not_bring_an_old_verdict_back(path):
    file.add(path, [FIRST, REVOKED])
    pd.read_csv(path).iloc[::-1].to_csv(path, index=False)
    assert file.read(path) == (FIRST, REVOKED)


def test_writers_at_once_lose_nothing(path):
    reasons = [f"Reason {n}" for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda reason: file.add(path, [replace(FIRST, reason=reason)]), reasons))
    assert sorted(decision.reason for decision in file.read(path)) == reasons
    assert pd.read_csv(path)["entry"].diff().min() > 0


def test_two_branches_merge_in_the_order_of_time(path, monkeypatch):
    ours, theirs = path.with_name("ours.csv"), path.with_name("theirs.csv")
    for branch, now, decisions in ((ours, 1.8e9, [SECOND, FIRST]), (theirs, 1.9e9, [REVOKED])):
        with monkeypatch.context() as patch:
            patch.setattr(file.time, "time", lambda now=now: now)
            file.add(branch, decisions)
    path.write_bytes(theirs.read_bytes() + ours.read_bytes())
    assert file.read(path) == (SECOND, FIRST, REVOKED)


def test_a_linked_file_is_written_where_it_lies(path):
    (link := path.with_name("link.csv")).symlink_to(path)
    file.add(link, [FIRST])
    assert link.is_symlink() and file.read(path) == (FIRST,)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,verdict\nx,acepted\n", "line 2.*no verdict 'acepted'"),
        ("id,outcome\nx,to fix\n", "column named verdict.*--accept"),
        ("id,verdict,Verdict\nx,accepted,to fix\n", "one column named verdict"),
        ("id,verdict,verdict\nx,accepted,to fix\n", "one column named verdict"),
        ("id,verdict,reason\n,accepted,All of them\n", "needs the id"),
        ("id,verdict,severity\nx,accepted,grave\n", "'grave'"),
        ("id,verdict,match\nx,accepted,{kind: jump\n", "match is damaged"),
        ("id,verdict\n<<<<<<< HEAD\nx,accepted\n=======\nx,to fix\n>>>>>>> b\n", "merge"),
        ('id,reason,verdict\nx,"Known,accepted\ny,"So, so",to fix\n', "line 2.*quotation"),
        ("id,reason,verdict\nx,Known, old,accepted\n", "line 2.*more cells"),
        ("ticket,id,verdict\n#123,x,to fix\n", "space after its #"),
        ("a,to fix\nid,verdict\nx,accepted\n", "line 1.*above the header"),
        ("age,died\n50,1\n", "column named id"),
    ],
)
def test_a_mistake_is_named_and_the_file_is_left_alone(path, text, said):
    path.write_text(text)
    with pytest.raises(InputError, match=said):
        file.add(path, [FIRST])
    assert path.read_text() == text


def test_accepted_findings_may_have_columns_of_any_name(path):
    path.write_text("id,verdict,match,status\na,OK,yes,\nb,,,\nc,,,refuted\nd,to fix,,\n")
    rows = file.read(path, accepting=True)
    assert [(row.id, row.closes) for row in rows] == [("a", True), ("b", True), ("d", False)]
