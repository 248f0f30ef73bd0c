"""A batch with an LLM, over HTTP on loopback."""

import json
import shutil
import threading
from pathlib import Path

import pandas as pd

from benchmarks.llm.server import Response, Server, completion, nothing_surprising
from gam_audit.cli.main import main

GATE = ("--fail-on", "low")


def findings():
    return pd.read_csv("out/findings.csv", keep_default_na=False)


def index():
    return Path("out/index.html").read_text("utf-8")


def claiming(**claim):
    """A script that makes this claim of every component."""
    plain = {"feature": "urea", "levels": [], "missing": False, "direction": "higher"}
    account = {"why": "Scripted.", "expected": False, "cause": "unknown", "check": "", "repair": ""}
    reply = {"description": "It rises.", "findings": [plain | account | claim]}
    return lambda call: nothing_surprising(call) if call.summary else Response(completion(reply))


def test_audits_share_the_llms_concurrency_and_cache(batch, curves):
    together = threading.Barrier(3, timeout=20)

    def script(call):
        if not call.summary:
            together.wait()
        return nothing_surprising(call)

    files = [curves(f"{i}.csv", feature=f"lab{i % 6}") for i in range(8)]
    with Server(script) as server:
        assert batch(*files, "--llm", "m", "--llm-url", server.url, "--llm-concurrency", "3") == 0
    assert (server.peak, sum(not call.summary for call in server.calls)) == (3, 12)


def test_a_budget_covers_the_batch_and_a_rerun_asks_for_the_rest_with_no_new_fit(batch, curves):
    files = [curves(f"{i}.csv", feature=f"lab{i}") for i in range(4)]
    with Server() as server:
        command = [*files, "--llm", "m", "--llm-url", server.url]
        assert batch(*command, "--llm-budget", "12000") == 3
        assert 0 < len(server.calls) * 1050 <= 12_000
        assert batch(*command) == 0
        assert (len(server.calls), set(batch.steps)) == (12, {"with_answers", "publish"})
        assert (batch(*command, "--llm-rate", "60"), batch.steps) == (0, [])


def test_a_bad_key_costs_one_call_one_line_and_no_audit(batch, curves, audits, capsys):
    files = [curves(f"{i}.csv", feature=f"lab{i}") for i in range(4)]
    with Server(lambda call: Response({}, 401)) as server:
        assert batch(*files, "--llm", "m", "--llm-url", server.url, "--llm-concurrency", "1") == 3
    assert (len(server.calls), len(audits())) == (1, 4)
    assert capsys.readouterr().out.count("wants a key") == 1


def test_a_gate_that_the_budget_cut_short_is_not_passed_until_a_rerun_finishes(batch, curves):
    files = [curves(f"{i}.csv", step=0, feature=f"lab{i}") for i in range(8)]
    with Server() as server:
        command = [*files, "--llm", "m", "--llm-url", server.url, *GATE]
        assert batch(*command, "--llm-budget", "12000") == 3
        assert "The gate is not passed" in index()
        assert "budget of 12,000" in index()
        assert batch(*command) == 0
    assert "incomplete" not in index()


def test_a_failing_gate_outranks_an_unfinished_audit_and_only_that_one_is_asked_again(
    batch, curves
):
    def script(call):
        return Response({}, 400) if "lactate" in call.text else nothing_surprising(call)

    files = [curves("a.csv"), curves("b.csv", step=0, feature="lactate")]
    with Server(script) as server:
        command = [*files, "--llm", "m", "--llm-url", server.url, *GATE]
        assert batch(*command) == 1
        shutil.copy("out/findings.csv", "accepted.csv")
        assert batch(*command, "--accept", "accepted.csv") == 3
        server.script, asked = nothing_surprising, len(server.calls)
        assert (batch(*command, "--accept", "accepted.csv"), batch.steps) == (
            0,
            ["with_answers", "publish"],
        )
    assert ["lactate" in call.text for call in server.calls[asked:] if not call.summary] == [
        True
    ] * 2


def test_an_llm_cannot_talk_a_finding_past_the_gate_or_out_of_the_count(batch, curves, capsys):
    with Server(claiming(kind="jump", low=34, high=36, expected=True)) as server:
        assert batch(curves("a.csv"), "--llm", "m", "--llm-url", server.url, *GATE) == 1
    assert findings().query("gate == 'fails'")["explanation"].tolist() == ["Scripted."]
    assert "1 finding" in capsys.readouterr().out


def test_nor_can_a_claim_that_the_model_refutes_fail_it(batch, curves):
    with Server(claiming(kind="jump", low=59, high=61)) as server:
        assert batch(curves("a.csv", step=0), "--llm", "m", "--llm-url", server.url, *GATE) == 0
    assert findings()[["status", "gate"]].to_numpy().tolist() == [["refuted", ""]]


def test_real_workers_leave_every_call_and_the_budget_to_the_one_process(curves):
    files = [curves(f"{i}.csv", feature=f"lab{i}") for i in range(6)]
    with Server() as server:
        llm = ["--llm", "m", "--llm-url", server.url, "--llm-budget", "14000"]
        assert main(["batch", *files, *llm, "--workers", "2", "--out", "out"]) == 3
    assert 0 < len(server.calls) * 1050 <= 14_000
    assert len(list(Path("out").glob("*/report.html"))) == 6


def test_imported_answers_outlive_an_audit_that_is_redone(batch, curves, audits):
    batch(curves("a.csv"))
    assert main(["prompts", "export", "out/a"]) == 0
    id = json.loads(Path("requests.jsonl").read_text().splitlines()[0])["custom_id"]
    body = completion({"description": "Carried in by hand.", "findings": []})
    Path("back.jsonl").write_text(json.dumps({"custom_id": id, "response": {"body": body}}))
    assert main(["prompts", "import", "out/a", "back.jsonl"]) == 0
    assert (batch("a.csv", "--seed", "1"), batch.steps) == (0, ["_examine", "publish"])
    assert audits()["a"]["components"][0]["reading"]["text"] == "Carried in by hand."
