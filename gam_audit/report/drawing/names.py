"""What a chart's axes are called."""

from gam_audit.components.component import Quantity
from gam_audit.data.column import Column


def feature_name(column: Column) -> str:
    """A feature's label, with its unit unless the label already gives it."""
    has_unit = not column.unit or f"({column.unit})" in column.label
    return column.label if has_unit else f"{column.label} ({column.unit})"


def quantity_name(quantity: Quantity) -> str:
    return quantity.label[:1].upper() + quantity.label[1:]
