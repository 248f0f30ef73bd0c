import csv

import pandas as pd
import pytest

from gam_audit.data.spreadsheet import write_csv


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("a;=1+1", "a;'=1+1"),
        ("-2.5", "-2.5"),
        (-2.5, "-2.5"),
        ('µg, "a"', 'µg, "a"'),
    ],
)
def test_only_text_that_could_be_a_formula_is_guarded(cell, written, tmp_path):
    path = tmp_path / "out.csv"
    write_csv(pd.DataFrame({cell: [cell]}), path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines())) == [[written], [written]]


def test_a_table_written_in_parts_is_the_same_file(tmp_path):
    frame = pd.DataFrame({"é": ["=1", "a\nb", "c"]})
    write_csv(frame, tmp_path / "whole.csv")
    write_csv(frame[:1], tmp_path / "parts.csv")
    write_csv(frame[1:], tmp_path / "parts.csv", append=True)
    assert (tmp_path / "parts.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()
