import re
import socket

import pandas as pd
import pytest

from benchmarks.review.simulation import serving
from gam_audit.cli.main import main
from tests.report import samples


@pytest.fixture
def review(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "audit.json").write_bytes(samples.analysed().to_json())

    def run(line):
        code = main(["review", *line.split()])
        return code, "".join(capsys.readouterr())

    return run


def test_create_prints_a_link_for_each_reviewer_and_never_overwrites(review, tmp_path):
    code, said = review("create run --reviewers A,B,C --out study")
    assert (code, len(set(re.findall(r"http://127.0.0.1:8765/r/\w{32}", said)))) == (0, 3)
    before = (tmp_path / "study" / "study.db").read_bytes()
    for folder in ("study", "run", "run/audit.json"):
        code, said = review(f"create run --reviewers D --out {folder}")
        assert code == 2 and "never overwrites" in said
    assert (tmp_path / "study" / "study.db").read_bytes() == before


def test_a_study_stands_without_its_audit(review, tmp_path):
    review("create run --reviewers A,B --quick --url https://review.example/ --out study")
    (tmp_path / "run" / "audit.json").unlink()
    assert re.search(
        r"A +https://review.example/r/\w+\nB +\(revoked\)", review("links study --revoke b")[1]
    )
    assert re.search(r"B +0 of 2 +link revoked", review("status study")[1])
    assert "only progress" in review("report study")[1]
    assert review("unblind study")[0] == 2
    assert review("unblind study --force")[0] == 0
    assert re.search(r"LLM +1.00", review("report study")[1])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("create run --out study", "Name the reviewers"),
        ("create run --reviewers A,a --out study", "same name"),
        ("create run run/audit.json --reviewers A --out study", "named twice"),
        ("create run --reviewers A --charts 0 --out study", "charts"),
        ("create run --reviewers A --quick --components age --out study", "nothing to grade"),
        ("create nowhere --reviewers A --out study", "Cannot read an audit"),
        ("status run", "not a study"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing_behind(review, tmp_path, line, message):
    code, said = review(line)
    assert (code, said.count("\n")) == (2, 1) and message in said
    assert not (tmp_path / "study").exists()


def test_a_study_report_never_replaces_an_audit(review, tmp_path):
    review("create run --reviewers A --out study")
    assert review("report study --out run")[0] == 2
    assert [file.name for file in (tmp_path / "run").iterdir()] == ["audit.json"]


def test_links_name_the_port_that_is_served(review, tmp_path):
    review("create run --reviewers A --out study")
    with serving(tmp_path / "study") as (_, port):
        assert f"http://127.0.0.1:{port}/r/" in review("links study")[1]


def test_import_says_how_many_anomalies_it_read(review, tmp_path):
    review("create run --reviewers A --out study")
    review("packet study --out packets")
    [sheet] = (tmp_path / "packets").glob("*.csv")
    answers = {"region 1": ["whole chart", "", ""], "text": ["Too steep", "normal", "None"]}
    pd.read_csv(sheet).assign(**answers).to_csv(sheet, index=False)
    assert "Anomalies read: 1, of which 1 with no region" in review(f"import study {sheet}")[1]


def test_a_damaged_store_is_named(review, tmp_path):
    (tmp_path / "run" / "study.db").write_text("Not a database. " * 100)
    assert "study.db: file is not a database" in review("status run")[1]


def test_a_port_in_use_is_named(review):
    review("create run --reviewers A --out study")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, said = review(f"serve study --port {taken.getsockname()[1]}")
    assert code == 2 and "--port" in said
