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
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path

from gam_audit.data.names import letters
from gam_audit.data.spreadsheet import as_typed, inert
from gam_audit.data.text import read_text
from gam_audit.errors import InputError

TEXT = (".csv", ".tsv", ".txt", "")
_HEADINGS = {"decision": "verdict", "who": "by", "decidedby": "by", "when": "date", "why": "reason"}
# With no space after the mark it may be a row: a ticket's number, or a spreadsheet's #N/A.
_COMMENT = re.compile(r"#+(\s|$)")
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
        for span, cells in self._records():
            typed = [as_typed(cell.strip()) for cell in cells[: len(self.names)]]
            yield span.start + 1, dict(zip_longest(self.names, typed, fillvalue=""))

    def above(self) -> Iterator[tuple[int, dict[str, str]]]:
        """The lines over the header, read as rows. They should be only titles."""
        for number, line in enumerate(self.lines[: self.header], 1):
            cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=self.separator), [])
            if not _COMMENT.match(line):
                yield number, dict(zip(self.names, cells, strict=False))

    def extended(
        self, rows: Sequence[Mapping[str, str]], filled: Mapping[int, Mapping[str, str]]
    ) -> str:
        """The text with these rows below, and with some cells `filled` in on those lines.

        Nothing else changes, but that the header gains any column that it lacks.
        """
        lines = [*self.lines]
        heading = lines[self.header].rstrip("\r\n")
        end = lines[self.header].removeprefix(heading) or "\n"
        lacking = [name for name in dict.fromkeys(chain(*rows)) if name not in self.names]
        lines[self.header] = self.separator.join([heading, *lacking]) + end
        lines[-1] += end * (not lines[-1].endswith(("\r", "\n")))

        def written(cells: Sequence[str], new: Mapping[str, str]) -> str:
            pairs = zip_longest((*self.names, *lacking), cells[: len(self.names)], fillvalue="")
            writer = csv.writer(text := io.StringIO(), delimiter=self.separator)
            writer.writerow(inert(new[name]) if name in new else cell for name, cell in pairs)
            return text.getvalue().removesuffix("\r\n") + end

        for span, cells in self._records():
            if new := filled.get(span.start + 1):
                lines[span.start : span.stop] = [written(cells, new), *[""] * (len(span) - 1)]
        return "".join([*lines, *(written((), row) for row in rows)])

    def mistake(self, line: int, words: str) -> InputError:
        return InputError(f"Cannot read {self.path}, line {line:,}. {words}")

    def _records(self) -> Iterator[tuple[range, list[str]]]:
        """The lines that each row takes, and its cells."""
        heading, rest = self.lines[self.header].strip(), iter(self.lines[self.header + 1 :])
        span = range(self.header + 1)
        for line in rest:
            span = range(span.stop, number := span.stop + 1)
            if line.startswith("<<<<<<<"):
                raise self.mistake(number, "It is a merge conflict. Keep the rows of both sides.")
            if _COMMENT.match(line) or line.strip().lstrip("\ufeff") in ("", heading):
                continue
            try:
                cells, taken = _cells(line, rest, self.separator)
            except csv.Error:
                said = "A quotation mark is not closed, or a cell is far too long."
                raise self.mistake(number, said) from None
            span = range(span.start, span.start + taken)
            if _COMMENT.match(next(filter(None, map(str.strip, cells)), "#")):
                continue
            if "".join(cells[len(self.names) :]).strip():
                said = f"It has more cells than the header. Quote text with a {self.separator!r}."
                raise self.mistake(number, said)
            yield span, cells


def _cells(line: str, rest: Iterator[str], separator: str) -> tuple[list[str], int]:
    """A cell runs on into more lines only if it is well quoted, or it could swallow a verdict."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    cells = next(read([line.rstrip("\r\n") + "\n"]))
    if not cells[-1].endswith("\n"):
        return cells, 1
    reader = read(chain([line], rest), strict=True)
    return next(reader), reader.line_num
