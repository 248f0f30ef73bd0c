"""Who may silence a finding, and what a summary may say."""

from dataclasses import replace

import pytest

from gam_audit.analyst.prompts import Prompts
from gam_audit.analyst.summary import borne_out
from gam_audit.components.finding import Account, at_least
from gam_audit.report import html, terminal
from gam_audit.report.outline import Outline
from tests.analyst.audits import ASTHMA, answered, audit, claim, curve, found_by_tests

STEP = curve(lambda x: x / 200 + 0.8 * (x > 35), error=0.05)
JUMP = replace(found_by_tests(STEP, "jump", 0.8, at=35.0), title="A step at 35", p=1e-6)
RECORD = audit(STEP, curve([0.0, 0.1], ASTHMA), findings=[JUMP])


def test_a_finding_that_the_llm_expects_is_still_counted_and_still_trips_the_gate():
    record = answered(RECORD, claim("jump", "higher", 35, 35, expected=True))
    assert "1 finding (1 high)" in terminal.summary(record)
    assert "the language model expects it" in html.notebook(record)
    assert len(Outline.of(record).headlines) == len(at_least(record.findings, "high")) == 1


def test_an_llm_that_sees_nothing_wrong_does_not_replace_the_advice_of_the_tests():
    advised = replace(JUMP, by_tests=Account("A step.", check="Look it up.", repair="Bridge it."))
    said = claim("jump", "higher", 35, 35, expected=True, check="Nothing.", repair="None.")
    account = answered(audit(STEP, findings=[advised]), said).findings[0].account
    assert (account.check, account.repair) == ("Look it up.", "Bridge it.")


def test_a_claim_that_the_rows_do_not_confirm_trips_no_gate_but_the_lowest():
    rising = curve(lambda x: x / 20, error=0.05)
    record = answered(audit(rising), claim("leakage", "higher", 70))
    assert [(f.status, f.severity) for f in record.findings] == [("unverified", "low")]


def test_a_finding_that_the_rows_excuse_leaves_both_whatever_the_llm_says():
    innocent = replace(JUMP, by_tests=Account("It is rounding.", expected=True))
    record = answered(audit(STEP, findings=[innocent]), claim("jump", "higher", 35, 35))
    assert not Outline.of(record).open
    assert not at_least(record.findings, "low")


@pytest.mark.parametrize(
    ("tests", "llm"), [("model error", "real effect"), ("cap", "model error"), ("cap", "unknown")]
)
def test_the_tests_cause_stays_if_the_llm_has_none_or_either_blames_the_model(tests, llm):
    record = audit(STEP, findings=[replace(JUMP, by_tests=Account("As tested.", tests))])
    assert answered(record, claim("jump", "higher", 35, 35, cause=llm)).findings[0].cause == tests


@pytest.mark.parametrize(
    ("cause", "title"),
    [("cap", "99 looks like a cap"), ("unknown", "99 looks like a cap"), ("by design", "A pile")],
)
def test_a_title_names_a_tested_cause_only_while_the_llm_does_not_dispute_it(cause, title):
    pile = replace(
        found_by_tests(STEP, "spike", 0.8, at=99.0),
        title="99 looks like a cap",
        plain_title="A pile",
        by_tests=Account("As tested.", "cap", tested=True),
    )
    record = answered(audit(STEP, findings=[pile]), claim("spike", "higher", 99, 99, cause=cause))
    (read,) = at_least(record.findings, "high")
    assert (read.title, read.cause, read.as_tested) == (title, "cap", pile)
    assert ("Disputed cause" in html.notebook(record)) == (title == "A pile")


def test_a_summary_that_keeps_to_the_findings_is_kept_whole():
    said = "It predicts death in hospital. Blood urea steps at 35 [1], e.g. by care. Ask the ward."
    assert borne_out(said, RECORD, Prompts().summary(RECORD).user) == said


@pytest.mark.parametrize(
    "invented",
    [
        "Urea also leaks [2].",
        "Urea triples risk in 412 patients [1].",
        "Asthma looks protective [1].",
        "Asthma looks protective.",
        "The model is safe to use.",
        "Clinicians can rely on these predictions.",
        "There are no important findings.",
    ],
)
def test_a_sentence_that_goes_beyond_the_findings_is_left_out_and_counted(invented):
    kept = borne_out(f"Urea steps [1]. {invented}", RECORD, Prompts().summary(RECORD).user)
    assert kept.startswith("Urea steps [1]. (One sentence is left out")
