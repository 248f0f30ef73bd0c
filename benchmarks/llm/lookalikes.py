"""Does investigating find the cause, where patterns look alike and only other columns differ?

python -m benchmarks llm.lookalikes --llm MODEL [--llm-url URL]
python -m benchmarks llm.lookalikes --folder FOLDER   # answer requests.jsonl, and repeat

The answers behind the published figures are in benchmarks/llm/answers/lookalikes.

There are 60 simulated tables of up to 6,000 rows. In 30, risk steps down at a round value, because
some care starts there or because sicker patients go elsewhere. In 30, a fifth of a column is 0, as
a code or truly. The first prompts cannot tell the causes apart, and the tests' own verdict is
withheld. Claude answered in a new context that held only the requests.

The effects are large, and each case has one cause that a probe can see. In an audit the tests run
most of these probes themselves, so this measures how the LLM uses them, not what it adds.
"""

from __future__ import annotations

import argparse
import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks.findings.planted import head, row, share_of
from benchmarks.llm.saved import Saved
from gam_audit import provenance
from gam_audit.analyst import chat, exchange, inquiry
from gam_audit.analyst.client import Client
from gam_audit.analyst.dictionary import margins
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.replies import InquiryReply
from gam_audit.analyst.rows import Rows
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.axis import Region
from gam_audit.components.finding import Cause, Finding
from gam_audit.components.model import Model
from gam_audit.components.record import Provenance, Record
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.settings import Settings

ROWS = 6000
# A column, its median and spread, and where risk steps down.
STEPS = (
    ("urea_mg_dl", 30, 10, 35),
    ("glucose_mg_dl", 160, 40, 180),
    ("heart_rate", 100, 20, 110),
    ("systolic_bp", 145, 25, 160),
    ("resp_rate", 26, 7, 30),
)
# A column in which 0 could be true or not, and the history without which it would be 0.
ZEROS = (
    ("pack_years", "ever_smoked"),
    ("alcohol_units_week", "drinks_alcohol"),
    ("opioid_mg_day", "on_analgesia"),
    ("drain_output_ml", "had_surgery"),
    ("coronary_calcium", "known_atheroma"),
)
CARE = ("icu_review", "senior_consult", "protocol_started")
CAUSES: tuple[Cause, ...] = (
    "treatment threshold",
    "selection",
    "missing-value code",
    "real effect",
)


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """One pattern, told without the tests' own view of its cause."""

    id: str
    cause: Cause
    record: Record
    table: Table


def cases() -> Iterator[Case]:
    for seed, (cause, scenario, variant) in enumerate(product(CAUSES, range(5), range(3))):
        rng = np.random.default_rng(seed)
        severity = rng.normal(size=ROWS)
        frame = pd.DataFrame(
            {
                "age": np.round(65 + 7 * severity + 9 * rng.normal(size=ROWS)),
                "frailty_index": np.round(30 + 6 * severity + 6 * rng.normal(size=ROWS)),
                "albumin_g_l": np.round(36 - 3 * severity + 4 * rng.normal(size=ROWS), 1),
                "hospital": rng.choice(list("ABCD"), ROWS),
                **{name: rng.random(ROWS) < 0.25 for name in (*CARE, *dict(ZEROS).values())},
            }
        )
        plant = _step if cause in CAUSES[:2] else _zero
        frame, finding = plant(frame, severity, cause, scenario, variant, rng)
        settings = Settings(target="died", about="Adults admitted to hospital.")
        table = prepare(frame, settings)
        record = Record(
            cohort=replace(provenance.cohort(settings, (), table), mean=None),
            models=(Model("", "ebm", "", "", table.outcome),),
            findings=(finding,),
            components=tuple(margins(table)),
            provenance=Provenance(""),
        )
        yield Case(hashlib.sha256(str(seed).encode()).hexdigest()[:5], cause, record, table)


