"""The rows that an audit was made from."""

from __future__ import annotations

from gam_audit.batch import subsets
from gam_audit.components.record import Record
from gam_audit.data.read import RawTable, open_source
from gam_audit.errors import InputError
from gam_audit.inputs import subset_of
from gam_audit.settings import Settings


def rows_of(record: Record, settings: Settings) -> RawTable | None:
    """The rows that were audited."""
    if settings.data is None:
        return None
    if not subset_of(record):
        return open_source(settings.data, settings)
    by, label = subset_of(record)
    split = subsets.split(settings, by)
    if split.digests().get(label) != record.provenance.inputs.get("subset"):
        raise InputError(
            f"In {settings.data}, the rows whose {by!r} is {label!r} are not those that were "
            "audited. Name the audited table with --data, or audit again."
        )
    return split.rows(label)
