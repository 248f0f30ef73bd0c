"""Writing an output folder so that nothing is left half done and nobody's files are lost."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gam_audit.components.record import FILE_NAME, Record
from gam_audit.data.spreadsheet import write_csv
from gam_audit.errors import InputError
from gam_audit.report import html
from gam_audit.report.markdown import render as render_markdown
from gam_audit.report.tables import findings_frame

REPORT = "report.html"
FINDINGS = "findings.csv"
MARKDOWN = "report.md"

_STAGING = ".gam-audit-"
# How our JSON, our pages and our Markdown begin.
_SIGNATURE = re.compile(rb'\A\s*\{\s*"format"\s*:\s*\d|content="gam-audit |\A<!-- gam-audit ')


def write(record: Record, path: Path, *, markdown: bool = False) -> None:
    """Write a run folder. A Markdown report from an earlier run is kept up to date too."""
    with replacing(path) as staging:
        (staging / FILE_NAME).write_bytes(record.to_json())
        (staging / REPORT).write_bytes(html.render(record).encode())
        write_csv(findings_frame(record), staging / FINDINGS)
        if markdown or _is_ours(path / MARKDOWN):
            (staging / MARKDOWN).write_bytes(render_markdown(record).encode())


def check(path: Path, marker: str = FILE_NAME) -> None:
    """Refuse a folder that cannot be written, or that holds files but no `marker` of ours."""
    with _explained(path):
        nearest = next(p for p in (path, *path.absolute().parents) if os.path.lexists(p))
        if not nearest.is_dir():
            raise InputError(f"Cannot write to {path}: {nearest} is not a folder.")
        if nearest == path and not _is_ours(path / marker):
            others = sorted(p.name for p in path.iterdir() if not p.name.startswith("."))
            if others:
                raise InputError(
                    f"{path} holds other files, such as {others[0]!r}. "
                    "Choose a new or empty folder."
                )
        with tempfile.TemporaryDirectory(prefix=".probe-", dir=nearest) as probe:
            for name in path.absolute().relative_to(nearest.absolute()).parts:
                Path(probe, name).mkdir(exist_ok=True)


@contextmanager
def replacing(path: Path, marker: str = FILE_NAME) -> Iterator[Path]:
    """Yield an empty folder, whose files take the place of their namesakes in `path` at the end.

    Either all of them do or, after an error or Ctrl-C, none. Other files stay as they are. The
    folder itself is never swapped, since it may be a mount point or someone's working directory.
    """
    check(path, marker)
    with _explained(path):
        path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_STAGING, dir=path) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            new.mkdir()
            old.mkdir()
            yield new
            _swap(new, old, path, marker)
        for abandoned in path.glob(f"{_STAGING}*"):
            shutil.rmtree(abandoned, ignore_errors=True)


def _swap(new: Path, old: Path, path: Path, marker: str) -> None:
    """Do all the slow work first, so that only a few renames stand between the two states."""
    # The marker goes first: should the power fail, the folder is still known to be ours.
    names = sorted((file.name for file in new.iterdir()), key=lambda name: name != marker)
    for name in names:
        with (new / name).open("r+b") as file:
            os.fsync(file.fileno())
        if (path / name).exists():
            shutil.copy2(path / name, old / name)
            shutil.copymode(path / name, new / name)
    try:
        for name in names:
            (new / name).replace(path / name)
    except BaseException:
        for name in (name for name in names if not (new / name).exists()):
            if (old / name).exists():
                (old / name).replace(path / name)
            else:
                (path / name).unlink()
        raise


def _is_ours(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return _SIGNATURE.search(opened.read(256)) is not None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write to {path}: {error.strerror or error}.") from None
