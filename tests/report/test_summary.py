"""The committee's summary: two printed pages at most, and never a certificate."""

import shutil
import subprocess
from dataclasses import replace
from unicodedata import normalize

import pytest
from bs4 import BeautifulSoup

from gam_audit.components.comparison import Alerts, Comparison, Served
from gam_audit.components.decision import Decision
from gam_audit.components.finding import Size
from gam_audit.components.record import Cohort, Provenance
from gam_audit.data.column import Column, SetAside
from gam_audit.decisions.apply import applied, made
from gam_audit.report import html, summary
from tests.report.samples import OUTCOME, component, finding, levels, record, saying

LONG = "Mean arterial pressure on the morning of the third day " * 12


def words(audit):
    page = BeautifulSoup(summary.render(audit), "html.parser").main
    return " ".join(page.get_text(" ").split())


def scored(*groups):
    return replace(
        record().models[0],
        imported=True,
        metrics={"auroc": 0.84, "rows": 5000, "observed": 0.26, "predicted": 0.25},
        intervals={"auroc": (0.82, 0.86), "observed": (0.248, 0.272)},
        comparisons=(Comparison(Column("site"), "auroc", groups),) if groups else (),
    )


def crowded(closed, sites=30):
    """Everything at its limit, and every text far too long."""
    part = component(levels(LONG, *(f"{n} {LONG}" for n in range(20))))
    findings = [
        finding(part, f"{n} {LONG}", status="unverified", statement=LONG) for n in range(60)
    ]
    groups = [Served(f"{n} {LONG}", 120_000, 0.2, 0.4, Size(2, 1.5, 2.5)) for n in range(sites)]
    model = replace(scored(*groups), title=LONG, recalibrated=True)
    model = replace(model, metrics=model.metrics | {"fidelity": 0.5, "auroc": 0.99})
    everyone = Served("All", 900, alerts=Alerts(0.35, 0.8, 0.6, 0.1))
    alerting = Comparison(None, "auroc", (everyone,)), *model.comparisons
    model = replace(model, threshold=0.3, comparisons=alerting)
    verdicts = ["accepted"] * closed + ["to fix"] * 40
    digests = dict.fromkeys(("data", "model", "dictionary", "subset"), "ab" * 32)
    audit = replace(
        saying(LONG),
        cohort=Cohort(
            LONG, LONG, 900, 900, OUTCOME, 0.26, (SetAside("a", "b"),), warnings=(LONG,) * 5
        ),
        models=(model, *(replace(model, id=str(n)) for n in range(4))),
        components=(part,),
        findings=tuple(findings),
        control=replace(record().control, components=0),
        provenance=Provenance("2027-01-02", inputs=digests),
    )
    rows = (Decision(v, f.id, LONG, LONG, LONG) for v, f in zip(verdicts, findings, strict=False))
    return applied(audit, list(rows))


@pytest.mark.parametrize(("closed", "sites"), [(0, 30), (20, 30), (20, 3)])
def test_any_audit_prints_on_two_pages_that_count_what_they_leave_out(browser, closed, sites):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH")
    page = browser.new_page()
    page.set_content(summary.render(crowded(closed, sites)))
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper)
        read = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
        sheets = normalize("NFKC", read.stdout.decode()).lower().split("\f")[:-1]
        assert len(sheets) == 2
        assert all("not a certificate of safety" in sheet for sheet in sheets)
        assert f"open findings: {60 - closed}" in sheets[0]
        assert "more open findings in the full report" in sheets[1] and "ab" * 32 in sheets[1]
    page.close()


def test_with_nothing_open_it_still_vouches_for_nothing():
    plain = record(models=(scored(),))
    closed = applied(plain, [made(plain, f, "accepted", "Known.", "Ana") for f in plain.findings])
    for audit in (replace(plain, findings=()), closed):
        assert "does not show that the model is sound" in words(audit)
        assert "were not compared one by one" in words(audit)
    assert "Title second · 412 patients (8.2%) Ana" in words(closed)


def test_a_decision_does_not_make_a_model_fit():
    plain = record(models=(scored(),))
    wrong = replace(plain.findings[0].by_tests, cause="model error")
    plain = replace(plain, findings=(replace(plain.findings[0], by_tests=wrong, p=1e-9),))
    closed = applied(plain, [made(plain, plain.findings[0], "accepted", "Known.", "Ana")])
    assert "It does not fit these patients" in words(closed)


def test_each_group_has_its_interval_and_the_worst_is_never_the_one_left_out():
    fine = [Served(f"S{n}", 400, 0.2, 0.2, Size(1, 0.8, 1.2)) for n in range(15)]
    groups = *fine, Served("Tiny", 6, 0.2), Served("East", 300, 0.2, 0.4, Size(2, 1.5, 2.5))
    said = words(record(models=(scored(*groups),)))
    assert "All patients 5,000 25.0% 26.0% (24.8% to 27.2%) No clear gap" in said
    assert "site: East 300 20.0% 40.0% (30.0% to 50.0%) Predicts too low" in said
    assert "1 group could not be judged" in said


def test_under_a_leak_it_gives_no_figure_of_fit_even_if_the_leak_is_accepted():
    plain = record(models=(scored(),))
    plain = replace(plain, findings=(replace(plain.findings[0], kind="leakage", p=1e-9),))
    said = words(applied(plain, [made(plain, plain.findings[0], "accepted", "Later.", "Ana")]))
    assert "cannot be judged" in said and "closed by a decision: 1 high" in said
    assert "No clear gap" not in said and "times in 100" not in said


def test_a_threshold_is_told_in_alerts_misses_and_false_alarms():
    everyone = Served("All", 5000, alerts=Alerts(0.35, 0.8, 0.6, 0.1))
    sites = scored(Served("East", 900, alerts=Alerts(0.1, 0.12, 0.6, 0)), everyone).comparisons
    model = replace(scored(), comparisons=(Comparison(None, "auroc", (everyone,)), *sites))
    model = replace(model, threshold=0.3)
    said = words(record(models=(model,)))
    assert all(
        part in said for part in ("flags 35%", "misses 20%", "88%, in site: East", "40% are false")
    )


def test_without_rows_it_says_that_fit_is_unknown():
    bare = replace(record().models[0], metrics={}, calibration=(), imported=True)
    said = words(record(cohort=Cohort("model.json"), models=(bare,)))
    assert "Not known" in said and "No patients’ data were given" in said


def test_the_digest_of_the_curves_changes_with_any_of_them():
    plain = record()
    first, *others = plain.components
    edited = replace(plain, components=(first.mapped(lambda value: value + 0.001), *others))
    assert words(plain) == words(record()) != words(edited)


@pytest.mark.parametrize("draw", [summary.render, html.render])
def test_what_people_typed_stays_text(draw):
    text = '<i id="typed">x</i>'
    audit = saying(text)
    verdicts = zip(("accepted", "to fix", "fixed"), audit.findings, strict=False)
    rows = [Decision(verdict, one.id, text, text, text) for verdict, one in verdicts]
    audit = applied(audit, rows)
    audit = replace(audit, decisions=(*audit.decisions, Decision("fixed", "x", text, title=text)))
    page = BeautifulSoup(draw(audit), "html.parser")
    assert page.find(id="typed") is None and f"“{text}”" in page.get_text()
