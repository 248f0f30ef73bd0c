"""A whole audit, through the command line and through Python."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gam_audit
from benchmarks.llm.server import Response, Server
from gam_audit.cli.main import main
from gam_audit.models import ebm

SAVED = Path(__file__).with_name("saved")


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    lab = np.round(rng.normal(100, 15, 600))
    died = rng.random(600) < 1 / (1 + np.exp(1 - (lab - 100) / 15))
    lab[rng.random(600) < 0.2] = -9
    sex = rng.choice(["f", "m"], 600)
    return pd.DataFrame({"record": np.arange(70_001, 70_601), "lab": lab, "sex": sex, "died": died})


@pytest.fixture
def here(frame, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame.to_csv("cohort.csv", index=False)
    return tmp_path


def run(*options):
    return main(["run", "cohort.csv", "--target", "died", *options])


def saved(folder):
    return json.loads(Path(folder, "audit.json").read_text("utf-8"))


def test_a_run_writes_the_documented_folder_and_no_identifier(here, capsys):
    assert run() == 0
    audit = saved("audit")
    assert audit["format"] == 1
    assert audit["models"][0]["family"] == "ebm"
    assert 0.55 < audit["models"][0]["metrics"]["auroc"] < 0.9
    (finding,) = audit["findings"]
    wanted = {"features": ["lab"], "kind": "spike", "at": -9, "cause": "missing-value code"}
    assert wanted.items() <= finding.items()
    assert finding["component"] in {component["id"] for component in audit["components"]}
    assert finding["title"] in capsys.readouterr().out
    files = {path.name: path.read_text("utf-8") for path in Path("audit").glob("[!.]*")}
    assert files.keys() == {"audit.json", "findings.csv", "report.html", "summary.html"}
    assert not any("70123" in text for text in files.values())


def test_the_same_rows_and_seed_give_the_same_audit_from_a_file_or_a_frame(here, frame):
    assert run("--fail-on", "medium") == 1
    gam_audit.audit(frame, target="died").save("python")
    for part in ("models", "components", "findings"):
        assert saved("audit")[part] == saved("python")[part]


def test_an_audit_saves_loads_and_shows_itself(frame, tmp_path):
    audit = gam_audit.audit(frame, target="died", exclude="sex")
    assert audit.save(tmp_path / "run").is_file()
    again = gam_audit.Audit.load(tmp_path / "run")
    pd.testing.assert_frame_equal(again.findings, audit.findings)
    assert audit.findings["title"][0] in repr(again)
    assert "<iframe" in again._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("absent.csv --target died", "absent.csv"),
        ("cohort.csv --target deid", "'died'"),
        ("cohort.csv", "--target"),
        ("cohort.csv --target sex", "--positive"),
        ("cohort.csv --target died --models forest", "forest"),
        ("cohort.csv --target died --seed many", "seed"),
        ("cohort.csv --target died --context weight", "weight"),
        ("cohort.csv --target died --encoder tree", "--context"),
        ("cohort.csv --target died --out .", "other files"),
        ("cohort.csv --target died --out cohort.csv/audit", "cohort.csv"),
        ("cohort.csv --target died --llm gpt", "OPENAI_API_KEY"),
        ("few.csv --target died", "rows"),
        ("alive.csv --target died", "died"),
        ("--target died", "no table"),
    ],
)
def test_bad_input_gets_one_line_before_any_fit(here, frame, monkeypatch, capsys, arguments, said):
    frame.head(8).to_csv("few.csv", index=False)
    frame.assign(died=0).to_csv("alive.csv", index=False)
    monkeypatch.setattr(ebm, "train", lambda *_: pytest.fail("The fit was started."))
    assert main(["run", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
    assert not Path("audit").exists()


def test_the_cohort_is_the_whole_table_though_a_network_takes_one_row_per_patient(frame):
    visits = frame.assign(record=np.arange(600) // 3)
    cohort = gam_audit.audit(visits, "died", group="record", models="network").record.cohort
    assert (cohort.rows, cohort.patients) == (600, 200)
    assert cohort.mean == pytest.approx(frame["died"].mean(), abs=1e-4)


def test_a_misspelt_keyword_names_the_nearest(frame):
    with pytest.raises(gam_audit.AuditError, match="Did you mean 'exclude'"):
        gam_audit.audit(frame, target="died", exclud="sex")


def test_a_bad_key_keeps_the_fit_and_exits_with_3(here, capsys):
    refusal = Response({"error": {"message": "No.", "code": "invalid_api_key"}}, 401)
    with Server(lambda call: refusal) as server:
        assert run("--llm", "any", "--llm-url", server.url) == 3
    assert saved("audit")["findings"]
    assert "key" in capsys.readouterr().err


def test_help_imports_no_numerical_library():
    code = "import sys, gam_audit.cli.main as m; m.parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "openai", "flask"} & set(loaded)


def test_a_stored_audit_of_format_1_opens_whole(tmp_path):
    gam_audit.Audit.load(SAVED / "audit-1.json").save(tmp_path / "again")
    before = json.loads((SAVED / "audit-1.json").read_text("utf-8"))
    assert within(before, saved(tmp_path / "again"))


def within(old, new):
    """Whether everything stored is still there; a later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new
