import errno
import tempfile
from pathlib import Path

import pytest
from markupsafe import Markup

from gam_audit.components.record import Record
from gam_audit.errors import InputError
from gam_audit.report import folder, html
from tests.report.samples import analysed, record


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.fixture
def run(tmp_path):
    folder.write(record(), tmp_path / "runs" / "first")
    return tmp_path / "runs" / "first"


def test_a_run_folder_holds_three_files_and_redraws_from_one(run):
    assert sorted(contents(run)) == ["audit.json", "findings.csv", "report.html"]
    pages = html.render(Record.load(run)), (run / "report.html").read_text(encoding="utf-8")
    assert Markup(pages[0]).striptags() == Markup(pages[1]).striptags()


def test_the_users_own_files_survive_a_rewrite(run):
    (run / "requests.jsonl").write_text("{}")
    (run / "report.md").write_text("# My notes")
    (run / "letters").mkdir()
    (run / "letters" / "one.txt").write_text("Dear")
    folder.write(analysed(), run)
    assert Record.load(run).analysis is not None
    assert (run / "requests.jsonl").read_text() == "{}"
    assert (run / "report.md").read_text() == "# My notes"
    assert (run / "letters" / "one.txt").read_text() == "Dear"


def test_markdown_once_asked_for_never_goes_stale(run):
    folder.write(record(), run, markdown=True)
    folder.write(analysed(), run)
    assert "Title agreed" in (run / "report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["thesis.docx", "report.html", "audit.json"])
def test_a_folder_of_other_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text('{"mine": true}')
    with pytest.raises(InputError, match=f"holds other files, such as '{name}'"):
        folder.write(record(), tmp_path)
    assert contents(tmp_path) == {name: b'{"mine": true}'}


def test_checking_leaves_no_trace(tmp_path):
    (tmp_path / ".DS_Store").touch()
    folder.check(tmp_path)
    folder.check(tmp_path / "a" / "b")
    assert list(contents(tmp_path)) == [".DS_Store"]


@pytest.mark.parametrize("below", ["", "out"])
def test_a_file_in_the_way_is_named(tmp_path, below):
    (tmp_path / "data.csv").touch()
    with pytest.raises(InputError, match=r"data\.csv is not a folder"):
        folder.check(tmp_path / "data.csv" / below)


def test_an_unwritable_place_is_refused_by_the_check(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    # Permissions would not stop the superuser, who often runs the tests.
    monkeypatch.setattr(tempfile, "mkdtemp", refuse)
    with pytest.raises(InputError, match=r"Cannot write to .*: Read-only file system\."):
        folder.check(tmp_path / "out")


def test_an_impossible_name_is_refused_by_the_check(tmp_path):
    with pytest.raises(InputError, match="Cannot write to"):
        folder.check(tmp_path / "new" / ("x" * 300))


def test_a_failure_while_drawing_changes_nothing(run, monkeypatch):
    before = contents(run)
    monkeypatch.setattr(html, "render", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        folder.write(analysed(), run)
    assert contents(run) == before


@pytest.mark.parametrize("name", ["audit.json", "findings.csv", "report.html", "report.md"])
@pytest.mark.parametrize(
    "fault", [PermissionError(errno.EACCES, "Open in Excel"), KeyboardInterrupt()]
)
def test_a_failure_at_any_rename_restores_the_earlier_run(run, monkeypatch, name, fault):
    before, rename = contents(run), Path.replace

    def fail(source, target):
        if target == run / name:
            raise fault
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        folder.write(analysed(), run, markdown=True)
    assert contents(run) == before


def test_what_a_killed_write_left_behind_is_cleared(tmp_path):
    (tmp_path / ".gam-audit-x1" / "new").mkdir(parents=True)
    folder.write(record(), tmp_path)
    assert len(contents(tmp_path)) == 3


def test_the_working_directory_can_be_the_run_folder(run, monkeypatch):
    monkeypatch.chdir(run)
    folder.write(analysed(), Path())
    assert Record.load(Path()).analysis is not None


def test_a_private_report_stays_private(run):
    (run / "report.html").chmod(0o600)
    folder.write(analysed(), run)
    assert (run / "report.html").stat().st_mode & 0o777 == 0o600


def test_any_page_of_ours_can_mark_a_folder(tmp_path):
    for extra in ("one", "two"):
        with folder.replacing(tmp_path, marker="index.html") as staging:
            (staging / "index.html").write_text(html.render(record()), encoding="utf-8")
            (staging / "table.csv").write_text(extra)
    assert (tmp_path / "table.csv").read_text() == "two"
