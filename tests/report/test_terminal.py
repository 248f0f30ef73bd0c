from dataclasses import replace

from gam_audit.components.finding import Account, headlines
from gam_audit.report import terminal
from tests.report import samples

RECORD = samples.record()
AGE = RECORD.components[2]


def test_the_gravest_finding_is_listed_wherever_it_ranks():
    lows = [samples.finding(AGE, f"slight {n}", severity="low") for n in range(6)]
    grave = samples.finding(AGE, "grave", severity="high", ordinary=True)
    printed = terminal.summary(replace(RECORD, findings=(*lows, grave)))
    assert "7. high" in printed and "Also in the report: 2 more" in printed


def test_an_llm_brings_an_ordinary_pattern_forward_but_no_slight_misfit():
    read = {"ordinary": True, "by_tests": Account(""), "by_llm": Account("", expected=False)}
    pair, misfit = (samples.finding(AGE, k, kind=k, **read) for k in ("interaction", "misfit"))
    assert headlines([misfit, pair]) == [pair]
