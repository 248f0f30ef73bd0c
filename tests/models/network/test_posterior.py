"""Scores against their definitions, and edge probabilities against a list of every graph."""

from functools import cache
from itertools import combinations, permutations

import numpy as np
import pyagrum as gum
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import softmax

from gam_audit.data.column import Column
from gam_audit.models.network import exact, scores, structure
from gam_audit.models.network.parents import parent_sets
from gam_audit.models.network.prior import Prior
from gam_audit.models.network.tables import DiscreteRows


@cache
def every_dag(n):
    pairs = np.array(list(combinations(range(n), 2)))
    upper = np.zeros((2 ** len(pairs), n, n), dtype=bool)
    upper[:, *pairs.T] = (np.arange(len(upper))[:, None] >> np.arange(len(pairs))) & 1
    relabelled = [upper[:, order][:, :, order] for order in permutations(range(n))]
    return np.unique(np.concatenate(relabelled), axis=0)


def by_enumeration(score, prior):
    n = len(prior.order)
    dags = every_dag(n)
    dags = dags[((dags <= prior.allowed) & (dags >= prior.required)).all(axis=(1, 2))]
    sets = [[p for p in range(n) if mask >> p & 1] for mask in range(2**n)]
    local = np.array([[score(node, set(s) - {node}) for s in sets] for node in range(n)])
    fit = local[np.arange(n), 2 ** np.arange(n) @ dags].sum(axis=1)
    return np.tensordot(softmax(fit + prior.log_odds * dags.sum(axis=(1, 2))), dags, 1)


def chain(n, rows, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.standard_normal((n, rows))
    for node in range(1, n):
        values[node] += 0.7 * values[node - 1] + 0.4 * values[0]
    return values


def problem(n, kind, constrained):
    values = chain(n, 60)
    discrete = scores.bdeu(np.digitize(values, [0]).astype(np.int32), [2] * n)
    score = discrete if kind == "bdeu" else scores.bge(values)
    times = [None, None, 2, 1, None] if constrained else [None] * 5
    columns = [Column(name, time_order=time) for name, time in zip("abcde", times, strict=True)]
    prior = Prior.of(columns[:n], ["d->a"] * constrained, ["a->b"] * constrained)
    choices = [
        parent_sets(node, np.flatnonzero(prior.allowed[:, node]), score, prior, prune=False)
        for node in range(n)
    ]
    return choices, prior, by_enumeration(score, prior)


def test_the_enumeration_lists_every_dag():
    assert [len(every_dag(n)) for n in (4, 5)] == [543, 29_281]


@pytest.mark.parametrize("constrained", [False, True])
@pytest.mark.parametrize("kind", ["bdeu", "bge"])
@pytest.mark.parametrize("n", [4, 5])
def test_both_methods_agree_with_enumeration(n, kind, constrained):
    choices, prior, truth = problem(n, kind, constrained)
    assert ((truth > 0.04) & (truth < 0.96)).sum() >= 2
    np.testing.assert_allclose(exact.edge_probabilities(choices), truth, atol=1e-9)
    runs, _ = structure.sample(choices, prior, 60, np.random.default_rng(0))
    # 960 chains leave a standard error below 0.01.
    np.testing.assert_allclose(runs.mean(axis=0), truth, atol=0.03)


def test_the_sampler_keeps_the_prior_on_graphs_and_not_that_on_orders():
    prior, flat = (
        Prior.of([Column(name) for name in "abcde"]),
        scores.MarginalLikelihood(lambda subsets: ((subset, 0.0) for subset in subsets)),
    )
    choices = [
        parent_sets(node, np.flatnonzero(prior.allowed[:, node]), flat, prior, prune=False)
        for node in range(5)
    ]
    runs, _ = structure.sample(choices, prior, 60, np.random.default_rng(0))
    edges, by_orders = by_enumeration(flat, prior).sum(), 10 * 0.4 / 1.4
    assert abs(edges - by_orders) > 0.7
    assert runs.mean(axis=0).sum() == pytest.approx(edges, abs=0.1)


def test_candidates_and_pruning_lose_little_against_the_exact_sum():
    codes = np.digitize(chain(13, 300), [0]).astype(np.int32)
    prior, rng = Prior.of([Column(str(node)) for node in range(13)]), np.random.default_rng(0)
    found = structure.learn(DiscreteRows(codes, [2] * 13, rng), prior, rng)
    score = scores.bdeu(codes, [2] * 13)
    truth = exact.edge_probabilities(
        [
            parent_sets(i, np.flatnonzero(prior.allowed[:, i]), score, prior, prune=False)
            for i in range(13)
        ]
    )
    assert found.error is not None and not found.unsettled
    np.testing.assert_allclose(found.links, truth + truth.T, atol=0.12)


def test_bdeu_is_the_product_of_each_rows_predicted_chance():
    codes = np.random.default_rng(0).integers(0, [[2], [3], [4]], (3, 80)).astype(np.int32)

    def sequential(shape, lines):
        weight, total = np.full(shape, scores.PRIOR_ROWS / np.prod(shape)), 0.0
        for cell in map(tuple, lines.T):
            total += np.log(weight[cell] / weight[cell[:-1]].sum())
            weight[cell] += 1
        return total

    expected = sequential((2, 3, 4), codes) - sequential((4,), codes[2:])
    assert scores.bdeu(codes, [2, 3, 4])(2, [0, 1]) == pytest.approx(expected)


def test_parents_scored_together_score_as_they_do_alone():
    sizes = [2, 5, 3, 4, 2, 3, 12, 12, 12]
    codes = np.random.default_rng(0).integers(0, np.c_[sizes], (9, 4000)).astype(np.int32)
    choices = [parents for size in range(5) for parents in combinations([0, 1, *range(3, 9)], size)]
    together = scores.bdeu(codes, sizes).each(2, [scores.subset_of(one) for one in choices])
    assert together == pytest.approx([scores.bdeu(codes, sizes)(2, one) for one in choices])
    assert np.isinf(together).any()


def test_bge_is_the_product_of_each_rows_predictive_density():
    values = stats.zscore(chain(3, 30), axis=1)

    def sequential(lines):
        size = len(lines)
        mean, scatter, total = np.zeros(size), 0.5 * np.eye(size), 0.0
        for weight, row in enumerate(lines.T, 1):
            shape = scatter * (weight + 1) / (weight * (weight + 2))
            total += stats.multivariate_t(mean, shape, weight + 2).logpdf(row)
            scatter = scatter + np.outer(row - mean, row - mean) * weight / (weight + 1)
            mean = mean + (row - mean) / (weight + 1)
        return total

    expected = sequential(values) - sequential(values[:2]) - sequential(values[2:])
    assert scores.bge(values)(2, [0, 1]) == pytest.approx(expected)


@given(st.integers(0, 29_280))
def test_an_arrow_is_one_that_all_equivalent_graphs_share(index):
    graph = every_dag(5)[index]
    network = gum.fastBN("a;b;c;d;e")
    network.addArcs([tuple(edge) for edge in np.argwhere(graph).tolist()])
    linked = graph | graph.T
    triples = [
        (a, middle, b)
        for a, middle, b in permutations(range(5), 3)
        if linked[a, middle] and linked[middle, b] and not linked[a, b]
    ]
    arrows = set(map(tuple, np.argwhere(structure.identified(graph, graph & False, triples))))
    shared = gum.EssentialGraph(network).arcs()
    assert arrows <= shared and bool(arrows) == bool(shared)
