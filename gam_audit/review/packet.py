"""A reviewer's tasks on paper, with a sheet for the answers."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from gam_audit import output
from gam_audit.components.component import stable_id
from gam_audit.data.spreadsheet import write_rows
from gam_audit.errors import InputError
from gam_audit.review import blind, views
from gam_audit.review.store import Store
from gam_audit.review.study import Stage

# A sheet's answer columns. Each is the name of a field of `Rating`, or of `Note`.
ANSWERS: dict[Stage, dict[str, str]] = {
    "writing": {"text": "text"},
    "grading": {"anomaly": "is an anomaly", "explanation": "explanation is right"},
    "guessing": {"guess": "written by"},
}
NOTHING = "nothing surprising"


def write(store: Store, folder: Path, names: Sequence[str] = ()) -> list[Path]:
    """A page and a sheet for each of these reviewers, or for all who have something to answer."""
    chosen = [store.named(name) for name in names] or [
        r.name for r in store.reviewers() if not r.left
    ]
    work = {
        name: stage for name in chosen if (stage := store.stage(name)) and store.done(name, stage)
    }
    if not work:
        raise InputError("There is nothing for these reviewers to answer now.")
    files = {
        name: [
            folder / f"{stable_id('packet', stage, name)}{suffix}" for suffix in (".html", ".csv")
        ]
        for name, stage in work.items()
    }
    every = [file for pair in files.values() for file in pair]
    if taken := next((file for file in every if file.exists()), None):
        raise InputError(f"{taken} exists, and its sheet may hold answers. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, stage in work.items():
        page, sheet = files[name]
        tasks, rows = _charts(store, name) if stage == "writing" else _items(store, name)
        rows = [{"reviewer": name, **row, **dict.fromkeys(ANSWERS[stage].values())} for row in rows]
        write_rows([rows[0], *(row.values() for row in rows)], sheet)
        context = {"name": name, "stage": stage, "tasks": tasks, "sheet": sheet.name}
        html = views.render("packet.html", store.design, columns=ANSWERS[stage], **context)
        output.write_file(page, html.encode())
        store.give_packet(name)
    return every


def _charts(store: Store, name: str) -> tuple[list[object], list[dict[str, object]]]:
    charts = [store.design.charts[writing.chart] for writing in store.writings(name)]
    most_axes = max(len(chart.axes) for chart in charts)
    rows = []
    for number, chart in enumerate(charts, start=1):
        row = {"number": number, "code": blind.code(chart.id), "chart": chart.component.title}
        features = [marker.name for marker in views.controls(chart)] + [""] * most_axes
        for i in range(most_axes):
            row |= {f"feature {i + 1}": features[i], f"region {i + 1}": ""}
        rows.append(row)
    return [(chart, None) for chart in charts], rows


def _items(store: Store, name: str) -> tuple[list[object], list[dict[str, object]]]:
    items = [store.item(rating.item) for rating in store.ratings(name)]
    tasks = [(store.design.charts[item.chart], item) for item in items]
    rows = [
        {
            "number": number,
            "code": item.id,
            "chart": chart.component.title,
            "region": views.where(chart, item),
            "statement": item.note.text,
        }
        for number, (chart, item) in enumerate(tasks, start=1)
    ]
    return list(tasks), rows
