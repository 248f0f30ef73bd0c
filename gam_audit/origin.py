"""What an audit was made from, for following its findings up. No row here is ever written out."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from gam_audit import inputs, pipeline
from gam_audit.components.axis import Region
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Mask
from gam_audit.components.model import Fit, Model
from gam_audit.components.record import Record
from gam_audit.data import cells
from gam_audit.data.prepare import prepare
from gam_audit.data.read import RawTable, open_source
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.inference.groups import Groups
from gam_audit.settings import Settings

_SCORES = ("predicted", "auroc", "brier", "c_index", "rmse")


@dataclass(frozen=True, slots=True, eq=False)
class Held:
    """A table in memory: as it was `given`, in pandas, Polars or Arrow, and as a DataFrame."""

    given: Any
    frame: pd.DataFrame

    @classmethod
    def of(cls, data: Any) -> Held:
        """A snapshot, so that what the user then does to their table changes no finding's rows."""
        if isinstance(data, pd.DataFrame):
            return cls(snapshot := data.copy(deep=False), snapshot)
        if hasattr(data, "collect") or not hasattr(data, "__arrow_c_stream__"):
            raise InputError(
                f"A {type(data).__name__} is no table. Give a file, or a pandas, Polars or Arrow "
                "table that is in memory."
            )
        table = pa.table(data)
        plain = table.cast(pa.schema(field.with_type(_plain(field.type)) for field in table.schema))
        given = data.clone() if hasattr(data, "clone") else table
        return cls(given, plain.to_pandas())

    @property
    def digest(self) -> str:
        """The SHA-256 of its names and cells, whatever the order of its rows."""
        rows = pd.util.hash_pandas_object(self.frame, index=False, categorize=False).to_numpy()
        names = repr([str(name) for name in self.frame]).encode()
        return hashlib.sha256(names + np.sort(rows).tobytes()).hexdigest()

    def take(self, rows: np.ndarray) -> Any:
        return self.given[rows] if hasattr(self.given, "clone") else self.given.take(rows)


class Origin:
    """`find` gives the settings, and is called only when rows are wanted.

    An audit that was just made has its `fits`. A saved one repeats them if it must.
    """

    def __init__(
        self,
        record: Record,
        find: Callable[[], Settings],
        held: Held | None = None,
        model: object = None,
        fits: Sequence[Fit] = (),
    ) -> None:
        self._record, self._find, self._held, self._model = record, find, held, model
        self._fits = {fit.model.id: fit for fit in fits}

    def reopen(self, model: Model) -> Table | None:
        """The table for the tests that an LLM asks for, if it can be had."""
        try:
            return self.table(model) if model.imported else self._prepared
        except InputError:
            return None

    def table(self, model: Model) -> Table:
        """The rows that a model's components refer to."""
        if self._record.cohort.rows is None:
            raise InputError("This audit is of a model alone, so it has no rows.")
        # A network bins its columns, and a policy adds lagged ones. The rest need no new fit.
        if not (self._fits or model.imported or model.nodes):
            own = (c for c in self._record.components if c.model == model.id)
            used = {a.feature for c in own if c.quantity.kind != "fit" for a in c.axes}
            if used <= self._prepared.columns.keys():
                return self._prepared
        table = self._fit(model).table
        assert table is not None
        return table

    def estimator(self, model: Model) -> object:
        if model.imported and self._model is not None:
            self._fit(model)  # Refuses one that is not the model that was audited.
            return self._model
        if model.imported:
            source = self._settings.model or f"column {self._settings.score!r}"
            raise InputError(f"This model was not fitted here. It came from {source}.")
        if (estimator := self._fit(model).estimator) is None:
            raise InputError(
                "Only an EBM is kept. For the other families, see gam_audit.BayesianNetwork, "
                "ContextualClassifier and ContextualNetwork."
            )
        return estimator

    def features(self, model: Model) -> pd.DataFrame:
        """A model's inputs in the order of the user's rows, and under their index."""
        table = self.table(model)
        order = np.argsort(self._positions(table))
        rows = self._positions(table)[order]
        names = list(getattr(self._model, "feature_names_in_", ())) * model.imported
        if names and set(names) <= set(frame := self._held.frame if self._held else self._typed):
            return frame.iloc[rows][names]
        index = self._held.frame.index[rows] if self._held else rows
        return table.features.iloc[order].set_axis(index)

    def rows(self, finding: Finding) -> Any:
        """The user's own rows in a finding's place, with all their columns."""
        model = self._record.model(self._record.component(finding.component).model)
        table = self.table(model)
        inside = np.ones(len(table), dtype=bool)
        names = list(dict.fromkeys(region.feature for region in finding.regions))
        # An input that differs in one group is a matter for the whole of that group.
        groups = [name for name in names if name not in finding.features[:1]]
        for name in (finding.kind == "shift" and groups) or names:
            own = [region for region in finding.regions if region.feature == name]
            inside &= _inside(finding, own, _values(name, table))
        rows = np.sort(self._positions(table)[inside])
        return self._held.take(rows) if self._held else self._typed.iloc[rows]

    @cached_property
    def _settings(self) -> Settings:
        return self._find()

    @cached_property
    def _source(self) -> RawTable:
        if self._held:
            return open_source(self._held.frame, self._settings)
        source = inputs.rows_of(self._record, self._settings)
        assert source is not None
        return source

    @cached_property
    def _typed(self) -> pd.DataFrame:
        return _typed(self._source)

    @cached_property
    def _prepared(self) -> Table:
        return self._checked(prepare(self._source, self._settings))

    def _fit(self, model: Model) -> Fit:
        if not self._fits:
            known = self._record.cohort.rows is not None
            rows = self._held.frame if self._held else self._source if known else None
            fits, table = pipeline.fit(self._settings, rows, self._model)
            if table is not None:
                self._checked(table)
            if not all(_is_repeat(fit.model, self._record.model(fit.model.id)) for fit in fits):
                raise InputError(
                    "The model does not score as the audited one did. Give that one, with the "
                    "same versions of its libraries, or audit again."
                )
            self._fits = {fit.model.id: fit for fit in fits}
        return self._fits[model.id]

    def _checked(self, table: Table) -> Table:
        """A file and a table in memory share no digest, so their cohorts must at least agree."""
        cohort = self._record.cohort
        # A subset's rows have a digest of their own, and its published figures are blurred.
        agree = bool(inputs.subset_of(self._record)) and not self._held
        if not agree and len(table) == cohort.rows:
            agree = cohort.mean is None or bool(np.isclose(table.mean, cohort.mean, rtol=1e-3))
        if not agree:
            raise InputError(inputs.OTHER_ROWS)
        return table

    def _positions(self, table: Table) -> np.ndarray:
        """Where each row lies in the user's table."""
        assert table.source_rows is not None
        kept = self._source.kept if self._held else None
        return table.source_rows if kept is None else kept[table.source_rows]


