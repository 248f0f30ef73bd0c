import re
from graphlib import TopologicalSorter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, logsumexp
from scipy.stats import multivariate_normal

from benchmarks.contextual.networks import samples
from gam_audit import pipeline
from gam_audit.errors import InputError
from gam_audit.models.contextual.networks import score
from gam_audit.models.contextual.networks.estimator import ContextualNetwork
from gam_audit.report import html
from gam_audit.settings import Settings

FAMILIES = ["contextual-network", "contextual-markov", "contextual-correlation"]


@pytest.fixture(scope="module")
def ward():
    """Pressure and pulse go together in the young and oppositely in the old: on average, not."""
    random, n = np.random.default_rng(0), 2000
    age, (pressure, noise) = random.uniform(20, 90, n), random.normal(size=(2, n))
    pulse = pressure * np.where(age < 55, 0.8, -0.8) + noise
    return pd.DataFrame(
        {
            "age": age,
            "pressure": 120 + 20 * pressure,
            "pulse": 80 + 10 * pulse,
            "died": np.where(random.random(n) < expit(pulse), "yes", "no"),
            "creatinine": age / 30 + random.normal(size=n),
            "frailty": np.where(random.random(n) < 0.2, np.nan, age / 30 + random.normal(size=n)),
            "unit": random.choice(["icu", "medical", "surgical"], n),
        }
    )


def audit(frame, **options):
    options = {"target": "died", "models": FAMILIES[0], "context": "age", **options}
    return pipeline.examine(Settings.of(options), frame)


@pytest.mark.parametrize(
    ("truth", "encoder"), [("chain", "spline"), ("chain", "tree"), ("mixture", "neural")]
)
def test_weights_are_far_closer_than_those_of_any_one_network(truth, encoder):
    old, new = samples(truth, 0, 1500)
    model = ContextualNetwork(old.contexts, encoder=encoder).fit(old.frame)
    assert new.error(model.networks(new.frame)) < 0.2 * new.error(new.weights.mean(axis=0))


@settings(max_examples=3)
@given(st.integers(0, 999))
def test_each_rows_network_is_acyclic_even_if_the_true_directions_vary(seed):
    old, new = samples("reversing", seed, 300)
    for network in ContextualNetwork(old.contexts).fit(old.frame).networks(new.frame[:20]):
        parents = {node: np.flatnonzero(into) for node, into in enumerate(network.T)}
        assert len(list(TopologicalSorter(parents).static_order())) == len(network)


@pytest.mark.parametrize("kind", ["correlation", "markov"])
def test_undirected_weights_agree_with_each_groups_own_matrix(kind):
    random, group = np.random.default_rng(0), np.tile(["a", "b"], 2000)
    x, y, z = random.normal(size=(3, 4000))
    y += x * np.where(group == "a", 1, -0.5)
    frame = pd.DataFrame({"group": group, "x": 1000 * x, "y": y, "z": z + y})
    fitted = ContextualNetwork("group", kind).fit(frame).networks(frame[:2])
    for matrix, (_, rows) in zip(fitted, frame.groupby("group"), strict=True):
        expected = rows.corr(numeric_only=True).to_numpy()
        if kind == "markov":
            precision = np.linalg.inv(expected)
            expected = 2 * np.eye(3) - precision / np.sqrt(np.outer(*[np.diag(precision)] * 2))
        np.testing.assert_allclose(matrix, expected, atol=0.06)


def test_the_score_is_the_marginal_likelihood_of_a_normal_model():
    random = np.random.default_rng(0)
    c, x, noise = random.normal(size=(3, 40))
    y, functions = x * c + noise, np.column_stack([np.ones(40), c])
    design, sizes = x[:, None] * functions, np.exp(np.linspace(-3, 3, 300))

    def evidence(covariance):
        normal = multivariate_normal(cov=covariance)
        return logsumexp(normal.logpdf(y / sizes[:, None]) - 40 * np.log(sizes))

    linked = [evidence(np.eye(40) + design / [1, p] @ design.T) for p in score._PRECISIONS]
    expected = logsumexp(linked) - np.log(len(linked)) - evidence(np.eye(40))
    found = score.VaryingScore(np.array([x, y]), functions)(1, [0])
    assert found == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("family", FAMILIES)
def test_an_audit_finds_the_link_that_turns_round_and_none_that_the_context_makes(ward, family):
    record = audit(ward, models=family)
    (model,) = record.models
    links = {frozenset((edge.source, edge.target)) for edge in model.edges}
    assert {"pressure", "pulse"} in links and {"pulse", "died"} in links
    assert set().union(*links) == {"pressure", "pulse", "died"}
    assert {"pressure", "pulse", "age"} in [set(finding.features) for finding in record.findings]
    page = html.render(record)
    assert re.search(
        "link between (pressure and pulse|pulse and pressure) is reversed when age", page
    )
    assert "levels have no order" in page and 'class="network"' in page


def test_archetypal_networks_become_profiles(ward):
    (model,) = audit(ward, encoder="neural").models
    assert any(
        re.match("pulse on pressure|pressure on pulse", effect)
        for profile in model.profiles
        for effect in profile.effects
    )


@pytest.mark.parametrize("encoder", ["spline", "neural"])
def test_unlinked_columns_give_an_empty_network(ward, encoder):
    frame = ward[["age", "pressure", "creatinine"]]
    record = audit(frame, target=None, encoder=encoder)
    assert (record.models[0].edges, record.components, record.findings) == ((), (), ())
    assert not ContextualNetwork("age", encoder=encoder).fit(frame).networks(frame).any()


def test_required_and_forbidden_edges_hold(ward):
    (model,) = audit(ward, require="creatinine->died", forbid="pressure->pulse").models
    arcs = {(edge.source, edge.target) for edge in model.edges}
    assert ("creatinine", "died") in arcs and ("pressure", "pulse") not in arcs


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"context": ""}, "--context"),
        ({}, {"context": "died"}, "it is the target"),
        ({}, {"require": "pulse->died,died->pulse"}, "cycle"),
        ({}, {"require": "puls->died"}, "pulse"),
        ({}, {"context": "age,pressure,pulse,creatinine,frailty,unit"}, "two columns besides"),
        ({f"x{k}": np.sin(np.arange(2000) * k) for k in range(1, 61)}, {}, "--exclude"),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(ward, change, options, message):
    with pytest.raises(InputError, match=message):
        audit(ward.assign(**change), **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"kind": "causal"}, "bayesian, markov"), ({}, "'died' is not a number")],
)
def test_the_estimator_names_bad_input(ward, options, message):
    with pytest.raises(InputError, match=message):
        ContextualNetwork("age", **options).fit(ward)
