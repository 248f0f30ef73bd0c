"""Rules of the source as a whole."""

import ast
from collections import Counter
from pathlib import Path

import gam_audit

PACKAGE = Path(gam_audit.__file__).parent


def nodes(kind):
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, kind):
                yield path.relative_to(PACKAGE), node


def test_no_two_classes_share_a_name():
    names = Counter(node.name.lstrip("_") for _, node in nodes(ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_the_models_package_asks_for_a_models_family():
    asking = {path.parts[0] for path, node in nodes(ast.Attribute) if node.attr == "family"}
    assert asking == {"models"}
