"""The gate passes only what it saw, and what a person accepted stays accepted."""

import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from gam_audit import output, pipeline

GATE = ("--fail-on", "low")
ACCEPTING = (*GATE, "--accept", "accepted.csv")


def findings():
    return pd.read_csv("out/findings.csv", keep_default_na=False)


def verdicts():
    return findings().groupby("source")["gate"].first().to_dict()


def index():
    return Path("out/index.html").read_text("utf-8")


def test_a_model_is_audited_whatever_its_name_and_every_other_file_is_named(
    batch, curves, cohort, audits, capsys
):
    rows = cohort(200)
    curves("models/table.txt")
    curves("elsewhere/linked.csv")
    Path("models/link").symlink_to(Path("elsewhere").absolute())
    Path("elsewhere/loop").symlink_to(Path("models").absolute())
    model = LogisticRegression().fit(rows[["age"]], rows["died"])
    for name in ("linear.sav", "bare"):
        Path("models", name).write_bytes(pickle.dumps(model))
    Path("models/README.md").write_text("# Models")
    Path("models/work.ipynb").write_text('{"cells": []}')
    assert batch("models") == 0
    assert audits().keys() == {"table", "linked", "linear", "bare"}
    for said in (capsys.readouterr().out, index()):
        assert "README.md" in said
        assert "work.ipynb" in said


@pytest.mark.parametrize(("name", "content"), [("m.onnx", b"\x08\x07"), ("m.bin", b"\x80\x04\x95")])
def test_a_model_that_cannot_be_read_keeps_the_gate_from_passing(batch, curves, name, content):
    curves("models/clean.csv", step=0)
    Path("models", name).write_bytes(content)
    assert batch("models", *GATE) == 3
    assert "The gate is not passed" in index()


def test_so_does_an_empty_folder_among_the_sources(batch, curves):
    Path("empty").mkdir()
    assert (batch("empty", *GATE), batch(curves("a.csv", step=0), "empty", *GATE)) == (2, 3)


def test_model_names_the_model_to_test_on_each_table(batch, curves, cohort, audits):
    cohort(200).to_csv("ward.csv", index=False)
    model = curves("m.csv", feature="age")
    assert batch("ward.csv", "--target", "died", "--model", model) == 0
    assert [m["imported"] for m in audits()["ward"]["models"]] == [True]
    assert batch(curves("a.csv"), "--model", model) == 2


def test_a_mistyped_column_to_split_by_leaves_the_index_alone(batch, curves, cohort, capsys):
    cohort(400, site=["A", "B"] * 200).to_csv("t.csv", index=False)
    command = [curves("m.csv", feature="age"), "--data", "t.csv", "--target", "died", "--by"]
    assert batch(*command, "site") == 0
    before = index()
    assert (batch(*command, "stie", *GATE), index()) == (2, before)
    assert "Did you mean 'site'" in capsys.readouterr().err


def test_an_index_never_vouches_for_an_audit_that_is_being_redone(batch, curves, monkeypatch):
    assert batch(curves("a.csv", step=0), curves("b.csv", step=0), *GATE) == 0
    examine, seen = pipeline.examine, []
    monkeypatch.setattr(pipeline, "examine", lambda *a, **k: seen.append(index()) or examine(*a))
    assert batch("a.csv", curves("b.csv"), *GATE) == 1
    assert "The gate is not passed" in seen[0]
    assert ("a/report.html" in seen[0], "b/report.html" in seen[0]) == (True, False)


def test_a_second_batch_in_one_folder_is_refused(batch, curves, capsys):
    with output.locked(Path("out/.batch.lock")):
        assert batch(curves("a.csv")) == 2
    assert "Another gam-audit is at work" in capsys.readouterr().err


