"""Investigations, and a user's own questions."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from interpret.glassbox import ExplainableBoostingClassifier

import gam_audit
from benchmarks.llm.server import Call, Response, Server, completion, nothing_surprising
from gam_audit import pipeline
from gam_audit.analyst import inquiry
from gam_audit.analyst.replies import InquiryReply
from gam_audit.analyst.rows import Rows
from gam_audit.checks.causes.probes import PROBES
from gam_audit.cli.main import main
from gam_audit.components.record import Record
from gam_audit.errors import InputError
from gam_audit.settings import Settings
from tests.evidence.examining import with_outcome

SETTINGS = Settings(target="y")
HOLD = {
    "rivals": ["Sicker patients get the test", "Chance"],
    "probes": [{"probe": "confounding", "column": name} for name in ("age", "WARD")],
}
SAID = "The test is skipped on one ward. It triples risk in 412 patients."
CONCLUDE = {"probes": [], "conclusion": SAID, "cause": "confounding", "cites": [2, 99]}


@pytest.fixture(scope="module")
def rows():
    """Risk is far lower where lactate is missing, mostly since it is missing on a calm ward."""
    rng = np.random.default_rng(0)
    calm, age = rng.random(6000) < 0.4, np.round(rng.normal(60, 10, 6000))
    skipped = rng.random(6000) < np.where(calm, 0.85, 0.1)
    lactate = np.where(skipped, np.nan, np.round(rng.lognormal(0.5, 0.5, 6000), 2))
    ward = np.where(calm, "calm", "acute")
    return with_outcome(rng, 2 - 2.5 * calm - 0.6 * skipped, lactate=lactate, ward=ward, age=age)


@pytest.fixture(scope="module")
def record(rows):
    return pipeline.examine(SETTINGS, rows)


def after(record, rows, *replies):
    (finding,), way = inquiry.subjects(record), Rows(record, pipeline.reopener(SETTINGS, rows))
    for reply in replies:
        finding = inquiry.advanced(record, finding, InquiryReply(**reply), way)
    return finding


def reply_to(text):
    if "Say where in the audit" in text:
        return {"feature": "lactate", "low": 3} if "high" in text[-40:] else {"feature": "shoes"}
    return CONCLUDE if "Probe 1" in text else HOLD


def investigator(call):
    asked = call.probing or "Say where in the audit" in call.text
    return Response(completion(reply_to(call.text))) if asked else nothing_surprising(call)


def test_every_probe_that_is_offered_is_one_of_the_cores():
    assert {probe for probes in inquiry.OFFERED.values() for probe in probes} <= PROBES.keys()


def test_a_cause_that_a_cited_probe_bears_out_is_tested_and_joins_the_title(record, rows):
    (before,), finding = inquiry.subjects(record), after(record, rows, HOLD, CONCLUDE)
    assert (finding.cause, finding.cause_status) == ("confounding", "tested")
    assert finding.title == f"{before.title}; the difference fades once ward is allowed for"
    assert finding.explanation == "The test is skipped on one ward."
    assert (finding.as_tested, finding.severity) == (before, before.severity)
    assert not any(re.search(r"\d", one.sentence) for one in finding.inquiry.probed)


def test_a_column_that_a_model_leaves_out_can_explain_its_step_unless_it_is_a_leak():
    rng = np.random.default_rng(2)
    pressure = np.round(rng.normal(150, 20, 6000))
    drug = rng.random(6000) < np.where(pressure >= 160, 0.9, 0.05)
    frame = with_outcome(rng, pressure / 40 - 3 - 1.8 * drug, pressure=pressure, drug=drug)
    frame["buried"] = frame["y"] + rng.normal(0, 0.1, 6000)
    model = ExplainableBoostingClassifier(outer_bags=1, max_rounds=300, n_jobs=1, learning_rate=0.1)
    given = SETTINGS, frame, model.fit(frame[["pressure"]], frame["y"])
    record = pipeline.examine(*given)
    (step,) = (f for f in inquiry.subjects(record) if f.kind == "jump")
    assert [column.name for column in inquiry.columns_for(record, step)] == ["drug"]
    asked = {"probes": [{"probe": "threshold", "column": "drug"}]}
    for reply in (asked, {**CONCLUDE, "cause": "treatment threshold", "cites": [1]}):
        way = Rows(record, pipeline.reopener(*given))
        step = inquiry.advanced(record, step, InquiryReply(**reply), way)
    assert (step.cause_status, step.inquiry.reason) == ("tested", "drug steps at the same value")


def test_columns_that_turn_a_direction_round_only_together_are_held_equal_together():
    rng = np.random.default_rng(3)
    ill = dict(zip("abc", rng.normal(size=(3, 8000)), strict=True))
    treated = (sum(ill.values()) + rng.normal(0, 1.5, 8000) > 0).astype(int)
    frame = with_outcome(rng, 0.7 * sum(ill.values()) - 0.6 * treated, treated=treated, **ill)
    asked = {"probes": [{"probe": "confounding", "column": name} for name in ill]}
    finding = after(pipeline.examine(SETTINGS, frame), frame, asked, {**CONCLUDE, "cites": [4]})
    *alone, together = finding.inquiry.probed
    assert all("runs the other way" in one.reason and not one.holds for one in alone)
    assert together.reason == "this direction appears only once a, b and c are allowed for"
    assert finding.cause_status == "tested"


def test_a_direction_that_only_adjustment_brings_about_is_traced_to_its_column():
    rng = np.random.default_rng(0)
    kidney, age = rng.normal(size=(2, 4000))
    urea = kidney + 0.6 * rng.normal(size=4000)
    rows = with_outcome(rng, 1.5 * kidney - 0.7 * urea, urea=urea, ward=kidney, age=age)
    finding = after(pipeline.examine(SETTINGS, rows), rows, HOLD, CONCLUDE)
    assert [one.holds for one in finding.inquiry.probed] == [False, True]
    assert finding.title.endswith("this direction appears only once ward is allowed for")


@pytest.mark.parametrize("cites", [[], [1], [0, -1, 3]])
def test_a_cause_that_no_cited_probe_bears_out_is_only_suggested(record, rows, cites):
    finding = after(record, rows, HOLD, CONCLUDE | {"cites": cites})
    assert (finding.cause_status, finding.title) == ("suggested", finding.as_tested.title)


def test_a_conclusion_against_the_probes_changes_nothing(record, rows):
    finding = after(record, rows, HOLD, CONCLUDE | {"cause": "real effect"})
    assert replace(finding, inquiry=None) == inquiry.subjects(record)[0]


def test_only_named_probes_of_known_columns_run_and_for_two_rounds_at_most(record, rows):
    odd = [("print(rows)", None), ("site", "y"), ("site", "age > 90"), ("unit", None)]
    asks = [
        {"probes": [{"probe": probe, "column": column} for probe, column in (*odd, good, good)]}
        for good in (("site", "ward"), ("site", "age"), ("confounding", "age"))
    ]
    ended = after(record, rows, *asks).inquiry
    assert [(one.probe, one.column) for one in ended.probed] == [("site", "ward"), ("site", "age")]
    assert ended.done


def test_an_audit_investigates_and_its_report_shows_the_trail(rows):
    with Server(investigator) as server:
        page = gam_audit.audit(rows, "y", llm="m", llm_url=server.url)._repr_html_()
    assert sum(call.probing for call in server.calls) == 2
    assert "Probe 2. The difference fades once ward is allowed for." in page
    assert "fades once ward is allowed for" in server.calls[-1].text


def test_export_and_import_reach_the_same_end_and_a_rerun_keeps_it(rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows.to_csv("rows.csv", index=False)
    run, files = ["run", "rows.csv", "--target", "y", "--out", "run"], []
    main(run)
    while main(["prompts", "export", "run"]) == 0:
        lines = []
        for text in (tmp_path / "requests.jsonl").read_text().splitlines():
            request = json.loads(text)
            body = investigator(Call("", {}, request["body"], 0)).body
            lines.append(
                json.dumps({"custom_id": request["custom_id"], "response": {"body": body}})
            )
        files.append(f"round{len(files)}.jsonl")
        (tmp_path / files[-1]).write_text("\n".join(lines))
        assert main(["prompts", "import", "run", files[-1]]) == 0
    ended = Record.load(tmp_path / "run")
    assert (len(files), ended.findings[0].cause_status) == (4, "tested")
    for command in (*(["prompts", "import", "run", file] for file in files[::2]), run):
        assert main(command) == 0
        again = Record.load(tmp_path / "run")
        assert (again.findings, again.analysis.summary) == (ended.findings, "A scripted summary.")
    assert not (tmp_path / "run/earlier").exists()


def test_a_question_is_investigated_at_the_published_strata(record, rows, tmp_path, capsys):
    rows.to_csv(tmp_path / "rows.csv", index=False)
    gam_audit.audit(tmp_path / "rows.csv", "y").save(tmp_path / "run")
    with Server(investigator) as server:
        llm = ["--llm", "m", "--llm-url", server.url]
        command = ["ask", str(tmp_path / "run"), "Why is high lactate safe?", *llm]
        assert (main([*command, "--dry-run"]), server.calls) == (0, [])
        capsys.readouterr()
        assert main(command) == 0
        saved = gam_audit.Audit.load(tmp_path / "run")
        said = saved.ask("Why is high lactate safe?", llm="m", llm_url=server.url)
        assert "holds no finding" in saved.ask("And shoes?", llm="m", llm_url=server.url)
    assert said == capsys.readouterr().out.strip()
    assert "no clear difference" in said and "Probe 2." in said and "(tested)" not in said
    with pytest.raises(InputError, match="needs a language model"):
        saved.ask("Why?")
