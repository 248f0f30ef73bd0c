import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.errors import InputError
from gam_audit.repair import edits
from gam_audit.repair.edits import Edit, Edits


@given(st.text(), st.lists(st.text(), max_size=2), st.floats(allow_nan=False, allow_infinity=False))
def test_any_name_survives_the_file(tmp_path_factory, name, levels, low):
    planned = Edits(
        edit=[Edit(action="flatten", feature=name, levels=levels, low=low, reason=name)]
    )
    edits.write(planned, path := tmp_path_factory.mktemp("edits") / "edits.toml")
    assert edits.read(path) == planned


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    planned = Edits(edit=[Edit(action="missing", feature="créat", value=3.5)])
    (tmp_path / "e.toml").write_text(edits.text(planned), "utf-8-sig", newline="\r\n")
    assert edits.read(tmp_path / "e.toml") == planned


def test_a_file_that_someone_has_changed_is_not_overwritten(tmp_path):
    (tmp_path / "e.toml").write_text("# mine")
    with pytest.raises(InputError, match="exists already"):
        edits.write(Edits(edit=[Edit(action="drop", feature="a")]), tmp_path / "e.toml")
    assert (tmp_path / "e.toml").read_text() == "# mine"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('action = "bridge"\nlow = 1', "edit 1: bridge needs high"),
        ('action = "drop"\nlow = 1', "drop takes no low"),
        ('action = "flatten"\nlwo = 1', "edit 1 lwo"),
        ('action = "flatten"\nlow = 2\nhigh = 1', "low is above high"),
        ('action = "smooth"', "'flatten', 'bridge'"),
        ("action = flatten", "line 3"),
    ],
)
def test_a_mistake_is_named(keys, words, tmp_path):
    (tmp_path / "e.toml").write_text(f'[[edit]]\nfeature = "a"\n{keys}\n')
    with pytest.raises(InputError, match=words):
        edits.read(tmp_path / "e.toml")
