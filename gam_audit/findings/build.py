"""The one place where a result becomes a finding."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gam_audit.checks.result import FLOOR, VOIDING, Result
from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import (
    BY_FORM,
    HIGH,
    MEDIUM,
    Finding,
    Kind,
    View,
    severity_of,
)
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.model import Model
from gam_audit.findings.accounts import ARROW_AGAINST_TIME, OF_FORM, account
from gam_audit.findings.slots import sentences, slots
from gam_audit.findings.wording import WORDINGS

MODEL: tuple[View, ...] = ("model",)
ROWS: tuple[View, ...] = ("rows",)
BOTH: tuple[View, ...] = ("model", "rows")

# The kinds whose titles would be read as facts about the patients.
_IN_THE_MODEL: dict[Kind, str] = {
    "jump": ", in the model's curve",
    "reversal": ", in the model's curve",
    "missingness": ", in the model",
    "paradox": ", in the model",
}
# One slope for all would point the wrong way for some, which is worse than the wrong size.
_REVERSED = 3
# A peak with more of the patients past it is an arch, as of earnings over age, and no safe tail.
_TAIL = 0.25


@dataclass(frozen=True, slots=True)
class Reach:
    """Whom a result concerns: their share of the rows, and their number if it may be given."""

    share: float
    patients: int | None = None

    @classmethod
    def of(cls, rows: Floats, inside: Mask, *, counted: bool) -> Reach:
        """From a count, or else a weight, per cell."""
        held = float(rows @ inside)
        return cls(held / (float(rows.sum()) or 1), round(held) if counted else None)


def finding(
    result: Result,
    component: Component,
    model: Model,
    reach: Reach,
    seen_in: tuple[View, ...],
    unit: float = 1.0,
    *,
    kind: Kind | None = None,
    key: Sequence[str] | None = None,
) -> Finding:
    """An unverified finding on a component's chart. `unit` is what counts as a size of 1.

    `key` tells its id from those of the component's other findings of that kind.
    """
    wording, words = WORDINGS[result.form], slots(result, component)
    kind = kind or wording.kind
    if key is None:
        key = (*result.features[1:], "" if result.at is None else str(result.at))
    if kind in BY_FORM:  # A row that accepts an id must not accept the opposite error.
        key = (*key, result.form, "down" if result.value < 0 else "up")
    # A slope or a link is about all of its component's features, whichever axis shows it.
    linked = component.quantity.kind in ("slope", "association") and kind not in (
        "spike",
        "leakage",
    )
    features = component.features if linked else result.features
    harm = _harm(result, kind, reach.share, seen_in, unit)
    if kind == "spike" and result.tested and features[0] == component.quantity.response.name:
        harm = max(harm, MEDIUM if result.cause == "cap" else HIGH)  # every curve rests on it
    aside = _link_aside(kind, component, model, features)
    # Any fit is a little off somewhere, and in the audit's own that is no fault of the table.
    slight = kind == "misfit" and not model.imported and harm < MEDIUM
    ordinary = aside or slight or _ordinary(result, component, model, reach.share, seen_in, harm)
    if ordinary:
        harm = _below(MEDIUM if aside else HIGH, harm)
    arrow = result.form == "arrow against time"
    panel = tuple(column.name for column in result.panel)
    tested = result.tested or (result.cause == "model error" and result.p is not None)
    story = OF_FORM.get(result.form) or account(kind, result.cause)
    title = ((tested and wording.verdict) or wording.title).format_map(words)
    if seen_in == MODEL and result.p is None:
        title += _IN_THE_MODEL.get(kind, "")
    return Finding(
        id=stable_id(component.id, kind, *key),
        component=component.id,
        features=(*features, *panel),
        kind=kind,
        status="unverified",
        severity=severity_of(harm),
        title=title,
        statement=" ".join(sentences(wording.statement, words)),
        at=result.at,
        regions=tuple(r for r in result.regions if r.feature in component.features),
        size=result.size,
        seen_in=seen_in,
        patients=reach.patients,
        harm=harm,
        p=result.p,
        round_number=result.round_number,
        facts=(*sentences(wording.facts, words), *result.facts),
        turned_by=result.turned_by,
        by_tests=ARROW_AGAINST_TIME if arrow else replace(story, tested=tested),
        panel=panel,
        ordinary=ordinary,
        plain_title=wording.title.format_map(words) if tested and wording.verdict else "",
        form=result.form,
    )


def minor(finding: Finding) -> Finding:
    """The finding as one of low severity."""
    return replace(finding, harm=_below(MEDIUM, finding.harm), severity="low")


def _link_aside(kind: Kind, component: Component, model: Model, features: Sequence[str]) -> bool:
    """Whether it says only how a network's variables go together, away from the outcome.

    An imported network with no outcome is audited for just that.
    """
    about_sign = kind in ("paradox", "interaction") and component.quantity.kind == "association"
    apart = model.outcome.column.name not in features if model.outcome else not model.imported
    return apart and (kind == "dependence" or about_sign)


def _ordinary(
    result: Result,
    component: Component,
    model: Model,
    share: float,
    seen_in: tuple[View, ...],
    harm: float,
) -> bool:
    """Whether sound tables often have such a pattern, and nothing was expected against it."""
    lacked = model.imported and seen_in == ROWS and result.form in ("product", "missing link")
    if lacked or "rows" not in seen_in:
        # The model is at odds with the rows. One that the audit fitted has stairs in its tails.
        return not model.imported and result.p is None and result.form in ("jump", "reversal")
    match result.form:
        case "product" | "flip":
            return True
        case "subgroup" | "over time":  # in the audit's own fit, each is one more interaction
            return not model.imported
        case "reversal" if not result.columns[0].expected:
            return not component.quantity.risk or share > _TAIL
        case "jump":
            return harm < MEDIUM and not component.quantity.risk
        case "point" | "missingness":
            return harm < MEDIUM
        case "pile":
            return result.undecided and harm < MEDIUM
    return False


def _harm(
    result: Result, kind: Kind, share: float, seen_in: tuple[View, ...], unit: float
) -> float:
    """What it does to predictions: its size, from the cautious end, times the share it sets apart.

    A contrast of two groups sets only the smaller one apart; a wrong level moves everyone, and a
    wrong slope sets one half against the other.
    """
    size = 0.0 if result.size is None else result.size.least / unit
    if kind == "leakage" or result.form in VOIDING:
        return 1 + max(share, size)  # these void the model
    if kind == "shift" and result.form != "shifted outcome":
        # Unless the recording has changed, the patients may simply differ.
        return max(size, FLOOR) * share if result.tested else _below(MEDIUM, size * share)
    if result.form == "pile" and size < FLOOR and (result.cause == "cap" or not result.tested):
        return _below(MEDIUM, FLOOR * share)  # perhaps no false value, and the outcome is unmoved
    if kind in ("spike", "outlier"):
        return max(size, FLOOR) * share  # a false value is wrong, whatever the outcome shows
    harm = size * {"level": 1, "spread": 0.5}.get(result.form, min(share, 1 - share))
    harm *= _REVERSED if result.form == "reversed slope" else 1
    learned = kind == "interaction" and seen_in == BOTH and result.form != "product"
    if learned or result.form == "unused column":
        return _below(HIGH, harm)  # worth knowing, but no fault in what the model does
    return harm


def _below(ceiling: float, harm: float) -> float:
    """Keeps the order of harms, and leaves small ones nearly as they are."""
    return ceiling * harm / (ceiling + harm)
