"""Write the samples in reports/review: a blinded packet, and a simulated study's report."""

from __future__ import annotations

import argparse
import shutil
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.review import simulation
from gam_audit.review import packet, phases, report, terminal
from gam_audit.review.settings import StudySettings
from gam_audit.review.store import Store

SETTINGS = StudySettings(
    reviewers=("A", "B", "C", "D"), max_charts=8, max_ratings=16, decoys=2, simulated=True
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="A run folder, as from `gam-audit demo`.")
    parser.add_argument("--out", type=Path, default=Path("reports/review"))
    args = parser.parse_args()
    panel = simulation.Panel(np.random.default_rng(0))
    with tempfile.TemporaryDirectory() as scratch:
        study = Path(scratch, "study")
        phases.create(phases.load_audits([args.run]), SETTINGS, study)
        with Store.open(study) as store:
            simulation.write(store, panel)
            phases.close(store)
            files = packet.write(store, study / "packet", ["A"])
            simulation.grade(store, panel)
            simulation.finish(store, panel)
            print(terminal.results(report.write(store, study / "report") or []))
        args.out.mkdir(parents=True, exist_ok=True)
        # The packet's page names its sheet, so both keep their names.
        for file in files:
            shutil.copy(file, args.out)
        shutil.copy(study / "report" / report.PAGE, args.out / "simulated-study.html")
        shutil.copy(study / "report" / "estimates.csv", args.out / "simulated-estimates.csv")


if __name__ == "__main__":
    main()
