import shlex
from pathlib import Path

import numpy as np
import pandas as pd

from gam_audit.cli.main import main
from gam_audit.components.record import Record


def places(run):
    return {(f.features[0], f.kind): f.id for f in Record.load(Path(run)).findings}


def test_repaired_findings_are_gone_and_the_others_stay(real_data, tmp_path, monkeypatch, capsys):
    """The cohort has a leak and filled-in values of its own; the step at 70 is planted."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gam_audit.models.ebm.PAIRS", 0)
    rows = pd.read_csv(real_data / "rhc.csv")[["age", "aps1", "alb1", "wtkilo1", "death", "dth30"]]
    thinned = (rows.age >= 70) & (rows.dth30 == "No")
    rows[~thinned | (np.random.default_rng(0).random(len(rows)) < 0.25)].to_csv(
        "rhc.csv", index=False
    )
    assert main(["run", "rhc.csv", "--target", "dth30"]) == 0
    chosen = [("death", "leakage"), ("alb1", "spike"), ("age", "jump")]
    assert (
        main(["repair", "audit", "--apply", "--findings", *map(places("audit").get, chosen)]) == 0
    )
    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0
    after = places("repaired/audit")
    assert not after.keys() & chosen and ("wtkilo1", "spike") in after
