"""A small table with comments, which people edit and to which rows are added in their own style.

Its header is the first line that has a cell named id, and that gives its separator too. The reader
of cohorts goes by the shape of the rows, which sentences full of commas would mislead.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

from gam_audit.data.names import letters
from gam_audit.data.spreadsheet import as_typed, inert
from gam_audit.data.text import read_text
from gam_audit.errors import InputError

TEXT = (".csv", ".tsv", ".txt", "")
_HEADINGS = {"decision": "verdict", "who": "by", "decidedby": "by", "when": "date", "why": "reason"}
# A spreadsheet's #N/A or #REF! starts no comment, or the verdict beside it would be lost.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")
_LONGEST_HEADER = 10_000


@dataclass(frozen=True, slots=True)
class TypedSheet:
    """A file's `lines`, of which the one at `header` gives the columns' `names`."""

    path: Path
    lines: list[str]
    header: int
    separator: str
    names: list[str]

    @classmethod
    def open(cls, path: Path, columns: Sequence[str] = ()) -> TypedSheet:
        """A file that is empty, or not there yet, has these `columns`."""
        if columns and (not path.exists() or (path.is_file() and not path.stat().st_size)):
            text = ""
        elif path.suffix.lower() in TEXT:
            text = read_text(path)
        else:
            from gam_audit.data.read import read_frame

            text = read_frame(path, expect=["id"]).to_csv(index=False)
        lines = list(io.StringIO(text, newline=""))
        if all(line.startswith("#") or not line.strip() for line in lines):
            lines[-1:] = [line.rstrip("\r\n") + "\n" for line in lines[-1:]]
            lines.append(("\t" if path.suffix.lower() == ".tsv" else ",").join(columns))
        for place, line in enumerate(lines):
            for separator in "" if line.startswith("# ") else ",;\t|":
                cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator), [])
                names = [_HEADINGS.get(letters(cell), letters(cell)) for cell in cells]
                if "id" in names:
                    return cls(path, lines, place, separator, names)
        raise InputError(f"{path} needs a column named id. Copy rows from findings.csv into it.")

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row that is no comment, after the number of its line."""
        heading = self.lines[self.header].strip()
        numbered = enumerate(self.lines[self.header + 1 :], self.header + 2)
        for number, line in numbered:
            if line.startswith("<<<<<<<"):
                raise self.mistake(number, "It is a merge conflict. Keep the rows of both sides.")
            if _COMMENT.match(line) or line.strip().lstrip("\ufeff") in ("", heading):
                continue
            cells = [as_typed(cell.strip()) for cell in self._cells(number, line, numbered)]
            if _COMMENT.match(next(filter(None, cells), "#")):
                continue
            if any(cells[len(self.names) :]):
                said = f"It has more cells than the header. Quote text with a {self.separator!r}."
                raise self.mistake(number, said)
            yield number, dict(zip_longest(self.names, cells[: len(self.names)], fillvalue=""))

    def extended(self, rows: Sequence[Mapping[str, str]]) -> str:
        """The text with these rows below. The header alone may change, by gaining columns."""
        lines = [*self.lines]
        heading = lines[self.header].rstrip("\r\n")
        end = lines[self.header].removeprefix(heading) or "\n"
        lacking = [name for name in dict.fromkeys(chain(*rows)) if name not in self.names]
        lines[self.header] = self.separator.join([heading, *lacking]) + end
        text = io.StringIO(newline="")
        text.write("".join(lines) + end * (not lines[-1].endswith(("\r", "\n"))))
        csv.writer(text, delimiter=self.separator, lineterminator=end).writerows(
            [inert(row.get(name, "")) for name in (*self.names, *lacking)] for row in rows
        )
        return text.getvalue()

    def mistake(self, line: int, words: str) -> InputError:
        return InputError(f"Cannot read {self.path}, line {line:,}. {words}")

    def _cells(self, number: int, line: str, rest: Iterator[tuple[int, str]]) -> list[str]:
        """A cell may run over lines only if it is well quoted, or it could swallow a verdict."""

        def first(lines: Iterator[str], *, strict: bool) -> list[str]:
            return next(
                csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)
            )

        try:
            cells = first(iter([line.rstrip("\r\n") + "\n"]), strict=False)
            if cells[-1].endswith("\n"):
                return first(chain([line], (more for _, more in rest)), strict=True)
        except csv.Error:
            said = "A quotation mark is not closed, or a cell is far too long."
            raise self.mistake(number, said) from None
        return cells
