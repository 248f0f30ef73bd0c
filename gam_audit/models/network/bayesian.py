"""A Bayesian network to learn, open, question and save."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gam_audit.components.graph import Edge, Node
from gam_audit.components.record import Record
from gam_audit.data.names import find_column
from gam_audit.errors import InputError
from gam_audit.models.network import formats
from gam_audit.models.network.nodes import declared_edges, simulate
from gam_audit.models.settings import ModelSettings
from gam_audit.stats import separation

# Most questions need only the graph, so the slow libraries are imported where they are used.
if TYPE_CHECKING:
    import pandas as pd


class BayesianNetwork:
    """Variables with a few states each, and a table of probabilities for each given its parents.

    Make one with `learn` or `load`. `edges` are its links, `directed` only where the direction is
    identified or declared. `links` is the probability of a link between every two variables.
    """

    def __init__(
        self,
        nodes: Sequence[Node],
        edges: Sequence[Edge],
        links: pd.DataFrame | None = None,
        *,
        had_rows: bool = False,
    ) -> None:
        self.nodes = {node.name: node for node in nodes}
        self.edges = tuple(edges)
        self.links = links
        self._had_rows = had_rows
        self._parents = {node.name: node.parents for node in nodes}

    def __repr__(self) -> str:
        return f"<BayesianNetwork of {len(self.nodes)} variables and {len(self.edges)} edges>"

    @classmethod
    def learn(cls, data: pd.DataFrame | str | PathLike[str], **options: object) -> BayesianNetwork:
        """Learn from a table. Options are those of `audit`, such as `require=["age->stroke"]`."""
        import pandas as pd

        from gam_audit.data.prepare import prepare
        from gam_audit.models.network import learning

        settings = ModelSettings.of(options)
        table = prepare(data if isinstance(data, pd.DataFrame) else Path(data), settings)
        learned = learning.learn(table, settings)
        names = [node.name for node in learned.nodes]
        links = pd.DataFrame(learned.structure.links, names, names)
        return cls(learned.nodes, learned.edges, links, had_rows=True)

    @classmethod
    def load(cls, source: str | PathLike[str]) -> BayesianNetwork:
        """Open a network file, or the network of a run folder. Neither holds `links`."""
        path = Path(source)
        if not path.is_dir() and path.suffix.lower() not in (".json", ""):
            nodes = formats.read(path)
            return cls(nodes, declared_edges(nodes))
        record = Record.load(path)
        for model in record.models:
            if model.nodes and model.nodes[0].table:
                return cls(model.nodes, model.edges, had_rows=record.cohort.rows is not None)
        raise InputError(f"{path} holds no Bayesian network. Add one with --models network.")

    def save(self, path: str | PathLike[str]) -> None:
        """Write BIF. The format needs every edge to point one way, identified or not."""
        formats.write(list(self.nodes.values()), Path(path))

    def query(self, variable: str, given: Mapping[str, object] | None = None) -> pd.Series:
        """The exact probability of each state of a variable, given the states of others.

        For a variable that was cut into bands, a number will do, and stands for its whole band. A
        warning says so, and also where the rows contradict the answer or it was not checked against
        them. It is kept as `attrs["caution"]`, and the states that were used as `attrs["given"]`.
        """
        from gam_audit.models.network.queries import answer

        asked = {self._name(known): value for known, value in (given or {}).items()}
        return answer(self.nodes, self._name(variable), asked, checked=self._had_rows)

    def open_path(self, a: str, b: str, given: Iterable[str] = ()) -> tuple[str, ...]:
        """A path by which two variables can go together; empty if they are d-separated.

        The graph is read as it is drawn, so a link without an arrow makes no collider.
        """
        arrows: dict[str, list[str]] = {name: [] for name in self.nodes}
        lines: dict[str, list[str]] = {name: [] for name in self.nodes}
        for edge in self.edges:
            (arrows if edge.directed else lines)[edge.target].append(edge.source)
            if not edge.directed:
                lines[edge.source].append(edge.target)
        return separation.open_path(arrows, *self._question(a, b, given), lines)

    def rests_on_unknown_directions(self, a: str, b: str, given: Iterable[str] = ()) -> bool:
        """Whether `independent` would answer otherwise with every link turned as in the tables."""
        question = self._question(a, b, given)
        return self.independent(*question) == bool(separation.open_path(self._parents, *question))

    def independent(self, a: str, b: str, given: Iterable[str] = ()) -> bool:
        """Whether the graph implies that two variables are independent (d-separation)."""
        return not self.open_path(a, b, given)

    def describe(self, path: Sequence[str]) -> str:
        """A path with its arrows: `a -> b <- c -- d`, where `--` has no known direction."""
        arrows = {(edge.source, edge.target) for edge in self.edges if edge.directed}
        return path[0] + "".join(
            f" {'->' if (a, b) in arrows else '<-' if (b, a) in arrows else '--'} {b}"
            for a, b in pairwise(path)
        )

    def markov_blanket(self, variable: str) -> tuple[str, ...]:
        """The variables that, once known, leave the rest with nothing to say about this one."""
        return tuple(sorted(separation.markov_blanket(self._parents, self._name(variable))))

    def sample(self, rows: int, seed: int = 0) -> pd.DataFrame:
        """Simulated rows."""
        import pandas as pd

        nodes = list(self.nodes.values())
        codes = simulate(nodes, rows, np.random.default_rng(seed))
        return pd.DataFrame(
            {
                node.name: pd.Categorical.from_codes(line, pd.Index(node.states))
                for node, line in zip(nodes, codes, strict=True)
            }
        )

    def _question(self, a: str, b: str, given: Iterable[str]) -> tuple[str, str, set[str]]:
        a, b = self._name(a), self._name(b)
        known = {self._name(name) for name in ([given] if isinstance(given, str) else given)}
        if a == b or known & {a, b}:
            raise InputError("Name two different variables, neither of them among those given.")
        return a, b, known

    def _name(self, variable: str) -> str:
        return find_column(variable, self.nodes, what="variable")
