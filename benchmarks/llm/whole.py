"""What a small or weak LLM does to an audit of planted anomalies, and what it costs.

Usage: python -m benchmarks llm.whole MODEL [--llm-url URL] [--every N]

One in N features of the first reported cohort of llm.prompts goes through the whole of the LLM's
part: expectations, readings, investigations and the summary. No reply comes from the cache. CPU
time includes the embedded model's process.

SmolLM2-1.7B-Instruct was converted as in tests/analyst/transport/test_local.py, and then to Q4_0 by
llama-quantize. Its run with `--every 3` was stopped after 13 minutes on one thread and four curves,
under a grammar that allowed six claims to a curve; it repeated one claim six times on two of them.
Its run with `--every 20` went to the end.
"""

from __future__ import annotations

import argparse
import os
import tempfile
from dataclasses import replace

from benchmarks.findings.planted import head, row
from benchmarks.llm.cases import HALVES
from benchmarks.llm.plants import Design
from benchmarks.llm.prompts import Alarm, audit
from gam_audit.analyst.analyse import analyse
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.finding import SEVERITIES, Finding, at_least
from gam_audit.components.record import Record


def counts(design: Design, record: Record) -> dict[str, int]:
    plants = {feature.name: feature.plant for feature in design.features}

    def hits(finding: Finding) -> bool:
        alarm = Alarm(record.component(finding.component), finding.kind, finding.regions, "unknown")
        return alarm.hits(plants[alarm.component.features[0]])

    counted = at_least(record.findings, "low")
    true, false = [f for f in counted if hits(f)], [f for f in counted if not hits(f)]
    causes = {(name, plant.cause) for name, plant in plants.items() if plant}
    return {
        **{f"True findings at a gate of {s}": len(at_least(true, s)) for s in SEVERITIES},
        "True findings with the right cause": sum((f.features[0], f.cause) in causes for f in true),
        "False findings, supported": sum(f.status == "supported" for f in false),
        "False findings, unverified": sum(f.status == "unverified" for f in false),
        "Claims refuted": sum(f.status == "refuted" for f in record.findings),
    }


def main(settings: LlmSettings, every: int) -> None:
    design = HALVES["reported"][0]
    record, rows = audit(design, 0)
    chosen = design.features[::-every]
    curves = tuple(c for c in record.components if c.features[0] in {f.name for f in chosen})
    findings = tuple(f for c in curves for f in record.findings_of(c))
    record = replace(record, components=curves, findings=findings)
    start = os.times()
    read = analyse(record, settings, lambda model: rows.table(model.id))
    *cpu, wall = (now - then for now, then in zip(os.times(), start, strict=True))
    head(f"{sum(bool(f.plant) for f in chosen)} of {len(chosen)} planted", "No LLM", "With it")
    for name, after in counts(design, read).items():
        row(name, str(counts(design, record)[name]), str(after))
    print(read.analysis, f"{len(read.unexamined)} not examined", sep="\n")
    print(f"{sum(cpu):.0f} s of CPU, {wall:.0f} s by the clock")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llm")
    parser.add_argument("--llm-url")
    parser.add_argument("--every", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["GAM_AUDIT_CACHE"] = cache
        main(LlmSettings(llm=args.llm, llm_url=args.llm_url), args.every)
