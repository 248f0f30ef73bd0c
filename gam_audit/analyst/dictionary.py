"""A dictionary to edit: what a table shows of its columns, and what an LLM expects of them."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from gam_audit.analyst.client import Client
from gam_audit.analyst.consult import ask_all
from gam_audit.analyst.expect import Profile, batches, stated, suggestion
from gam_audit.analyst.prompts import Request
from gam_audit.analyst.replies import Expectation, ExpectReply
from gam_audit.analyst.settings import LlmSettings
from gam_audit.analyst.tables import position
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, count_rows
from gam_audit.components.words import percent
from gam_audit.data.dictionary import filled
from gam_audit.data.names import POOLED
from gam_audit.data.settings import TableSettings
from gam_audit.data.table import Table
from gam_audit.disclosure.grids import withhold
from gam_audit.disclosure.ledger import GroupLedger

HEADINGS = (
    *("description", "unit", "type", "levels", "role", "expected"),
    *("min", "max", "thresholds", "known", "missing", "from_llm", "seen"),
)
_BINS = 40
# In these formats, a list of levels would take the place of the file's own codes and labels.
_CODED = {".sav", ".zsav", ".dta"}

log = logging.getLogger(__name__)


def margins(table: Table) -> list[Component]:
    """Each feature's counts, as a flat curve that has passed the disclosure gate."""
    ledger, shown = GroupLedger(table, table.min_cell), []
    for name, column in table.columns.items():
        axes = (Axis.of(column, table.features[name], _BINS),)
        quantity = Quantity("effect", "linear", "", "", column)
        flat, count = np.zeros(axes[0].size), count_rows(axes, table.features)
        shown.append(
            withhold(Component(name, "", (name,), "", quantity, axes, flat, count), ledger)
        )
    return shown


def expectations(
    shown: Sequence[Component], requests: Sequence[Request], settings: LlmSettings
) -> tuple[dict[str, Expectation], set[str]]:
    """What the LLM, if one is named, expects of each column; and why any call failed."""
    if not settings.llm:
        return {}, set()
    with Client(settings) as client:
        log.info("Asking %s about %d columns", client.endpoint, len(shown))
        answers = ask_all(client, requests, progress=True)
    replies = {id: a.reply for id, a in answers.items() if isinstance(a.reply, ExpectReply)}
    faults = {a.reply for a in answers.values() if isinstance(a.reply, str)}
    return {p.column.name: said for p, said in stated(shown, replies) if said}, faults


def draft(
    table: Table,
    shown: Sequence[Component],
    said: Mapping[str, Expectation],
    settings: TableSettings,
    file: Path,
) -> pd.DataFrame:
    """A row for each column. All that the settings' own dictionary holds stays as it is."""
    base, coded = settings.dictionary, _CODED & {suffix.lower() for suffix in file.suffixes}
    profiles = chain(*batches(shown).values())
    rows = {p.column.name: _row(p, said.get(p.column.name), not (base or coded)) for p in profiles}
    if table.outcome:
        rows[table.outcome.column.name] = {"role": "outcome"}
    rows |= {one.name: {"seen": f"set aside: {one.reason}"} for one in table.set_aside}
    return filled(base, rows, HEADINGS, settings.encoding)


def _row(profile: Profile, said: Expectation | None, listing: bool) -> dict[str, str]:
    own, llm = profile.column, suggestion(profile, said)
    coded = said is not None and said.code and own.whole and not profile.levels
    guessed = {
        "description": "" if own.description else llm.description,
        "type": "categorical" if coded else "",
        "expected": llm.expected or "",
        "min": _written(llm.min),
        "max": _written(llm.max),
        "thresholds": " | ".join(map(_written, llm.thresholds)),
        "known": llm.known or "",
    }
    guessed = {heading: text for heading, text in guessed.items() if text}
    # A list that lacks the rare levels, or that would be read as codes, is only for the eye.
    plain = POOLED not in profile.levels and not any(set("|=:,;<") & {*s} for s in profile.levels)
    levels = " | ".join(profile.levels) if plain and listing else ""
    kind = "numeric" if not profile.levels else "ordinal" if own.ordered else "categorical"
    seen = [" | ".join(profile.levels) or _typical(profile)]
    seen += [f"{percent(profile.missing)} missing"] * (profile.missing > 0)
    return {
        "description": own.description,
        "unit": own.unit,
        "type": kind if levels or not own.ordered else "",
        "levels": levels,
        **guessed,
        "from_llm": ", ".join(guessed),
        "seen": "; ".join(filter(None, seen)),
    }


def _typical(profile: Profile) -> str:
    if not profile.typical:
        return ""
    low, middle, high = map(position, profile.typical)
    return f"median about {middle}, nine in ten from {low} to {high}"


def _written(value: float | None) -> str:
    return "" if value is None else np.format_float_positional(value, trim="-")
