import errno
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from markupsafe import Markup

from gam_audit import output, runs
from gam_audit.components.record import Record
from gam_audit.errors import InputError
from gam_audit.report import folder, html
from tests.report.samples import analysed, record


def contents(path):
    return {file.name: file.read_bytes() for file in path.glob("[!.]*") if file.is_file()}


@pytest.fixture
def run(tmp_path):
    runs.save(record(), tmp_path / "runs" / "first")
    return tmp_path / "runs" / "first"


def test_a_run_folder_holds_four_files_and_redraws_from_one(run):
    assert sorted(contents(run)) == ["audit.json", "findings.csv", "report.html", "summary.html"]
    pages = html.render(Record.load(run)), (run / "report.html").read_text(encoding="utf-8")
    assert Markup(pages[0]).striptags() == Markup(pages[1]).striptags()


def test_the_users_own_files_survive_a_rewrite(run):
    (run / "requests.jsonl").write_text("{}")
    (run / "report.md").write_text("# My notes")
    (run / "letters").mkdir()
    (run / "letters" / "one.txt").write_text("Dear")
    runs.save(analysed(), run)
    assert Record.load(run).analysis is not None
    assert (run / "requests.jsonl").read_text() == "{}"
    assert (run / "report.md").read_text() == "# My notes"
    assert (run / "letters" / "one.txt").read_text() == "Dear"


