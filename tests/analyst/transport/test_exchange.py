import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.llm.server import MODEL, completion
from gam_audit import runs
from gam_audit.analyst.exchange import custom_id, outstanding, read_answers
from gam_audit.analyst.prompts import Prompts
from gam_audit.cli.main import main
from gam_audit.components.record import Record
from gam_audit.errors import InputError

PROMPTS = Prompts()
PARADOX = {
    "kind": "paradox",
    "feature": "lab00",
    "low": 3,
    "high": None,
    "levels": [],
    "missing": False,
    "direction": "higher",
    "why": "It should protect.",
    "expected": False,
    "cause": "confounding",
    "check": "Ask the ward.",
    "repair": "Adjust for treatment.",
}


def answered(id, reply=None):
    body = completion(reply or {"description": f"Lecture de {id} \u2028 é", "findings": []})
    body["choices"][0]["message"]["content"] = json.dumps(
        json.loads(body["choices"][0]["message"]["content"]), ensure_ascii=False
    )
    return {"custom_id": id, "response": {"status_code": 200, "body": body}, "error": None}


def expired(id):
    return {"custom_id": id, "response": None, "error": {"message": "The batch expired."}}


def jsonl(lines):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def ids(record):
    return [custom_id(request) for request in outstanding(record, PROMPTS)]


@pytest.fixture
def load(tmp_path):
    def run(record, lines, label=None):
        file = tmp_path / "results.jsonl"
        file.write_bytes(lines if isinstance(lines, bytes) else jsonl(lines).encode())
        return read_answers(record, [file], PROMPTS, label)[0]

    return run


def test_two_rounds_on_the_command_line_bring_the_accounts_and_the_summary(audit_of, tmp_path):
    run, out, back = (str(tmp_path / name) for name in ("run", "out.jsonl", "back.jsonl"))
    runs.save(audit_of(), tmp_path / "run")

    def export(*options):
        assert main(["prompts", "export", run, "--llm", "m", "--out", out, *options]) == 0
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]

    def answer(requests, reply=None):
        lines = jsonl(answered(request["custom_id"], reply) for request in requests)
        (tmp_path / "back.jsonl").write_bytes(lines.encode())
        return main(["prompts", "import", run, back, "--llm", "The ward's model"])

    requests = export()
    assert {(r["method"], r["url"]) for r in requests} == {("POST", "/v1/chat/completions")}
    body = requests[0]["body"]
    assert (body["model"], body["store"], "max_completion_tokens" in body) == ("m", False, True)
    assert main(["prompts", "import", run, out]) == 2
    assert answer(requests[:2]) == 3
    assert export() == requests[2:]
    assert answer(requests[2:]) == 0
    assert answer(export(), {"summary": "Nothing stands out."}) == 0
    assert Record.load(tmp_path / "run").analysis.llm == "The ward's model"
    assert "Nothing stands out." in (tmp_path / "run/report.html").read_text()
    assert main(["prompts", "export", run, "--out", out]) == 2
    assert export("--all")[:-1] == requests
    assert main(["prompts", "export", run, "--all", "--out", back]) == 2


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(data=st.data())
def test_order_splitting_failures_and_repeats_change_nothing(audit_of, load, data):
    record = audit_of()
    good = [answered(id) for id in ids(record)]
    lines = data.draw(st.permutations(good * 2 + [expired(id) for id in ids(record)]))
    cut = data.draw(st.integers(1, len(lines) - 1))
    whole, pieces = load(record, good), load(load(record, lines[:cut]), lines[cut:])
    assert pieces.to_json() == whole.to_json() == load(whole, good).to_json()
    assert (whole.analysis.llm, whole.analysis.prompt_tokens) == (MODEL, 3000)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: ("\n \n" + text.replace("\n", " \n\n")).encode(),
        lambda text: text.replace("\n", "\n\ufeff").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", ",\n").encode(),
        lambda text: json.dumps([*map(json.loads, text.split("\n")[:-1])], indent=2).encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_audit(audit_of, load, save):
    record = audit_of()
    lines = [answered(id) for id in ids(record)]
    assert load(record, save(jsonl(lines))).to_json() == load(record, lines).to_json()


