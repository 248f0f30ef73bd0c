"""Expectations stated in advance, and claims that are taken back to the rows."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import gam_audit
from benchmarks.llm.server import Response, Server, completion, nothing_surprising
from gam_audit import pipeline
from gam_audit.analyst.answers import with_answers
from gam_audit.analyst.chat import CallResult
from gam_audit.analyst.expect import Profile
from gam_audit.analyst.prompts import Prompts
from gam_audit.analyst.replies import ComponentReply, ExpectReply
from gam_audit.cli.main import main
from gam_audit.components.axis import Axis
from gam_audit.components.record import Record
from gam_audit.data import demo
from gam_audit.data.column import Column
from gam_audit.data.dictionary import read_dictionary
from gam_audit.data.prepare import prepare
from gam_audit.settings import Settings
from tests.analyst.audits import ASTHMA, audit, claim, curve, judged
from tests.evidence.examining import with_outcome

SETTINGS = Settings(target="y")
UREA = {"column": "UREA", "meaning": "Blood urea", "min": 0, "max": 300, "thresholds": [20, 35]}
ADMITTED = {"column": "asthma", "expected": "up", "known": "before"}
RISING = [{"column": name, "expected": "up"} for name in ("age", "calls")]


@pytest.fixture(scope="module")
def rows():
    """A step at 35 that is too small for the search, and one in a count that it cannot search."""
    rng = np.random.default_rng(4)
    urea, age = np.round(rng.normal(30, 10, 3000), 1), np.round(rng.normal(60, 10, 3000))
    asthma, calls = rng.integers(0, 2, 3000), rng.poisson(2, 3000).clip(0, 6)
    score = urea / 40 - 0.6 * (urea >= 35) + age / 15 - 0.6 * asthma + 2 * (calls >= 4) - 4.2
    frame = with_outcome(rng, score, urea=urea, age=age, asthma=asthma, calls=calls)
    return frame.assign(age=frame["age"].mask(frame.index == 7, 104.0))


@pytest.fixture(scope="module")
def record(rows):
    return pipeline.examine(SETTINGS, rows)


def expecting(record, rows, *columns):
    answers = {"expect-1": CallResult(ExpectReply(columns=list(columns)))}
    return with_answers(record, answers, pipeline.reopener(SETTINGS, rows))


def added(before, after):
    assert set(before.findings) <= set(after.findings)
    return sorted((f.kind, *f.features) for f in set(after.findings) - set(before.findings))


def stating(*columns):
    reply = Response(completion({"columns": list(columns)}))
    return lambda call: reply if call.expecting else nothing_surprising(call)


def test_the_prompt_holds_no_result_and_nobodys_extreme(record):
    blank = replace(record, findings=(), components=[c.mapped(np.sign) for c in record.components])
    (asked,), (again,) = (Prompts().expectations(r.cohort, r.components) for r in (record, blank))
    assert asked == again
    assert '"age": whole numbers, centiles 5, 50, 95: 4' in asked.user
    assert "104" not in asked.user


def test_typical_years_are_not_rounded_to_one_value():
    years = Axis(Column("year", whole=True), edges=tuple(np.arange(1994.6, 2004)))
    assert Profile.of(curve(np.zeros(9), years)).typical == (1995, 1999, 2004)


def test_a_claimed_trend_is_not_supported_by_rows_that_have_no_value():
    rng = np.random.default_rng(1)
    z, blank = rng.normal(size=6000), rng.random(6000) < 0.5
    urea = np.where(blank, np.nan, 0.8 * z + 0.6 * rng.normal(size=6000))
    frame = with_outcome(rng, np.where(blank, 2.0, 0.3) * z, creatinine=z, urea=urea)
    made = pipeline.examine(SETTINGS, frame)
    (id,) = (c.id for c in made.components if c.features == ("urea",))
    said = {id: CallResult(ComponentReply(description="", findings=[claim("paradox", "lower", 0)]))}
    statuses = [
        [f.status for f in with_answers(made, said, reopen).findings if f.by_llm]
        for reopen in (None, pipeline.reopener(SETTINGS, frame))
    ]
    assert statuses == [["supported"], ["unverified"]]


def test_a_threshold_and_a_direction_that_the_llm_expects_are_tested(record, rows):
    after = expecting(record, rows, UREA, ADMITTED, *RISING)
    assert added(record, after) == [("jump", "urea"), ("paradox", "asthma")]
    assert all(f.foreseen and f.patients % 5 == 0 for f in after.findings if f.kind == "paradox")
    assert not any("dictionary" in fact for f in after.findings for fact in f.facts)
    assert expecting(after, rows, UREA, ADMITTED, *RISING).findings == after.findings
    assert Prompts().opening(after, again=True) == Prompts().opening(record)


def test_a_contrary_llm_takes_nothing_away_and_its_directions_are_not_believed(record, rows):
    contrary = [{**one, "expected": "down", "known": "after", "max": 1} for one in RISING]
    assert not added(record, expecting(record, rows, ADMITTED, *contrary))


def test_the_users_dictionary_has_the_last_word(rows, tmp_path):
    (tmp_path / "d.csv").write_text("column,expected,thresholds\nurea,,50\nasthma,down,\n")
    with Server(stating(UREA, ADMITTED)) as server:
        options = {"dictionary": tmp_path / "d.csv", "llm": "m", "llm_url": server.url}
        made = gam_audit.audit(rows, "y", **options)
    assert not any(finding.foreseen for finding in made.record.findings)
    assert "The dictionary expected a change of care at 50" in made._repr_html_()


def test_a_reply_of_another_form_costs_the_expectations_and_says_so(rows):
    other = Response(completion({"description": "A curve.", "findings": []}))
    with Server(lambda call: other if call.expecting else nothing_surprising(call)) as server:
        made = gam_audit.audit(rows, "y", llm="m", llm_url=server.url)
    assert made.record.analysis.stopped is None
    assert "stated no expectations" in repr(made)


def test_imported_expectations_are_tested_on_the_file_and_outlive_a_rerun(
    rows, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    rows.to_csv("rows.csv", index=False)
    run = ["run", "rows.csv", "--target", "y", "--out", "run"]
    assert main(run) == main(["prompts", "export", "run"]) == 0
    id = json.loads((tmp_path / "requests.jsonl").read_text().splitlines()[-1])["custom_id"]
    line = {"custom_id": id, "response": {"body": completion({"columns": [UREA]})}}
    (tmp_path / "back.jsonl").write_text(json.dumps(line))
    for command in (["prompts", "import", "run", "back.jsonl"], run):
        main(command)
        assert [f.at for f in Record.load(tmp_path / "run").findings if f.foreseen] == [35]
    page = (tmp_path / "run/report.html").read_text()
    assert "The language model expected a change of care at 20 (dotted; no test found one)" in page


def claiming(record, rows, feature, made):
    id = next(c.id for c in record.components if c.features == (feature,))
    answers = {id: CallResult(ComponentReply(description="", findings=[made]))}
    after = with_answers(record, answers, pipeline.reopener(SETTINGS, rows))
    return next(finding for finding in after.findings if finding.by_llm)


def test_a_step_that_the_search_cannot_see_is_supported_when_claimed(record, rows):
    step = claiming(record, rows, "calls", claim("jump", "higher", 4, 4, feature="calls"))
    assert (step.kind, step.at, step.status, step.by_tests) == ("jump", 4, "supported", None)
    invented = claiming(record, rows, "age", claim("jump", "higher", 60, 60, feature="age"))
    assert invented.status != "supported"


def test_an_interaction_is_tested_with_the_other_column_that_it_names():
    rng = np.random.default_rng(0)
    urea, plan, sex = rng.normal(30, 10, 3000), *rng.integers(0, 2, (2, 3000))
    rows = with_outcome(rng, (urea - 30) / 10 * plan, urea=urea, plan=plan, sex=sex)
    examined = pipeline.examine(SETTINGS, rows)
    record = replace(examined, findings=())
    true, false = (
        claiming(record, rows, "urea", claim("interaction", "higher", 35, other=other))
        for other in ("Plan", "sex")
    )
    assert (true.status, true.features, false.status) == ("supported", ("plan", "urea"), "refuted")
    id = next(c.id for c in record.components if c.features == ("urea",))
    reply = ComponentReply(description="", findings=[claim("interaction", "higher", other="plan")])
    assert with_answers(examined, {id: CallResult(reply)}).findings == examined.findings


def test_the_llms_kind_replaces_the_listed_one_only_if_the_rows_bear_it_out(record, rows):
    calls = next(c for c in record.components if c.features == ("calls",))
    step = claiming(record, rows, "calls", claim("jump", "higher", 4, 4, feature="calls"))
    region = replace(step.regions[0], high=None)
    listed = replace(step, kind="paradox", at=None, regions=(region,), title="Rises", id="x")
    record = replace(record, findings=(replace(listed, by_llm=None, by_tests=step.by_llm),))
    recast = claiming(record, rows, "calls", claim("jump", "higher", 4, 4, feature="calls"))
    assert (recast.id, recast.kind, recast.title) == ("x", "jump", step.title)
    assert Prompts().component(replace(record, findings=(recast,)), calls) == Prompts().component(
        record, calls
    )
    kept = claiming(record, rows, "calls", claim("leakage", "higher", 4, feature="calls"))
    assert (kept.kind, kept.account.kind) == ("paradox", "leakage")


@pytest.mark.parametrize(("crude", "status"), [(0.9, "supported"), (0.3, "refuted")])
def test_a_leak_that_the_curve_understates_is_refuted_only_if_the_rows_lack_it(crude, status):
    axis = replace(ASTHMA, levels=("no", "not known"))
    part = curve([-0.05, 0.45], axis, [9000, 1000], error=0.1)
    part = replace(part, strata=replace(part.strata, crude=np.array([0.25, crude, np.nan])))
    made = claim("leakage", "higher", feature="asthma", levels=["not known"])
    assert judged(audit(part), made).status == status


def test_a_dictionary_written_without_an_llm_changes_nothing_in_the_table(tmp_path):
    out = tmp_path / "d.csv"
    assert main(["dictionary", str(demo.DATA), "--target", "hospdead", "--out", str(out)]) == 0
    plain, told = (
        prepare(demo.DATA, Settings(target="hospdead", dictionary=d)) for d in (None, out)
    )
    pd.testing.assert_frame_equal(plain.features, told.features)
    assert main(["dictionary", str(demo.DATA), "--exclude", "age", "--out", str(out)]) == 2


def test_a_dictionary_takes_the_llms_word_only_for_its_blanks(rows, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows.to_csv("rows.csv", index=False)
    (tmp_path / "mine.csv").write_text("Variable,Label,Owner\nUrea,Urea nitrogen,lab\n")
    formula = {"column": "calls", "meaning": "=1+1", "code": True, "expected": "up"}
    with Server(stating(UREA, ADMITTED, formula)) as server:
        command = ["dictionary", "rows.csv", "--target", "y", "--dictionary", "mine.csv"]
        command += ["--llm", "m", "--llm-url", server.url]
        assert (main([*command, "--dry-run"]), server.calls) == (0, [])
        shown = capsys.readouterr().out
        assert main(command) == 0
    assert server.calls[0].body["messages"][1]["content"] in shown
    written = (tmp_path / "dictionary.csv").read_text("utf-8-sig")
    assert "lab" in written and "'=1+1" in written and "104" not in written + shown
    entries = read_dictionary(tmp_path / "dictionary.csv")
    urea = entries["Urea"].column
    assert (urea.description, urea.max, urea.thresholds) == ("Urea nitrogen", 300, (20, 35))
    assert (entries["calls"].type, entries["calls"].column.expected) == ("categorical", None)