def test_markdown_once_asked_for_never_goes_stale(run):
    runs.save(record(), run, markdown=True)
    runs.save(analysed(), run)
    assert "Title agreed" in (run / "report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["thesis.docx", "report.html", "audit.json"])
def test_a_folder_of_other_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text('{"mine": true}')
    with pytest.raises(InputError, match=f"holds other files, such as '{name}'"):
        runs.save(record(), tmp_path)
    assert contents(tmp_path) == {name: b'{"mine": true}'}


def test_checking_leaves_no_trace(tmp_path):
    (tmp_path / ".DS_Store").touch()
    output.check(tmp_path, "audit")
    output.check(tmp_path / "a" / "b", "audit")
    assert [file.name for file in tmp_path.iterdir()] == [".DS_Store"]


@pytest.mark.parametrize("below", ["", "out"])
def test_a_file_in_the_way_is_named(tmp_path, below):
    (tmp_path / "data.csv").touch()
    with pytest.raises(InputError, match=r"data\.csv is not a folder"):
        output.check(tmp_path / "data.csv" / below, "audit")


def test_an_unwritable_place_is_refused_by_the_check(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    # Permissions would not stop the superuser, who often runs the tests.
    monkeypatch.setattr(tempfile, "mkdtemp", refuse)
    with pytest.raises(InputError, match=r"Cannot write to .*: Read-only file system\."):
        output.check(tmp_path / "out", "audit")


def test_an_impossible_name_is_refused_by_the_check(tmp_path):
    with pytest.raises(InputError, match="Cannot write to"):
        output.check(tmp_path / "new" / ("x" * 300), "audit")


def test_a_failure_while_drawing_changes_nothing(run, monkeypatch):
    before = contents(run)
    monkeypatch.setattr(html, "render", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        runs.save(analysed(), run)
    assert contents(run) == before


@pytest.mark.parametrize("name", ["audit.json", "findings.csv", "report.html", "report.md"])
@pytest.mark.parametrize(
    "fault", [PermissionError(errno.EACCES, "Open in Excel"), KeyboardInterrupt()]
)
def test_a_failure_at_any_rename_restores_the_earlier_run(run, monkeypatch, name, fault):
    before, rename = contents(run), Path.replace

    def fail(source, target):
        if target == run / name and source.parent.name == "new":
            raise fault
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        runs.save(analysed(), run, markdown=True)
    assert contents(run) == before


def test_what_a_killed_write_left_behind_is_cleared(tmp_path):
    (tmp_path / ".gam-audit-x1" / "new").mkdir(parents=True)
    runs.save(record(), tmp_path)
    assert not list(tmp_path.glob(".gam-audit-*"))


def test_the_working_directory_can_be_the_run_folder(run, monkeypatch):
    monkeypatch.chdir(run)
    runs.save(analysed(), Path())
    assert Record.load(Path()).analysis is not None


def test_a_private_report_stays_private(run):
    (run / "report.html").chmod(0o600)
    runs.save(analysed(), run)
    assert (run / "report.html").stat().st_mode & 0o777 == 0o600


def of_table(name):
    audit = record()
    provenance = replace(audit.provenance, settings={"data": name})
    return replace(audit, cohort=replace(audit.cohort, name=name), provenance=provenance)


def test_an_audit_of_another_table_is_kept_and_one_of_the_same_table_is_not(tmp_path):
    out = tmp_path / "audit"
    for name in ("a.csv", str(Path("a.csv").absolute()), "a.csv"):
        runs.save(of_table(name), out)
    assert not (out / "earlier").exists()
    first = contents(out)
    runs.save(of_table("b.csv"), out)
    [kept] = out.glob("earlier/*")
    assert (contents(kept), Record.load(out).cohort.name) == (first, "b.csv")


def test_tables_in_memory_are_told_apart(tmp_path):
    audit = replace(record(), provenance=replace(record().provenance, settings={}))
    for rows in (500, 500, 700):
        runs.save(replace(audit, cohort=replace(audit.cohort, rows=rows)), tmp_path)
    assert [Record.load(kept).cohort.rows for kept in tmp_path.glob("earlier/*")] == [500]


@pytest.mark.parametrize("stamped", [True, False])
def test_a_folder_of_another_kind_is_refused(run, stamped):
    if not stamped:
        (run / output.STAMP).unlink()
    with pytest.raises(InputError, match=r"another job \(audit\)"):
        output.check(run, "study report")


def test_a_released_run_folder_is_taken_over_and_kept(tmp_path):
    saved = (Path(__file__).parent / "saved" / "audit-1.json").read_bytes()
    (tmp_path / "audit.json").write_bytes(saved)
    runs.save(record(), tmp_path)
    assert [contents(kept) for kept in tmp_path.glob("earlier/*")] == [{"audit.json": saved}]


def write(path, text, names=("repair.html", "model.pkl", "dictionary.csv"), job="same"):
    with output.replacing(path, "repair", job) as draft:
        for name in names:
            (draft / name).write_text(text)


def test_no_file_of_an_earlier_run_stays_beside_the_new_ones(tmp_path):
    write(tmp_path, "one")
    write(tmp_path, "two", ["repair.html"])
    assert contents(tmp_path) == {"repair.html": b"two"}


def test_a_users_file_with_a_name_that_we_now_need_is_kept(tmp_path):
    write(tmp_path, "one", ["repair.html"])
    (tmp_path / "dictionary.csv").write_text("mine")
    write(tmp_path, "two")
    assert [contents(kept) for kept in tmp_path.glob("earlier/*")] == [{"dictionary.csv": b"mine"}]


def test_writers_take_turns_and_each_ones_work_survives_whole(tmp_path):
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda text: write(tmp_path, text, job=text), "abcdef"))
    outputs = [list(contents(p).values()) for p in (tmp_path, *tmp_path.glob("earlier/*"))]
    assert sorted(outputs) == [[text.encode()] * 3 for text in "abcdef"]


KILLED = """
import itertools, os, sys
from pathlib import Path
from gam_audit import output

renames, rename = itertools.count(), os.replace
os.replace = lambda *paths: os._exit(9) if next(renames) == int(sys.argv[2]) else rename(*paths)
with output.replacing(Path(sys.argv[1]), "repair", "other") as draft:
    for name in ("repair.html", "model.pkl"):
        (draft / name).write_text("two")
"""


@pytest.mark.parametrize("renames", range(5))
def test_a_kill_at_any_rename_mixes_nothing_loses_nothing_and_holds_no_lock(tmp_path, renames):
    write(tmp_path, "one")
    first = contents(tmp_path)
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path, str(renames)]).returncode == 9
    assert len(set(contents(tmp_path).values())) == 1
    write(tmp_path, "three", job="third")
    assert list(contents(tmp_path).values()) == [b"three"] * 3
    assert first in [contents(kept) for kept in tmp_path.glob("earlier/*")]


def test_a_single_file_follows_the_same_rule(tmp_path):
    file = tmp_path / "net.bif"
    for content in (b"ours a 1", b"ours a 2", b"ours b 1"):
        output.write_file(file, content, mark="ours", job=content[:6].decode())
    assert [kept.read_bytes() for kept in tmp_path.glob("earlier/*/*")] == [b"ours a 2"]
    file.write_bytes(b"theirs")
    output.write_file(file, b"theirs")
    for mark in ("ours", None):
        with pytest.raises(InputError, match="exists already"):
            output.write_file(file, b"ours", mark=mark)
    assert contents(tmp_path) == {"net.bif": b"theirs"}


def test_a_full_disk_leaves_a_file_as_it_was(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    output.write_file(tmp_path / "file", b"ours 1")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        output.write_file(tmp_path / "file", b"ours 2", mark="ours")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"ours 1"]


def test_a_link_between_outputs_is_relative_and_spells_out_no_far_folder(run, tmp_path):
    assert folder.link(run / "report.html", tmp_path / "diff") == "../runs/first/report.html"
    assert folder.link(run / "absent.html", tmp_path / "diff") is None
    assert folder.link(run / "report.html", tmp_path.parent.parent / "diff") is None