@pytest.mark.parametrize("fresh", [False, True], ids=["same folder", "new folder"])
def test_an_added_namesake_neither_voids_nor_inherits_what_was_accepted(batch, curves, fresh):
    curves("models/north/m.csv")
    assert batch("models", *GATE) == 1
    shutil.copy("out/findings.csv", "accepted.csv")
    curves("models/east/m.csv")
    if fresh:
        shutil.rmtree("out")
    assert batch("models", *ACCEPTING) == 1
    assert verdicts() == {"models/east/m.csv": "fails", "models/north/m.csv": "accepted"}
    assert set(findings()["audit"]) == {"east-m", "north-m" if fresh else "m"}
    assert batch.steps.count("_examine") == 1 + fresh


def test_a_name_alone_holds_until_it_could_mean_two_audits(batch, curves, capsys):
    north, east = curves("north/m.csv"), curves("east/m.csv")
    batch(north, east)
    rows = findings().query("audit == 'north-m'")[["audit", "id"]]
    for name, files, code in (("north-m", [north], 0), ("m", [north, east], 1)):
        rows.assign(audit=name).to_csv("accepted.csv", index=False)
        shutil.rmtree("out")
        assert batch(*files, *ACCEPTING) == code
    assert set(verdicts().values()) == {"fails"}
    assert "decided for 'm', which is no one audit" in capsys.readouterr().out


def test_the_next_version_of_a_model_takes_over_its_name_and_the_last_audit_is_kept(batch, curves):
    batch(curves("v1/m.csv"))
    shutil.copy("out/findings.csv", "accepted.csv")
    assert batch(curves("v2/m.csv", step=1.49), *ACCEPTING) == 0
    assert len(list(Path("out/m").glob("earlier/*/audit.json"))) == 1


def test_the_gate_lets_pass_only_what_was_accepted(batch, curves):
    gate = [curves("a.csv"), curves("b.csv"), "--fail-on", "low"]
    assert batch(*gate) == 1
    rows = findings()

    def accepting(frame):
        frame.rename(columns=str.upper).to_csv("accepted.csv", index=False, sep=";")
        return batch(*gate, "--accept", "accepted.csv")

    assert accepting(rows[rows["audit"] == "a"]) == 1
    assert findings().groupby("audit")["gate"].first().tolist() == ["accepted", "fails"]
    assert accepting(rows[rows["audit"] == "a"][["id", "title"]]) == 0
    assert accepting(rows) == 0
    assert accepting(rows.assign(severity="Low")) == 1
    assert accepting(rows[["title", "kind"]]) == 2
    assert batch(*gate, "--accept", "out/findings.csv") == 2


@pytest.mark.parametrize("form", ["zip", "tar"])
def test_an_archive_that_holds_a_model_keeps_the_gate_from_passing(batch, curves, form, capsys):
    curves("models/clean.csv", step=0)
    Path("packed").mkdir()
    Path("packed/README.md").write_text("# Models")
    shutil.make_archive("models/old", form, "packed")
    assert batch("models", *GATE) == 0
    curves("packed/step.csv")
    shutil.make_archive("models/old", form, "packed")
    assert batch("models", *GATE) == 3
    assert "It is an archive" in capsys.readouterr().out


BY_SITE = ("t.csv", "--target", "died", "--by", "site", "--rows-are-people")


def test_rows_of_no_site_or_a_rare_one_get_an_audit_of_their_own(batch, cohort, audits):
    cohort(200, site=["A"] * 100 + [None] * 98 + ["SECRET"] * 2).to_csv("t.csv", index=False)
    assert batch(*BY_SITE) == 0
    assert audits().keys() == {"t-A", "t-blank-or-rare"}
    assert audits()["t-blank-or-rare"]["cohort"]["rows"] == pytest.approx(100, abs=10)
    assert not any(b"SECRET" in path.read_bytes() for path in Path("out").rglob("*.*"))


def test_if_they_are_too_few_for_one_no_gate_is_passed(batch, cohort):
    cohort(110, site=["A"] * 100 + [None] * 10).to_csv("t.csv", index=False)
    assert batch(*BY_SITE) == 0
    assert batch(*BY_SITE, "--fail-on", "high") == 3
    assert "are in no audit" in index()
