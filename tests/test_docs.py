"""The manual is true: its commands run, its links lead somewhere, its reference is current."""

import copy
import re
import shlex
from pathlib import Path

import joblib
import pytest

from benchmarks.__main__ import benchmarks
from docs import make_reference
from gam_audit.cli.main import main, parser
from gam_audit.models import ebm
from gam_audit.report import tables

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("reports/*.md")]
TRAINED = {}


def commands(page, fence, prompt):
    blocks = re.findall(rf"^```{fence}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    start = f"{prompt}gam-audit "
    return [shlex.split(x.removeprefix(start), comments=True) for x in lines if x.startswith(start)]


def name(page):
    return str(page.relative_to(ROOT))


@pytest.fixture
def each_fit_once(monkeypatch):
    """Most pages begin by fitting the demo's table."""
    train = ebm.train

    def remembered(table, seed):
        key = joblib.hash((table.features.to_csv(), table.y, table.groups, seed))
        if key not in TRAINED:
            TRAINED[key] = train(table, seed)
        return copy.deepcopy(TRAINED[key])

    monkeypatch.setattr(ebm, "train", remembered)


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p, "console", "$ ")], ids=name)
def test_the_commands_of_a_page_run_in_order(page, tmp_path, monkeypatch, each_fit_once):
    monkeypatch.chdir(tmp_path)
    for command in commands(page, "console", "$ "):
        assert main(command) == 0, command


def test_the_boosted_models_walk_through_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["demo", "--files", "."])
    page = (ROOT / "docs" / "models.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert "HistGradientBoostingClassifier" in (tmp_path / "boosted/report.html").read_text("utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p, "sh", "")], ids=name)
def test_commands_that_need_the_readers_own_files_are_well_formed(page):
    for command in commands(page, "sh", ""):
        assert parser().parse_args(command).command


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_a_page_and_a_heading(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


def test_the_reference_is_what_the_code_gives():
    assert make_reference.PAGE.read_text("utf-8") == make_reference.page()


def test_the_reference_describes_every_column_of_the_findings():
    section = make_reference.page().partition("### findings.csv")[2].partition("###")[0]
    described = re.findall(r"\w+", " ".join(re.findall(r"^\| ([a-z].*?) \|", section, re.M)))
    assert sorted(described) == sorted(tables.COLUMNS)


def test_every_benchmark_that_the_results_name_can_be_run():
    named = re.findall(r"`([a-z]+\.[a-z_]+)`", (ROOT / "docs" / "results.md").read_text("utf-8"))
    assert named
    assert set(named) <= set(benchmarks())