def _step(
    frame: pd.DataFrame,
    severity: np.ndarray,
    cause: Cause,
    scenario: int,
    variant: int,
    rng: np.random.Generator,
) -> tuple[pd.DataFrame, Finding]:
    """Past the threshold some care starts, or the sicker, older or frailer go elsewhere."""
    name, middle, spread, at = STEPS[scenario]
    z = 0.3 * severity + 0.95 * rng.normal(size=ROWS)
    frame[name] = np.round(middle + spread * z, 1)
    above, score, kept = frame[name] >= at, 0.4 * z + severity - 1, np.ones(ROWS, bool)
    if cause == "treatment threshold":
        frame[CARE[variant]] = rng.random(ROWS) < np.where(above, 0.75, 0.15)
        score -= 1.3 * frame[CARE[variant]]
    else:
        risk = (severity, (frame["age"] - 65) / 11, (frame["frailty_index"] - 30) / 8.5)[variant]
        kept = ~above | (rng.random(ROWS) > expit(4 * risk))
    frame["died"] = rng.random(ROWS) < expit(score)
    said = f"{name}: risk steps down at {at}", f"Risk is lower just above {at} than just below it."
    place = float(at), (Region(name, at, at),)
    return frame[kept], Finding("f", name, (name,), "jump", "supported", "high", *said, *place)


def _zero(
    frame: pd.DataFrame,
    severity: np.ndarray,
    cause: Cause,
    scenario: int,
    variant: int,
    rng: np.random.Generator,
) -> tuple[pd.DataFrame, Finding]:
    """A fifth of the rows hold 0: anyone, or the lowest, or those without the history."""
    name, history = ZEROS[scenario]
    z = 0.7 * severity + 0.7 * rng.normal(size=ROWS)
    zero = rng.random(ROWS) < 0.2
    frame[history] = rng.random(ROWS) < 0.8
    if cause == "real effect" and variant == 0:
        frame[history] = ~zero
    elif cause == "real effect":
        zero = z + 0.5 * variant * rng.normal(size=ROWS) < -0.84 * np.hypot(1, 0.5 * variant)
    elif variant == 0:
        frame["albumin_g_l"] = frame["albumin_g_l"].mask(zero)
    frame[name] = np.where(zero, 0, np.round(np.exp(3 + 0.6 * z), 1))
    frame["died"] = rng.random(ROWS) < expit(severity - 1)
    said = f"{name}: 0 stands apart from the values near it", "A fifth of the rows hold exactly 0."
    place = 0.0, (Region(name, 0, 0),)
    return frame, Finding("f", name, (name,), "spike", "supported", "high", *said, *place)


def investigate(
    case: Case, answer: Callable[[Request], chat.CallResult | None]
) -> tuple[Cause, Finding] | Request:
    """The cause that the first turn thought likeliest, and the end; or the turn that is due."""
    prompts, (finding,), guesses = Prompts(), case.record.findings, []
    rows = Rows(case.record, lambda _: case.table)
    while not (finding.inquiry and finding.inquiry.done):
        request = replace(prompts.inquiry(case.record, finding), id=f"{case.id}-{len(guesses)}")
        if not isinstance(reply := (given := answer(request)) and given.reply, InquiryReply):
            return request
        guesses.append(reply.cause)
        finding = inquiry.advanced(case.record, finding, reply, rows)
    return guesses[0], finding


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("--llm", help="ask this model")
    way.add_argument("--folder", type=Path, help="export to, and score the results in, this folder")
    parser.add_argument("--llm-url")
    options = parser.parse_args()
    with ExitStack() as stack:
        answer: Callable[[Request], chat.CallResult | None]
        if options.llm:
            settings = LlmSettings(llm=options.llm, llm_url=options.llm_url)
            client = stack.enter_context(Client(settings))
            answer = lambda request: client.ask(request).result()  # noqa: E731
        else:
            answer = Saved(options.folder / "results.jsonl").answer
        ends = [(case.cause, investigate(case, answer)) for case in cases()]
    due = sorted((end for _, end in ends if isinstance(end, Request)), key=lambda r: r.id)
    if due and options.folder:
        exchange.write_requests(due, "MODEL", options.folder / "requests.jsonl")
        print(f"{len(due)} requests in {options.folder / 'requests.jsonl'}")
        return
    counts: Counter[tuple[str, str]] = Counter()
    for cause, end in ends:
        guess, finding = ("unknown", None) if isinstance(end, Request) else end
        right = finding is not None and finding.cause == cause
        tested = finding is not None and finding.cause_status == "tested"
        marks = {"all": 1, "before": guess == cause, "after": right, "tested": right and tested}
        for name, mark in (marks | {"misled": tested and not right}).items():
            counts.update({(cause, name): int(mark), ("All", name): int(mark)})
    head("True cause", "Right before probes", "Right after", "Right and tested", "Wrong and tested")
    for group in (*CAUSES, "All"):
        names = ("before", "after", "tested", "misled")
        row(group, *(share_of(counts[group, name], counts[group, "all"]) for name in names))


if __name__ == "__main__":
    main()
