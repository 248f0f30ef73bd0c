from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyagrum as gum
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.network.truths import links_of, random_network
from gam_audit import BayesianNetwork
from gam_audit.cli.main import main
from gam_audit.errors import InputError
from gam_audit.models.network.nodes import families_of, tables_of
from gam_audit.models.network.queries import to_pyagrum


def test_bayes_rule_by_hand(clinic):
    ill = 0.5 * 0.3 + 0.3 * 0.6 + 0.2 * 0.9
    chances = clinic.query("Disease", {"SMOKER": True, "cough": " Yes"})
    assert chances["yes"] == pytest.approx(ill * 0.7 / (ill * 0.7 + (1 - ill) * 0.1))


@given(st.integers(0, 10_000))
def test_a_query_is_a_slice_of_the_joint_distribution(seed):
    network = random_network(6, np.random.default_rng(seed))
    nodes = list(network.nodes.values())
    factors = zip(tables_of(nodes), families_of(nodes), strict=True)
    joint = np.einsum(*(part for factor in factors for part in factor), [1, 5, 3])[:, 0, 1]
    answer = network.query(nodes[1].name, {nodes[5].name: "a", nodes[3].name: "b"})
    np.testing.assert_allclose(answer, joint / joint.sum(), atol=1e-4)


@given(st.integers(0, 10_000), st.integers(0, 4))
def test_separation_agrees_with_pyagrum_and_shows_a_real_path(seed, held):
    rng = np.random.default_rng(seed)
    network = random_network(9, rng)
    oracle = to_pyagrum(list(network.nodes.values()))
    for _ in range(10):
        a, b, *given = rng.permutation(list(network.nodes))[: 2 + held].tolist()
        path = network.open_path(a, b, given)
        assert (not path) == oracle.isIndependent(a, b, given)
        assert len(set(path)) == len(path)
        assert {frozenset(step) for step in pairwise(path)} <= links_of(network)
    blanket = network.markov_blanket(a)
    assert all(network.independent(a, b, blanket) for b in network.nodes.keys() - {a, *blanket})


@pytest.mark.parametrize(
    ("variable", "evidence", "message"),
    [
        ("smoker", {"disease": "no", "scan": "Asy/Patch"}, "impossible"),
        ("disease", {"disease": "no", "scan": "Asy/Patch"}, "impossible"),
        ("smoke", {}, "no variable 'smoke'. Did you mean 'smoker'"),
        ("smoker", {"dust": 7}, "no state '7'. Use '<5', '5-12' or '12\\+'"),
    ],
)
def test_a_bad_question_is_named(clinic, variable, evidence, message):
    with pytest.raises(InputError, match=message):
        clinic.query(variable, evidence)


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("query disease --given smoker=yes dust=<5", "0.3000  disease = yes"),
        ("query disease --given smoker=no,dust=12+", "0.5000  disease = yes"),
        ("independent smoker dust", "Separated"),
        ("independent smoker dust --given cough,scan", "smoker -> disease <- dust"),
        ("blanket smoker", "disease\ndust\n"),
        ("show", "1.00  disease -> cough"),
    ],
)
def test_the_command_line_answers(clinic_file, capsys, words, printed):
    action, *rest = words.split()
    assert main(["network", action, str(clinic_file), *rest]) == 0
    assert printed in capsys.readouterr().out


def test_the_command_line_refuses_in_one_line(clinic_file, capsys):
    assert main(["network", "query", str(clinic_file), "scan", "--given", "cough"]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_a_name_in_the_evidence_may_hold_a_comma(clinic_file, capsys):
    clinic_file.write_text(clinic_file.read_text().replace("smoker", '"smoker, ever"'))
    given = ["--given", "smoker, ever=no,dust=12+"]
    assert main(["network", "query", str(clinic_file), "disease", *given]) == 0
    assert "0.5000  disease = yes" in capsys.readouterr().out


def turned(network, arrows):
    """The same network, with arrows drawn only on these edges."""
    edges = [replace(e, directed=(e.source, e.target) in arrows) for e in network.edges]
    return BayesianNetwork(list(network.nodes.values()), edges)


def test_a_link_without_an_arrow_makes_no_collider(clinic):
    drawn = turned(clinic, [("smoker", "disease")])
    assert drawn.independent("smoker", "dust", "disease")
    assert drawn.describe(drawn.open_path("smoker", "dust")) == "smoker -> disease -- dust"
    assert drawn.rests_on_unknown_directions("smoker", "dust")
    assert not drawn.rests_on_unknown_directions("scan", "cough", "disease")


@given(st.integers(0, 10_000), st.integers(0, 3))
def test_dropping_the_arrows_that_no_rows_could_tell_changes_no_separation(seed, held):
    rng = np.random.default_rng(seed)
    network = random_network(8, rng)
    oracle, names = to_pyagrum(list(network.nodes.values())), list(network.nodes)
    drawn = turned(network, {(names[a], names[b]) for a, b in gum.EssentialGraph(oracle).arcs()})
    for _ in range(20):
        a, b, *given = rng.permutation(names)[: 2 + held].tolist()
        assert drawn.independent(a, b, given) == oracle.isIndependent(a, b, given)
