"""How well does an LLM find and explain planted anomalies, from the bare curve and in our pipeline?

python -m benchmarks llm.prompts --llm MODEL [--llm-url URL]
python -m benchmarks llm.prompts --export FOLDER     # then answer each requests.jsonl
python -m benchmarks llm.prompts --results FOLDER    # with a results.jsonl beside each

The answers behind the published figures are in benchmarks/llm/answers.

Claude gave them in a new context that held all the requests and nothing else, the bare arm first,
where an audit sends each alone. To improve templates of your own, add --prompts DIR --half tuning.

The cohorts are those of `cases`, at 15,000 rows. The bare curve has names, units and values, but no
counts, intervals or tests. An alarm is a finding that counts. It is right if it has a fitting kind
and touches the planted place, and causes are scored over the anomalies found. A wrong direction is
scored as confounding, though nothing in its prompt rules out selection. The anomalies are large,
and the cases and the prompts have the same authors: real tables are harder.
"""

from __future__ import annotations

import argparse
import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.llm.cases import HALVES
from benchmarks.llm.plants import Design, Plant
from benchmarks.llm.saved import Saved
from gam_audit import pipeline
from gam_audit.analyst import chat, exchange
from gam_audit.analyst.client import Client
from gam_audit.analyst.merge import merge
from gam_audit.analyst.place import locate
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.replies import ComponentReply
from gam_audit.analyst.rows import Rows
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Cause, Kind
from gam_audit.components.record import Record
from gam_audit.data.prepare import prepare
from gam_audit.settings import Settings

ROWS = 15_000
ARMS = ("bare", "full")
BARE = Path(__file__).with_name("bare")

Audits = Sequence[tuple[Design, Record, Rows]]
Replies = dict[str, ComponentReply | str]


@dataclass(frozen=True, slots=True)
class Alarm:
    """Something that a reader would be asked to look at."""

    component: Component
    kind: Kind
    regions: tuple[Region, ...]
    cause: Cause

    def hits(self, plant: Plant | None) -> bool:
        if plant is None or self.kind not in plant.kinds:
            return False
        axis = self.component.axes[0]
        return plant.where is None or any(
            (axis.cells(region) & axis.cells(plant.where)).any() for region in self.regions
        )


def audit(design: Design, seed: int, rows: int = ROWS) -> tuple[Record, Rows]:
    """The cohort's main effects, from the real pipeline, and the way back to its rows."""
    with tempfile.TemporaryDirectory() as folder:
        dictionary = Path(folder, "dictionary.csv")
        design.dictionary().to_csv(dictionary, index=False)
        settings = Settings(target="outcome", dictionary=dictionary, about=design.about)
        frame = design.simulate(rows, seed)
        record, table = pipeline.examine(settings, frame), prepare(frame, settings)
    curves = tuple(c for c in record.components if len(c.axes) == 1)
    findings = tuple(f for c in curves for f in record.findings_of(c))
    record = replace(record, components=curves, findings=findings)
    return record, Rows(record, lambda _: table)


def case_id(design: Design, component: Component) -> str:
    """An id that gives nothing away."""
    return hashlib.sha256(f"{design.name}/{component.id}".encode()).hexdigest()[:10]


def requests(audits: Audits, arm: str, templates: Path | None) -> list[Request]:
    """The bare arm shows names, units and the curve: no counts, intervals, data or tests."""
    prompts, asked = Prompts(BARE if arm == "bare" else templates), []
    for design, record, _ in audits:
        for component in record.components:
            if arm == "bare":
                bare = replace(component, count=None, lower=None, upper=None, strata=None, notes=())
                request = prompts.component(replace(record, findings=()), bare)
            else:
                request = prompts.component(record, component)
            asked.append(replace(request, id=case_id(design, component)))
    return sorted(asked, key=lambda request: request.id)


def ask(asked: Sequence[Request], settings: LlmSettings) -> Replies:
    with Client(settings) as client:
        futures = {request.id: client.ask(request) for request in asked}
        return {id: _usable(future.result()) for id, future in futures.items()}


def read(asked: Sequence[Request], path: Path) -> Replies:
    saved = Saved(path)
    if changed := sum(map(saved.reworded, asked)):
        print(f"{path}: {changed} answers were given to a prompt that has since changed")
    return {r.id: _usable(answer) for r in asked if (answer := saved.answer(r))}


