"""The study report: a page, and tidy tables of all that it says."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from gam_audit import output
from gam_audit.data.spreadsheet import write_csv
from gam_audit.review import phases, quality, results, views
from gam_audit.review.answers import Answers
from gam_audit.review.intervals import Interval
from gam_audit.review.results import SourceRow
from gam_audit.review.store import Store
from gam_audit.review.study import CANNOT_JUDGE, MEASURES, QUESTIONS

PAGE = "report.html"


def write(store: Store, folder: Path) -> list[SourceRow] | None:
    """Write the report and return its table. Until unblinding it shows progress alone."""
    context = {"progress": phases.progress(store), "events": store.events(), "phase": store.phase}
    job = [store.events()[0].time, *store.design.settings.reviewers, *store.design.charts]
    with output.replacing(folder, "study report", job) as draft:
        if context["phase"] != "unblinded":
            (draft / PAGE).write_bytes(
                views.render("interim.html", store.design, **context).encode()
            )
            return None
        answers = Answers.of(store)
        table, differences = results.table(answers), results.differences(answers)
        by_status, agreement = results.by_status(answers), quality.agreement(answers)
        blinding = quality.blinding(answers)
        graded = results.graded(
            answers, [store.item(id) for id in answers.statements["item"].unique()]
        )
        given = answers.ratings.drop_duplicates(["reviewer", "item"])[list(QUESTIONS)]
        page = views.render(
            "study.html",
            store.design,
            table=table,
            differences=differences,
            by_status=by_status,
            agreement=agreement,
            blinding=blinding,
            lengths=quality.lengths(answers),
            decoys=quality.decoys_accepted(answers),
            graded=graded,
            alone=results.found_alone(answers, graded),
            seen=answers.charts_seen,
            arms=store.arms(),
            shortened=int(answers.statements["shortened"].sum()),
            asked=given.size,
            unanswered=int(given.isna().sum().sum()),
            unjudged=int((given == CANNOT_JUDGE).sum().sum()),
            **context,
        )
        (draft / PAGE).write_bytes(page.encode())
        estimates = _estimates([*table, *differences, *by_status], agreement, blinding)
        frames = {
            "estimates": pd.DataFrame(
                [{"source": s, "measure": m, **asdict(e)} for s, m, e in estimates if e],
                columns=["source", "measure", "value", "lower", "upper", "n"],
            ).round(4),
            "statements": answers.statements,
            "ratings": answers.ratings,
            "counts": answers.counts.drop(columns="reviewer").rename(
                columns={"value": "anomalies"}
            ),
        }
        for name, frame in frames.items():
            marked = frame.assign(simulated=True) if store.design.settings.simulated else frame
            write_csv(marked, draft / f"{name}.csv")
    return table


def _estimates(
    rows: Sequence[SourceRow],
    agreement: Sequence[quality.Agreement],
    blinding: Sequence[quality.Guesses],
) -> Iterator[tuple[str, str, Interval | None]]:
    for row in rows:
        yield from ((row.source, name, getattr(row, field)) for field, name in MEASURES.items())
    for a in agreement:
        yield "All", f"{a.question}: pairs agreeing", a.pairs
        yield "All", f"{a.question}: Gwet AC1", a.ac1
        yield "All", f"{a.question}: Krippendorff alpha", a.alpha
        yield "All", f"{a.question}: Krippendorff alpha, ordinal", a.ordinal
    yield from ((guesses.source, "Bang blinding index", guesses.index) for guesses in blinding)
