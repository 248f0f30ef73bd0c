"""A contextual network as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from gam_audit.components.grid import Floats
from gam_audit.data.column import Column
from gam_audit.errors import InputError
from gam_audit.models.contextual.estimators import Contextual
from gam_audit.models.contextual.networks import links
from gam_audit.models.contextual.networks.links import NetworkKind
from gam_audit.models.contextual.networks.weights import Arc, fit_weights
from gam_audit.models.contextual.varying import load_encoder, refuse_constant
from gam_audit.models.settings import Encoder, ModelSettings
from gam_audit.options import refuse_unknown


class ContextualNetwork(Contextual):
    """A network for each row, whose edge weights are functions of that row's `context`.

    Every other column is a node: numeric, on any scale, and perhaps partly missing. By `kind`, a
    weight is a child's slope on a parent ("bayesian"), a partial correlation ("markov") or a
    correlation ("correlation"). `require` and `forbid` list edges written "A->B". After a fit,
    `nodes_` names the nodes and `edges_` holds each edge with its probability.
    """

    def __init__(
        self,
        context: Sequence[str | int] | str = (),
        kind: NetworkKind = "bayesian",
        encoder: Encoder = "spline",
        require: Sequence[str] = (),
        forbid: Sequence[str] = (),
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        super().__init__(context, encoder, random_state)
        self.kind = kind
        self.require = require
        self.forbid = forbid

    def fit(self, X: pd.DataFrame | ArrayLike, y: None = None) -> Self:
        refuse_unknown("kind", self.kind, get_args(NetworkKind))
        frame, seed = self._read(self._training(X, np.zeros(np.shape(X)[0]))[0])
        load_encoder(self.encoder)
        refuse_constant(frame[self.context_])
        self.nodes_ = [name for name in frame.columns if name not in self.context_]
        for node in self.nodes_:
            if self.categorical_[node] or frame[node].nunique() < 2:
                raise InputError(
                    f"{node!r} is not a number that varies, so it cannot be a node. "
                    "Leave it out, code it as numbers, or make it a context."
                )
        settings = ModelSettings.of({"require": self.require, "forbid": self.forbid, "seed": seed})
        frame, context = frame.rename(columns=str), [str(name) for name in self.context_]
        columns = [Column(str(name)) for name in self.nodes_]
        found = links.find(self.kind, frame, columns, context, settings)
        self.edges_ = found.edges
        arcs = [*self._arcs(), *(arc[::-1] for arc in self._arcs() if self.kind != "bayesian")]
        self.model_ = fit_weights(frame, found, arcs, context, encoder=self.encoder, seed=seed)
        return self

    def coefficients(self, X: pd.DataFrame | ArrayLike) -> pd.DataFrame:
        """Each row's weights, with a column (source, target) per edge. Only contexts are read.

        A weight is NaN if too few rows had both ends.
        """
        check_is_fitted(self)
        context, arcs = self._columns(X, self.context_).rename(columns=str), self._arcs()
        weights = self._slopes(arcs, context)
        if self.kind != "bayesian":
            # The slopes of two variables on each other multiply to their squared correlation.
            back = self._slopes([(b, a) for a, b in arcs], context)
            weights = np.sign(weights) * np.sqrt(np.clip(weights * back, 0, 1))
        edges = pd.MultiIndex.from_tuples(arcs, names=["source", "target"])
        return pd.DataFrame(weights, index=context.index, columns=edges)

    def networks(self, X: pd.DataFrame | ArrayLike) -> Floats:
        """(rows, nodes, nodes): entry [i, a, b] is row i's weight from `nodes_[a]` to `nodes_[b]`.

        A Bayesian network is acyclic. The others are symmetric, with ones on the diagonal.
        """
        weights, names = self.coefficients(X), [str(name) for name in self.nodes_]
        matrices = np.zeros((len(weights), len(names), len(names)))
        for (source, target), weight in zip(self._arcs(), weights.to_numpy().T, strict=True):
            matrices[:, names.index(source), names.index(target)] = weight
        if self.kind == "bayesian":
            return matrices
        return matrices + matrices.transpose(0, 2, 1) + np.eye(len(names))

    def _arcs(self) -> list[Arc]:
        return [(edge.source, edge.target) for edge in self.edges_]

    def _slopes(self, arcs: list[Arc], context: pd.DataFrame) -> Floats:
        sizes = [step.size if (step := self.model_.step(arc)) else np.nan for arc in arcs]
        return self.model_.slopes(arcs, context) / sizes
