"""Write the sample summary in reports/, as a page and as Chromium prints it."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import gam_audit
from gam_audit.data import demo

OUT = Path("reports")
ABOUT = (
    "Seriously ill adults (Knaus et al., 1995). Data from hbiostat.org/data, courtesy of the "
    "Vanderbilt University Department of Biostatistics."
)
EXAMPLES = {
    ("missingness", "adlp"): ("to fix", "Blank when too ill to ask. Refit without it."),
    ("spike", "meanbp"): ("accepted", "A pressure of 0 is a recorded cardiac arrest."),
}


def main() -> None:
    audit = gam_audit.audit(**demo.OPTIONS | {"about": ABOUT}, across="sex")
    with tempfile.TemporaryDirectory() as scratch:
        for finding in audit.record.findings:
            if example := EXAMPLES.get((finding.kind, *finding.features[:1])):
                audit.decide(finding, *example, by="An example", file=Path(scratch, "ours.csv"))
    page = audit.summary().html
    (OUT / "summary.html").write_text(page, encoding="utf-8")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_content(page)
        tab.pdf(path=OUT / "summary.pdf", format="A4")


if __name__ == "__main__":
    main()
