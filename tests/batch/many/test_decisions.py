"""One file of decisions, honoured by run, batch and diff."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gam_audit.cli.main import main

WHY = ("--reason", "Dialysis <b>starts</b> here.", "--by", "Ana")
GATE = ("--fail-on", "low")
FILE = ("--decisions", "decisions.csv")


def model(name="m.csv", step=1.5, at=35):
    x = np.arange(5, 80)
    curve = {"x": x, "effect": x / 100 + step * (x >= at), "se": 0.03, "n": 100, "link": "logit"}
    pd.DataFrame({"feature": "urea", **curve}).to_csv(name, index=False)
    return name


def run(file, *options, out="audit"):
    return main(["run", "--model", file, "--out", out, *options])


def page(name):
    return Path(name).read_text("utf-8")


def test_a_decision_opens_the_gate_through_a_refit_until_the_finding_grows():
    assert run(model(), *GATE) == 1
    assert main(["decide", "audit", "1", "accepted", *WHY, *GATE]) == 0
    for name in ("report.html", "summary.html"):
        assert "Dialysis &lt;b&gt;starts" in page(f"audit/{name}")
    assert run(model(step=1.45, at=36), *GATE) == 1
    assert main(["decide", "audit", *GATE]) == 1
    assert run("m.csv", *GATE, *FILE) == run("m.csv", *GATE, *FILE, "--dry-run") == 0
    assert run(model(step=2.5), *GATE, *FILE, "--markdown") == 1
    assert "as it has grown" in page("audit/report.md")
    row = pd.read_csv("audit/findings.csv", keep_default_na=False).iloc[0]
    assert (row["verdict"], row["lapsed"]) == ("", "it has grown")


def test_decide_alone_shows_what_was_typed_into_the_audits_own_file(capsys):
    run(model(), "--decisions", "team/ours.csv")
    main(["decide", "audit", "1", "not", "a", "fault", *WHY])
    file = Path("team/ours.csv")
    file.write_text(page(file).replace("not a fault", "Fixed"), encoding="utf-8")
    assert main(["decide", "audit", *GATE]) == 1
    assert "marked fixed, still found" in capsys.readouterr().out
    file.rename("moved.csv")
    assert main(["decide", "audit"]) == 2
    assert run(model(step=0), "--decisions", "moved.csv", *GATE) == 0
    assert "not found now" in page("audit/summary.html")


@pytest.mark.parametrize(
    "words",
    [("1", "accepted"), ("1,9", "accepted", *WHY), ("1", "fine", *WHY), WHY],
    ids=["no reason", "no such finding", "no such verdict", "no finding"],
)
def test_a_mistake_records_nothing(words):
    run(model())
    assert main(["decide", "audit", *words]) == 2
    assert not Path("decisions.csv").exists()


def test_the_findings_table_is_a_form_to_fill_in_but_not_where_it_lies():
    run(model())
    assert run("m.csv", "--accept", "audit/findings.csv") == 2
    rows = pd.read_csv("audit/findings.csv")
    for verdict, code in (("", 1), ("Accepted", 0)):
        rows.assign(verdict=verdict).to_csv("decisions.csv", index=False)
        assert run(model(at=36), *GATE, *FILE) == code


def test_diff_lets_a_new_finding_pass_once_it_is_decided(capsys):
    run(model(step=0), out="a")
    run(model(step=0.7), out="b")
    run("m.csv", out="c")
    main(["decide", "c", "1", "accepted", *WHY])
    assert main(["diff", "a", "b", *GATE]) == 1
    assert main(["diff", "a", "b", *GATE, *FILE]) == 0
    assert "[accepted]" in capsys.readouterr().out
    assert "Accepted as real by Ana" in page("diff/diff.html")
    run(model(step=1.0), out="d")
    assert (main(["diff", "d", "d", *GATE]), main(["diff", "d", "d", *GATE, *FILE])) == (0, 1)
    assert "To be decided again" in page("diff/diff.html")
    Path("decisions.csv").write_text(page("decisions.csv").replace("accepted", "to fix"), "utf-8")
    assert main(["diff", "a", "c", *GATE]) == 1


def test_in_a_batch_a_decision_is_for_its_own_audit_and_costs_no_fit(batch):
    command = [model("a.csv"), model("b.csv"), *GATE, *FILE]
    assert batch(*command) == 1
    main(["decide", "out/a", "1", "accepted", *WHY])
    assert (batch(*command), batch.steps) == (1, ["publish"])
    gates = pd.read_csv("out/findings.csv").set_index("audit")["gate"].to_dict()
    assert gates == {"a": "accepted", "b": "fails"}
    pd.read_csv("decisions.csv").drop(columns="audit").to_csv("decisions.csv", index=False)
    assert (batch(*command), batch.steps) == (0, ["publish"] * 2)
    assert (batch(*command), batch.steps) == (0, [])
    Path("decisions.csv").unlink()
    assert batch(*command) == 1
    assert "Dialysis" not in page("out/a/summary.html")


def test_a_manifest_may_give_each_audit_its_own_file(batch):
    run(model("a.csv"))
    main(["decide", "audit", "1", "accepted", *WHY])
    audits = [{"model": "a.csv", "decisions": "decisions.csv"}, {"model": model("b.csv")}]
    Path("all.json").write_text(json.dumps({"audits": audits}))
    assert batch("all.json", *GATE) == 1
    assert pd.read_csv("out/findings.csv").query("gate == 'fails'")["audit"].tolist() == ["b"]
