"""The oracles are pyAgrum's d-separation, statsmodels' Mantel-Haenszel test and simulation."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.contingency_tables import StratifiedTable

from benchmarks.network.truths import random_network
from gam_audit.components.graph import Node
from gam_audit.evidence.examine import examine as examine_fits
from gam_audit.models.load import load
from gam_audit.models.network import formats
from gam_audit.models.network.nodes import flatten
from gam_audit.models.network.queries import to_pyagrum
from gam_audit.models.settings import ModelSettings


@pytest.fixture
def examine(tmp_path):
    def examine(nodes, frame):
        formats.write(nodes, tmp_path / "n.bif")
        return examine_fits([load(tmp_path / "n.bif", frame, ModelSettings())], 0)

    return examine


def rejected(examined):
    return {frozenset(f.features) for f in examined.findings}


def without(nodes, parent, child):
    """The network less one edge, with the child's table for the parent's first state."""
    sizes = {node.name: len(node.states) for node in nodes}
    table = np.reshape(child.table, [sizes[name] for name in (*child.parents, child.name)])
    cut = replace(
        child,
        parents=tuple(name for name in child.parents if name != parent),
        table=flatten(table.take(0, axis=child.parents.index(parent))),
    )
    return [cut if node is child else node for node in nodes]


def fork(strength, rows, rng):
    """Rows in which c leads to a and b, and a to b as well; and a network without that link."""
    c = rng.integers(0, 2, rows)
    a = rng.random(rows) < 0.2 + 0.5 * c
    b = rng.random(rows) < 0.1 + 0.4 * c + strength * a
    frame = pd.DataFrame({"a": a, "b": b, "c": c}).map(lambda state: "uv"[int(state)])
    return frame, [
        Node("c", "c", ("u", "v"), (), (0.5, 0.5)),
        Node("a", "a", ("u", "v"), ("c",), (0.8, 0.2, 0.3, 0.7)),
        Node("b", "b", ("u", "v"), ("c",), (0.9, 0.1, 0.5, 0.5)),
    ]


@pytest.mark.parametrize("strength", [0.1, 0.2, 0.3])
def test_the_p_value_is_a_little_above_mantel_and_haenszels(examine, strength):
    frame, nodes = fork(strength, 3000, np.random.default_rng(0))
    (finding,) = examine(nodes, frame).findings
    layers = [pd.crosstab(rows.a, rows.b).to_numpy() for _, rows in frame.groupby("c")]
    half_chi_square = StratifiedTable(layers).test_null_odds().statistic / 2
    # Bennett's bound gives up a share of the normal tail's exponent that grows with the effect.
    assert 0.6 * half_chi_square < np.log(2 / finding.p) < half_chi_square
    assert set(finding.features) == {"a", "b"} and "allowing for c" in finding.statement


@pytest.mark.parametrize("seed", range(3))
def test_each_pair_without_an_edge_is_tested_once(examine, seed):
    network = random_network(8, np.random.default_rng(seed))
    examined = examine(list(network.nodes.values()), network.sample(2000, seed))
    assert examined.tests == len(list(combinations(network.nodes, 2))) - len(network.edges)


def test_true_networks_seldom_raise_anything_even_with_missing_cells(examine):
    rng, alarms = np.random.default_rng(0), 0
    for seed in range(20):
        network = random_network(8, rng)
        frame = network.sample(1500, seed)
        frame = frame.mask(rng.random(frame.shape) < 0.15 * (seed % 2))
        alarms += bool(rejected(examine(list(network.nodes.values()), frame)))
    assert alarms <= 1


def test_what_is_rejected_is_implied_by_the_file_and_false_of_the_truth(examine):
    rng, named, tried = np.random.default_rng(1), 0, 12
    for seed in range(tried):
        network = random_network(7, rng)
        nodes = list(network.nodes.values())
        edge = network.edges[rng.integers(len(network.edges))]
        cut = without(nodes, edge.source, network.nodes[edge.target])
        truth, filed = to_pyagrum(nodes), to_pyagrum(cut)
        examined = examine(cut, network.sample(4000, seed))
        for finding in examined.findings:
            other, node = finding.features
            held = finding.statement.partition("held fixed: ")[2].partition(".")[0]
            given = held.split("; ") if held else []
            assert not truth.isIndependent([other], [node], given)
            assert not filed.existsArc(other, node) and not filed.existsArc(node, other)
        named += rejected(examined) == {frozenset((edge.source, edge.target))}
    assert named >= 0.7 * tried
