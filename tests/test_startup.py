import subprocess
import sys

import pytest
from jinja2 import DictLoader, Environment

from gam_audit.precompiled import Precompiled

SLOW = {"pandas", "pyarrow", "sklearn", "scipy.stats", "scipy.optimize", "openai"}


def loaded_by(module):
    code = f"import sys, gam_audit.{module}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


@pytest.mark.parametrize(
    "module",
    [
        "analyst.exchange",
        "batch.diff.page",
        "models.network.bayesian",
        "repair.propose",
        "review.phases",
        "runs",
        "review.terminal",
    ],
)
def test_reading_a_run_folder_loads_no_slow_library(module):
    assert not SLOW & loaded_by(module)


def test_a_study_report_loads_no_slow_library_but_pandas():
    assert SLOW & loaded_by("review.report") <= {"pandas", "pyarrow"}


def test_an_audit_without_an_llm_loads_only_the_front_of_the_analyst():
    loaded = loaded_by("api, gam_audit.cli.run, gam_audit.batch.index")
    analyst = {name.rpartition(".")[2] for name in loaded if name.startswith("gam_audit.analyst.")}
    assert analyst == {"analyse", "rows", "settings"}


def test_a_template_is_compiled_once_for_each_text_and_needs_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)

    def drawn(text):
        cache = Precompiled(str(tmp_path / "pages.py"))
        return (
            Environment(loader=DictLoader({"a": text}), bytecode_cache=cache)
            .get_template("a")
            .render()
        )

    assert drawn("{{ 1 + 1 }}") == "2"
    (tmp_path / "__pycache__").mkdir()
    assert [drawn("{{ 1 + 1 }}"), drawn("{{ 1 + 2 }}")] == ["2", "3"]
    monkeypatch.setattr(Environment, "compile", lambda *_: pytest.fail("It was compiled again."))
    assert drawn("{{ 1 + 2 }}") == "3"
