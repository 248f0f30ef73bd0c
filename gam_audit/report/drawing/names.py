"""What a chart's axes are called."""

import re

from gam_audit.components.component import RATIOS, Quantity
from gam_audit.components.words import is_harm, quoted, telling
from gam_audit.data.column import Column
from gam_audit.report.drawing.scales import is_ratio

EXPECTED = "expected direction"


def feature_name(column: Column) -> str:
    """A feature's label, with its unit unless the label already gives it."""
    has_unit = not column.unit or f"({column.unit})" in column.label
    return column.label if has_unit else f"{column.label} ({column.unit})"


def quantity_name(quantity: Quantity) -> str:
    """The label speaks of the stored numbers; on a log scale, readers see their exponential."""
    label = quantity.label
    if telling(quantity.level) and not _needs_class(quantity):
        label = label.replace(f" = {quantity.level}", "")
    if is_ratio(quantity):
        ratio = ratio_name(quantity)
        label, found = re.subn("log[- ](?:odds|hazard)", ratio, label, count=1, flags=re.IGNORECASE)
        if not found and "ratio" not in re.findall(r"\w+", label.lower()):
            label = f"{ratio}: {label}"
    return label[:1].upper() + label[1:]


def event_name(quantity: Quantity) -> str:
    """The outcome, with its class where that says more."""
    name = quantity.response.label
    if quantity.against:
        return f"{name} being {quoted(str(quantity.level))} rather than {quoted(quantity.against)}"
    return f"{name} being {quoted(str(quantity.level))}" if _needs_class(quantity) else name


def _needs_class(quantity: Quantity) -> bool:
    """A class such as "Died" adds nothing to the name "Death in hospital"."""
    level = telling(quantity.level)
    said = is_harm(quantity.response.label) and is_harm(level) and not quantity.against
    return bool(level) and not said


def ratio_name(quantity: Quantity) -> str:
    return RATIOS[quantity.scale] if quantity.risk else "ratio"
