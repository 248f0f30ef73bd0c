"""The analyst's one way to the rows. They are read only if a reply calls for a test."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from gam_audit.components.model import Model
from gam_audit.components.record import Record
from gam_audit.data.table import Table

if TYPE_CHECKING:
    from gam_audit.evidence.revisit import Revisit

# The table that a model was audited on; None if it cannot be had.
Reopen = Callable[[Model], Table | None]


class Rows:
    """An audit's tables, each opened once."""

    def __init__(self, record: Record, reopen: Reopen | None = None) -> None:
        self._record, self._reopen = record, reopen if record.cohort.rows else None
        self._tables: dict[bool, Table | None] = {}
        self._revisits: dict[str, Revisit] = {}

    def table(self, model: str) -> Table | None:
        """The models that were fitted here share one.

        That of an imported model has the columns that it leaves out too, such as a treatment.
        """
        own = self._record.model(model)
        if own.imported not in self._tables:
            table = self._reopen(own) if self._reopen else None
            if table is not None and table.unused is not None:
                spare = {c.name: c for c in own.unused if c.name in table.unused.columns}
                features = table.features.join(table.unused.features[list(spare)])
                table = replace(table, features=features, columns={**table.columns, **spare})
            self._tables[own.imported] = table
        return self._tables[own.imported]

    def revisit(self, model: str) -> Revisit | None:
        if model not in self._revisits and (table := self.table(model)) is not None:
            # Imported on use: most commands need none of the heavy numerics.
            from gam_audit.evidence.revisit import Revisit

            record = self._record
            self._revisits[model] = Revisit(record.model(model), record.components, table)
        return self._revisits.get(model)