def _is_repeat(model: Model, audited: Model) -> bool:
    """An audit holds scores to four digits. Without rows there is only the intercept to go by."""
    names = [name for name in _SCORES if name in audited.metrics and name in model.metrics]
    ours, theirs = ([one.metrics[n] for n in names] or one.intercept for one in (model, audited))
    return len(ours) == len(theirs) and bool(np.allclose(ours, theirs, rtol=1e-3))


def _values(name: str, table: Table) -> pd.Series:
    """A column of the model, one beside it, or the groups that were compared."""
    known = {groups.drawn.name: groups.values for groups in Groups.of(table)}
    for part in filter(None, (table.score, table.unused, table)):
        known |= {str(column): values for column, values in part.features.items()}
    if name not in known:
        raise InputError(f"This finding lies along {name!r}, which is no column of the table.")
    return known[name]


def _inside(finding: Finding, regions: Sequence[Region], values: pd.Series) -> Mask:
    """A jump's region marks the step. Its patients are on one side: as a rule, the smaller."""
    if (
        finding.kind == "jump"
        and isinstance(finding.at, float)
        and regions[0] is finding.regions[0]
    ):
        sides = (values >= finding.at).to_numpy(), (values < finding.at).to_numpy()
        counted = finding.patients if len(finding.regions) == 1 else None
        return min(sides, key=lambda side: abs(side.sum() - (counted or 0)))
    return np.logical_or.reduce([region.holds(values) for region in regions])


def _typed(source: RawTable) -> pd.DataFrame:
    """A file's cells, as numbers where a column holds them. A record number keeps its zeros."""

    def typed(column: pd.Series) -> pd.Series:
        text = cells.as_text(column)
        padded = text.cat.categories.astype(str).str.match(r"0\d").any()
        values = text if padded else cells.plain(column, source.decimal)
        if values.dtype != float:
            return values.astype("str")
        whole = values.abs().lt(2**53).all() and values.mod(1).eq(0).all()
        return values.astype("int64") if whole else values

    return pd.DataFrame({name: typed(column) for name, column in source.frame.items()})


def _plain(kind: pa.DataType) -> pa.DataType:
    """Polars codes its categories in ways that pandas does not take."""
    if pa.types.is_dictionary(kind):
        return pa.dictionary(pa.int32(), _plain(kind.value_type), kind.ordered)
    return pa.large_string() if pa.types.is_string_view(kind) else kind
