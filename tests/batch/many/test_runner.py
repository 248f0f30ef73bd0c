import threading
from pathlib import Path

import pandas as pd
import pytest

from benchmarks.llm_server import Response, Server, nothing_surprising
from gam_audit import pipeline


def findings():
    return pd.read_csv("out/findings.csv", keep_default_na=False)


def test_only_what_changed_is_done_again(batch, curves):
    files = [curves("a.csv"), curves("b.csv")]
    assert batch(*files) == 0
    first = Path("out/findings.csv").read_bytes()
    curves("a.csv")
    assert (batch(*files), batch.steps) == (0, [])
    assert Path("out/findings.csv").read_bytes() == first
    curves("b.csv", step=0)
    assert (batch(*files), batch.steps) == (0, ["_examine", "publish"])
    assert set(findings()["audit"]) == {"a"}
    batch(*files, "--about", "Adults.")
    assert batch.steps.count("_examine") == 2


def test_a_changed_dictionary_is_a_changed_input(batch, curves):
    for unit in ("mg/dL", "mmol/L"):
        Path("d.csv").write_text(f"name,unit\nurea,{unit}\n")
        batch(curves("a.csv"), "--dictionary", "d.csv")
        assert unit in Path("out/a/report.html").read_text()


@pytest.mark.parametrize(
    ("lost", "steps"),
    [
        ("report.html", ["publish"]),
        ("audit.json", ["_examine", "publish"]),
        (".receipt.json", ["_examine", "publish"]),
    ],
)
def test_what_was_deleted_is_made_again(batch, curves, lost, steps):
    batch(curves("a.csv"))
    Path("out/a", lost).unlink()
    assert (batch("a.csv"), batch.steps) == (0, steps)


def test_a_model_that_broke_is_listed_and_its_old_audit_is_not_counted(batch, curves):
    batch(curves("a.csv"), curves("b.csv"))
    Path("b.csv").write_text("{")
    assert batch("a.csv", "b.csv", "absent.json") == 3
    assert set(findings()["audit"]) == {"a"}
    assert "b/report.html" not in Path("out/index.html").read_text()


def test_an_unforeseen_error_is_listed_without_its_words(batch, curves, monkeypatch):
    monkeypatch.setattr(pipeline, "examine", lambda *_: float("Jo Smith"))
    assert batch(curves("a.csv")) == 3
    page = Path("out/index.html").read_text()
    assert "ValueError" in page
    assert "Smith" not in page
    assert findings().empty


def test_other_peoples_files_are_never_clobbered(batch, curves):
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert batch(curves("a.csv")) == 2
    assert Path("out/index.html").read_text() == "mine"


def test_a_batch_inside_its_own_source_folder_does_not_audit_itself(batch, curves):
    curves("a.csv")
    assert (batch("."), batch("."), batch.steps) == (0, 0, [])


def test_the_csv_holds_every_finding_of_every_audit_once(batch, curves, audits, monkeypatch):
    monkeypatch.setattr("gam_audit.batch.index._AUDITS_PER_CHUNK", 2)
    batch(*(curves(f"{name}.csv", feature="=1+1") for name in "abc"))
    expected = [(name, f["id"]) for name, a in sorted(audits().items()) for f in a["findings"]]
    assert list(zip(findings()["audit"], findings()["id"], strict=True)) == expected != []
    assert set(findings()["features"]) == {"'=1+1"}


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


def test_audits_share_the_llms_concurrency_and_cache(batch, curves):
    together = threading.Barrier(3, timeout=20)

    def script(call):
        if not call.summary:
            together.wait()
        return nothing_surprising(call)

    files = [curves(f"{i}.csv", feature=f"lab{i % 6}") for i in range(8)]
    with Server(script) as server:
        assert batch(*files, "--llm", "m", "--llm-url", server.url, "--llm-concurrency", "3") == 0
    assert (server.peak, sum(not call.summary for call in server.calls)) == (3, 6)


def test_a_budget_covers_the_batch_and_a_rerun_asks_for_the_rest_with_no_new_fit(batch, curves):
    files = [curves(f"{i}.csv", feature=f"lab{i}") for i in range(4)]
    with Server() as server:
        command = [*files, "--llm", "m", "--llm-url", server.url]
        assert batch(*command, "--llm-budget", "12000") == 3
        assert 0 < len(server.calls) * 1050 <= 12_000
        assert batch(*command) == 0
        assert (len(server.calls), set(batch.steps)) == (8, {"publish"})
        assert (batch(*command, "--llm-rate", "60"), batch.steps) == (0, [])


def test_a_bad_key_costs_one_call_one_line_and_no_audit(batch, curves, audits, capsys):
    files = [curves(f"{i}.csv", feature=f"lab{i}") for i in range(4)]
    with Server(lambda call: Response({}, 401)) as server:
        assert batch(*files, "--llm", "m", "--llm-url", server.url, "--llm-concurrency", "1") == 3
    assert (len(server.calls), len(audits())) == (1, 4)
    assert capsys.readouterr().out.count("wants a key") == 1


def test_the_index_ranks_shows_what_recurs_and_links_to_it(batch, curves, browser, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    Path("bad.json").write_text("{")
    files = [curves("clean.csv", 0), curves("é #1.csv", 1, name), curves("worst.csv", 3, name)]
    assert batch(*files, "bad.json") == 3
    page = browser.new_page(viewport={"width": 390, "height": 800})
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto((tmp_path / "out/index.html").as_uri())
    assert page.locator("#ranking td.name").all_inner_texts() == ["worst", "é-1", "clean"]
    assert page.locator("#recurrences .name").all_inner_texts() == [name]
    assert "bad.json" in page.inner_text("#failures")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.click("#recurrences summary")
    page.click("#recurrences a >> text=é-1")
    page.wait_for_selector(".finding:target")
    assert not complaints
    page.close()
