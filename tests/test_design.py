"""Rules of the source as a whole."""

import ast
from collections import Counter
from pathlib import Path

import gam_audit


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name.lstrip("_")
        for path in Path(gam_audit.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
