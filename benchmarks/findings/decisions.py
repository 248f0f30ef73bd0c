"""How often a decision outlives a refit of a real table.

Every finding of a default audit is accepted. The table is then audited with three other seeds, and
three times on a random 80% of its rows. Of the later findings that a decision is tied to, the share
that stays closed is counted, and so are the reasons for the rest. Findings that only the later
audit lists are counted apart, since nobody has seen them.
"""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path

import pandas as pd

import gam_audit
from gam_audit.data import demo
from gam_audit.decisions.apply import applied, made

REFITS = 3


def tables() -> dict[str, tuple[pd.DataFrame, dict[str, object]]]:
    folder = Path(os.environ["GAM_AUDIT_DATA"])
    leaks = "dthdte,t3d30,death,lstctdte,dschdte"
    return {
        "support2": (pd.read_csv(demo.DATA), {"target": "hospdead", "dictionary": demo.DICTIONARY}),
        "rhc": (pd.read_csv(folder / "rhc.csv"), {"target": "dth30", "exclude": leaks}),
        "pima": (pd.read_csv(folder / "pima.csv"), {"target": "Outcome"}),
        "gusto": (pd.read_csv(folder / "gusto.csv.gz"), {"target": "day30"}),
    }


def main() -> None:
    totals: dict[float, Counter[str]] = {1.0: Counter(), 0.8: Counter()}
    for name, (frame, options) in tables().items():
        first = gam_audit.audit(frame, **options).record
        decisions = [made(first, one, "accepted", "A trial.", "Nobody") for one in first.findings]
        for share, total in totals.items():
            fates: Counter[str] = Counter()
            for seed in range(1, REFITS + 1):
                rows = frame.sample(frac=share, random_state=seed)
                later = applied(gam_audit.audit(rows, seed=seed, **options).record, decisions)
                for finding in later.findings:
                    decision = later.decision_on(finding)
                    fates[(decision.lapsed or "holds") if decision else "new"] += 1
            print(f"{name}, {len(decisions)} decisions, {share:.0%} of rows: {dict(fates)}")
            total.update(fates)
    for share, total in totals.items():
        tied = total.total() - total["new"]
        print(f"{share:.0%} of rows: {total['holds']} of {tied} hold; {total['new']} new findings")


if __name__ == "__main__":
    main()