def test_what_failed_or_is_absent_is_not_examined(audit_of, load):
    record = audit_of(5)
    first, second, third, fourth, _ = ids(record)
    rejected = {"status_code": 400, "body": {"error": {"message": "Bad model."}}}
    lines = [
        expired(first),
        {"custom_id": second, "response": rejected},
        answered(third, {"description": "No findings field."}),
    ]
    cut_short = jsonl([*lines, answered(fourth)])[:-40].encode()
    reasons = [c.reading.text for c in load(record, cut_short).unexamined]
    expected = ["expired", "Bad model", "form asked for", "no answer", "no answer"]
    assert all(word in reason for word, reason in zip(expected, reasons, strict=True))


def test_answers_to_prompts_that_have_changed_are_left_out(audit_of, load):
    record, stale = audit_of(), [answered(id) for id in ids(audit_of(about="Children."))]
    with pytest.raises(InputError, match="3 answer prompts that have changed"):
        load(record, stale)
    assert len(load(record, [*stale, answered(ids(record)[0])]).unexamined) == 2


def test_a_summary_goes_when_the_findings_that_it_described_change(audit_of, load):
    first = ids(audit_of())[0]
    record = load(audit_of(), [answered(id) for id in ids(audit_of())])
    record = load(record, [answered(*ids(record), {"summary": "No findings."})])
    assert record.analysis.summary == "No findings."
    record = load(record, [answered(first, {"description": "Odd.", "findings": [PARADOX]})])
    assert record.findings
    assert record.analysis.summary == ""


@pytest.mark.parametrize("content", [b"", b"name,age\nA,3\n", b"\x1f\x8b\x08\xff", b"[1]"])
def test_a_file_that_holds_no_answers_is_refused(audit_of, load, content):
    with pytest.raises(InputError):
        load(audit_of(), content)


@pytest.fixture
def imported(audit_of, tmp_path):
    """A run folder with an imported answer for each of three components, and a summary."""
    run, file = tmp_path / "run", tmp_path / "results.jsonl"
    record = runs.save(audit_of(), run)
    first, *rest = ids(record)
    claim = {"description": "Odd.", "findings": [PARADOX]}
    for lines in ([answered(first, claim)], map(answered, rest)):
        file.write_text(jsonl(lines), "utf-8")
        record = runs.import_answers(run, [file], PROMPTS, "Ward model")
    file.write_text(jsonl([answered(*ids(record), {"summary": "One paradox."})]), "utf-8")
    runs.import_answers(run, [file], PROMPTS, "Ward model")
    file.unlink()
    return run


def test_a_rerun_keeps_the_imported_answers(audit_of, imported):
    before = Record.load(imported)
    for _ in range(2):
        runs.save(audit_of(), imported)
    after = Record.load(imported)
    assert after.findings == before.findings != ()
    assert [c.reading for c in after.components] == [c.reading for c in before.components]
    assert (after.analysis.llm, after.analysis.summary) == ("Ward model", "One paradox.")
    assert not (imported / "earlier").exists()


def test_an_answer_whose_prompt_has_changed_is_asked_for_again_and_not_lost(audit_of, imported):
    first, *rest = audit_of().components
    changed = replace(audit_of(), components=(replace(first, value=-first.value), *rest))
    after = runs.save(changed, imported)
    assert [request.id for request in outstanding(after, PROMPTS)] == [first.id]
    assert (after.findings, after.analysis.summary) == ((), "")
    [earlier] = imported.glob("earlier/*")
    assert Record.load(earlier).analysis.summary == "One paradox."


def test_with_every_prompt_changed_no_llm_is_credited(audit_of, imported):
    assert runs.save(audit_of(about="Children."), imported).analysis is None


def test_a_live_llm_overrules_imported_answers(ask, imported):
    live = ask()
    assert runs.save(live, imported).to_json() == live.to_json()