def _usable(answer: chat.CallResult) -> ComponentReply | str:
    return answer.reply if isinstance(answer.reply, ComponentReply) else str(answer.reply)


def alarms(
    design: Design, record: Record, rows: Rows, arm: str, replies: Replies
) -> Iterator[Alarm]:
    """The bare arm's claims as they are; otherwise the findings that count."""
    own = {c.id: replies.get(case_id(design, c), "No answer.") for c in record.components}
    if arm == "bare":
        for id, reply in own.items():
            component = record.component(id)
            for claim in [] if isinstance(reply, str) else reply.findings:
                if not claim.expected:
                    region = locate(claim, component).region
                    yield Alarm(component, claim.kind, (region,), claim.cause)
        return
    for finding in merge(record, own, rows).findings:
        standing = ("supported",) if arm == "supported" else ("supported", "unverified")
        if finding.status in standing and not finding.excused:
            component = record.component(finding.component)
            yield Alarm(component, finding.kind, finding.regions, finding.cause)


def score(audits: Audits, arm: str, replies: Replies, *, verbose: bool = False) -> str:
    """Precision over alarms, recall over plants, and the right cause over the plants found."""
    raised = true = planted = found = explained = 0
    for design, record, rows in audits:
        everything = list(alarms(design, record, rows, arm, replies))
        for feature in design.features:
            own = [alarm for alarm in everything if alarm.component.features == (feature.name,)]
            hits = [alarm for alarm in own if alarm.hits(feature.plant)]
            right = bool(hits and feature.plant and hits[0].cause == feature.plant.cause)
            raised, true = raised + len(own), true + len(hits)
            planted, found = planted + bool(feature.plant), found + bool(hits)
            explained += right
            if verbose and (len(hits) < len(own) or (feature.plant and not right)):
                truth = feature.plant.cause if feature.plant else "innocent"
                said = [(a.kind, a.cause) for a in own]
                print(f"{arm if replies else 'tests'}: {feature.name} ({truth}): {said}")
    shares = ((true, raised), (found, planted), (explained, found))
    return " | ".join(f"{k / n:.0%} ({k}/{n})" if n else "–" for k, n in shares)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("--llm", help="ask this model")
    way.add_argument("--export", type=Path, help="write OpenAI Batch requests under this folder")
    way.add_argument("--results", type=Path, help="score the results under this folder")
    parser.add_argument("--llm-url")
    parser.add_argument("--batch-model", default="MODEL", help="the model named in the requests")
    parser.add_argument("--prompts", type=Path, help="your own templates, for the full arm")
    parser.add_argument("--half", choices=HALVES, default="reported")
    parser.add_argument("--mistakes", action="store_true", help="list each miss and false alarm")
    options = parser.parse_args()

    audits = [(design, *audit(design, seed)) for seed, design in enumerate(HALVES[options.half])]
    replies: dict[str, Replies] = {}
    for arm in ARMS:
        asked, name = requests(audits, arm, options.prompts), f"{options.half}-{arm}"
        if options.export:
            path = options.export / name / "requests.jsonl"
            exchange.write_requests(asked, options.batch_model, path)
            print(f"{len(asked)} requests in {path}")
            continue
        if options.results:
            replies[arm] = read(asked, options.results / name / "results.jsonl")
        else:
            replies[arm] = ask(asked, LlmSettings(llm=options.llm, llm_url=options.llm_url))
        answered = sum(isinstance(reply, ComponentReply) for reply in replies[arm].values())
        print(f"{name}: {answered} of {len(asked)} components answered")
    if options.export:
        return
    rows = [
        ("Tests alone, no LLM", "full", {}),
        ("LLM on the bare curve, unchecked", "bare", replies["bare"]),
        ("Full pipeline: supported and unverified", "full", replies["full"]),
        ("Full pipeline: supported only", "supported", replies["full"]),
    ]
    lines = [
        f"| {title} | {score(audits, arm, given, verbose=options.mistakes)} |"
        for title, arm, given in rows
    ]
    print("\n| Arm | Precision | Recall | Right cause |\n|---|---|---|---|", *lines, sep="\n")


if __name__ == "__main__":
    main()
