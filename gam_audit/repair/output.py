"""The folder that a repair writes."""

from __future__ import annotations

import pickle
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from gam_audit import output
from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.words import printable
from gam_audit.data.dictionary import with_missing
from gam_audit.data.settings import TableSettings
from gam_audit.data.spreadsheet import write_csv
from gam_audit.disclosure.grids import withhold
from gam_audit.disclosure.ledger import GroupLedger
from gam_audit.errors import InputError
from gam_audit.provenance import digest
from gam_audit.repair import edits as edits_file
from gam_audit.repair import reach
from gam_audit.repair.apply import Repair
from gam_audit.repair.edits import Edit, Edits
from gam_audit.repair.effects import Effects, effects
from gam_audit.report import scores
from gam_audit.report.pages import environment
from gam_audit.settings import Settings

PAGE = "repair.html"
MODEL = "model.pkl"
DICTIONARY = "dictionary.csv"
EDITS = "applied.toml"

ACCURACY = (
    "Removing a leak or a treatment effect can lower measured accuracy and still be right: the "
    "rows that score it carry the same artifact, and reward a model for repeating it."
)


@dataclass(frozen=True, slots=True, eq=False)
class _Picture:
    edit: Edit
    before: Component
    after: Component | None
    regions: tuple[Region, ...]

    @property
    def reach(self) -> str:
        return "" if self.after is None else reach.words(self.before, self.after)


def check(out: Path, settings: Settings) -> None:
    """Refuse a folder in which the repair would replace one of its own inputs."""
    output.check(out, "repair")
    ours = {(out / name).resolve() for name in (MODEL, DICTIONARY)}
    for path in (settings.model, settings.dictionary, settings.data):
        if path and path.resolve() in ours:
            raise InputError(f"The original {path} is never changed. Choose another --out.")


def write(repair: Repair, settings: Settings, out: Path) -> str:
    """Write the model, its dictionary, the edits and the page; return a summary to print."""
    measured = effects(repair)
    pictures = _pictures(repair, settings.min_cell)
    rows, basis = _basis(repair)
    metrics = _metrics(repair, measured)
    page = (
        environment("gam_audit.repair")
        .get_template(PAGE)
        .render(
            repair=repair,
            pictures=pictures,
            effects=measured,
            metrics=metrics,
            accuracy=ACCURACY,
            rows=rows,
            basis=basis,
            min_cell=settings.min_cell,
        )
    )
    applied = edits_file.text(Edits(edit=repair.edits))
    sources = [digest(path) for path in (settings.model, settings.data) if path]
    with output.replacing(out, "repair", [sources, applied]) as draft:
        (draft / PAGE).write_bytes(page.encode())
        (draft / MODEL).write_bytes(pickle.dumps(repair.estimator))
        (draft / EDITS).write_bytes(applied.encode())
        if repair.missing:
            dictionary = with_missing(settings.dictionary, repair.missing, settings.encoding)
            write_csv(dictionary, draft / DICTIONARY)
    if not measured:
        lines = [f"{picture.edit.words}. {picture.reach}" for picture in pictures]
    else:
        name, before, after = metrics[0]
        move = measured.moves[0]
        moved = (move.up or 0) + (move.down or 0)
        about = "at least " if None in (move.up, move.down) else ""
        lines = [
            *(edit.words for edit in repair.edits),
            "",
            f"{name} on {rows}: {before} before, {after} after. {basis}",
            ACCURACY,
            f"Predictions move by {move.size} or more for {about}{moved:,} of "
            f"{measured.patients:,} patients.",
        ]
    lines += [*repair.notes, "", f"Model: {out / MODEL}", f"Before and after: {out / PAGE}"]
    command = shlex.join(audit_again(repair, settings, out))
    return "\n".join([*map(printable, lines), "", "To audit the new model:", f"  {command}"])


def audit_again(repair: Repair, settings: Settings, out: Path) -> list[str]:
    dropped = [edit.feature for edit in repair.edits if edit.action == "drop"]
    options = settings.model_dump(
        include={*TableSettings.model_fields, "seed", "offset"}, exclude_defaults=True
    )
    # The new model is audited in the place of a score.
    dropped += [options.pop("score")] if settings.score else []
    # A name that holds a comma cannot be listed, and the new model leaves it out anyway.
    excluded = tuple(name for name in (*settings.exclude, *dropped) if "," not in name)
    options["exclude"] = excluded if settings.data else ()
    if repair.missing:
        options["dictionary"] = out / DICTIONARY
    if repair.by:
        command = ["gam-audit", "batch", str(out / MODEL)]
        options |= {"data": settings.data, "by": repair.by}
    else:
        command = ["gam-audit", "run", *([str(settings.data)] if settings.data else [])]
        options["model"] = out / MODEL
    for name, value in (options | {"out": out / "audit"}).items():
        command += _flag(name, value)
    return command


def _flag(name: str, value: object) -> list[str]:
    """A setting as it is typed."""
    flag = f"--{name.replace('_', '-')}"
    if value is True:
        return [flag]
    text = ",".join(value) if isinstance(value, tuple) else str(value)
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text] if text else []


def _basis(repair: Repair) -> tuple[str, str]:
    """The rows on which accuracy is measured, and what a reader must know to compare."""
    if repair.held is None:
        return (
            "the rows given",
            "The model may have been trained on them, which would flatter both.",
        )
    if repair.control is repair.before:
        return "held-out rows", "Neither model was fitted on them."
    return "held-out rows", (
        "The imported model may have been trained on them, so “before” is not that model, but a "
        "fresh fit like the new one without these edits."
    )


def _metrics(repair: Repair, measured: Effects | None) -> list[tuple[str, str, str]]:
    if measured is None:
        return []
    before, after = (
        scores.metrics_of(replace(repair.before.model, metrics=metrics, intervals={}))
        for metrics in (measured.before, measured.after)
    )
    return [(name, old, new) for (name, old), (_, new) in zip(before, after, strict=True)]


def _pictures(repair: Repair, min_cell: int) -> list[_Picture]:
    pictures = []
    for edit in repair.edits:
        wanted = {edit.feature, edit.pair} - {None}
        old, new = (
            {
                c.quantity.level: withhold(c, GroupLedger(fit.table, min_cell))
                for c in fit.components
                if {*c.features} == wanted
            }
            for fit in (repair.before, repair.after)
        )
        region = edit.region
        if isinstance(edit.value, float):
            region = Region(edit.feature, edit.value, edit.value)
        regions = () if region == Region(edit.feature) else (region,)
        pictures += [_Picture(edit, old[level], new.get(level), regions) for level in old]
    return pictures
