import numpy as np
import pandas as pd
import pyagrum as gum
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.network.truths import Tally, gaussian_rows, links_of, random_network, skeleton
from gam_audit import BayesianNetwork, pipeline
from gam_audit.components.record import Record
from gam_audit.data.column import Column
from gam_audit.disclosure.rules import Disclosure
from gam_audit.errors import InputError
from gam_audit.models.network.nodes import tables_of
from gam_audit.models.network.queries import to_pyagrum
from gam_audit.models.network.tables import safe_table
from gam_audit.models.network.variables import axis_of, cuts_of, states_of
from gam_audit.settings import Settings


def arrows(network):
    return {(edge.source, edge.target) for edge in network.edges if edge.directed}


def audit(frame, models="network", **options):
    return pipeline.examine(Settings.of({"models": models, **options}), frame)


def test_a_collider_and_what_follows_from_it_get_arrows(clinic):
    assert arrows(BayesianNetwork.learn(clinic.sample(10_000))) == arrows(clinic)


def test_a_chain_gets_no_arrow_until_its_time_order_is_declared(clinic, tmp_path):
    frame = clinic.sample(3000)[["smoker", "disease", "cough"]]
    learned = BayesianNetwork.learn(frame)
    assert len(learned.edges) == 2 and not arrows(learned)
    assert (
        learned.links.loc["smoker", "disease"] > 0.99 > 0.2 > learned.links.loc["smoker", "cough"]
    )
    (tmp_path / "d.csv").write_text("column,time_order\nsmoker,0\ndisease,1\n")
    declared = BayesianNetwork.learn(frame, dictionary=tmp_path / "d.csv")
    assert arrows(declared) == {("smoker", "disease"), ("disease", "cough")}


def test_required_and_forbidden_edges_are_obeyed_in_a_large_network():
    truth = random_network(15, np.random.default_rng(1))
    a, b = truth.edges[0].source, truth.edges[0].target
    c = next(n for n in truth.nodes if n != a and frozenset((a, n)) not in links_of(truth))
    learned = BayesianNetwork.learn(
        truth.sample(2000), require=f"{c}->{a}", forbid=[f"{a}->{b}", f"{b.upper()} -> {a}"]
    )
    assert (c, a) in arrows(learned)
    assert learned.links.loc[a, b] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"require": "smoker->dust,dust->cough,cough->smoker"}, "form a cycle: .*dust -> cough"),
        ({"require": "smoker->smoker"}, "form a cycle"),
        ({"require": "smoker->coff"}, "no column 'coff'"),
        ({"forbid": "smoker-"}, "as 'A->B', in quotes"),
        ({"require": "smoker->dust", "forbid": "smoker->dust"}, "both required and forbidden"),
    ],
)
def test_a_bad_prior_is_named(clinic, options, message):
    with pytest.raises(InputError, match=message):
        BayesianNetwork.learn(clinic.sample(100), **options)


def test_a_wide_table_is_refused_with_advice():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 201))).add_prefix("x")
    with pytest.raises(InputError, match=r"at most 200 variables.*--exclude"):
        audit(frame)


def test_missing_cells_cost_no_rows_and_make_no_false_links(clinic):
    frame = clinic.sample(4000)
    holes = np.arange(5) == np.random.default_rng(0).integers(5, size=(4000, 1))
    assert links_of(BayesianNetwork.learn(frame.mask(holes))) == links_of(clinic)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("discrete", [False, True])
def test_a_mostly_missing_column_gets_no_link_from_its_own_filled_cells(discrete, seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.standard_normal((1000, 4)), columns=list("abcd"))
    frame["b"] += frame.a
    frame = (frame > 0).astype(object) if discrete else frame
    frame["d"] = frame.d[:60]
    assert links_of(BayesianNetwork.learn(frame)) == {frozenset("ab")}


def test_tables_agree_with_exact_em_where_complete_rows_mislead(clinic):
    frame = clinic.sample(1500)[["disease", "cough"]]
    hidden = (frame.cough == "no") & (np.random.default_rng(0).random(1500) < 0.7)
    frame["disease"] = frame.disease.mask(hidden)
    learned = BayesianNetwork.learn(frame, require="disease->cough", min_cell=1)
    template = to_pyagrum(list(learned.nodes.values()))
    learner = gum.BNLearner(frame, template).useEM(1e-5).useSmoothingPrior(1)
    exact = learner.learnParameters(template.dag())
    for name, table in zip(learned.nodes, tables_of(list(learned.nodes.values())), strict=True):
        np.testing.assert_allclose(table, exact.cpt(name).toarray(), atol=0.025)
    assert (frame.disease.dropna() == "yes").mean() - learned.query("disease")["yes"] > 0.1


@pytest.mark.parametrize("missing", [0, 0.15])
def test_a_continuous_table_is_learned_by_the_gaussian_score(missing):
    rng = np.random.default_rng(0)
    frame, truth = gaussian_rows(14, 1500, rng)
    frame["v0"] = np.exp(2 * frame.v0)
    record = audit(frame.mask(rng.random(frame.shape) < missing))
    (model,) = record.models
    assert "Gaussian" in model.method
    assert Tally().plus(skeleton((e.source, e.target) for e in model.edges), truth).errors <= 1
    assert len(record.components) == 14 + len(model.edges)


@pytest.mark.parametrize("missing", [0, 0.15])
def test_a_markov_network_links_the_parents_of_a_collider(missing):
    rng = np.random.default_rng(0)
    a, b, c, d, e = rng.standard_normal((5, 3000))
    frame = pd.DataFrame({"a": a, "b": b, "c": a + b + c, "d": a + b + c + d, "e": e})
    frame = frame.mask(rng.random(frame.shape) < missing).assign(ward=rng.choice(list("xyz"), 3000))
    record = audit(frame, "markov")
    (model,) = record.models
    assert {e.source + e.target for e in model.edges} == {"ab", "ac", "bc", "cd"}
    assert not any(edge.directed for edge in model.edges) and "'ward'" in model.notes[0]
    between = next(c for c in record.components if c.features == ("a", "b"))
    assert float(between.notes[0].split()[-1][:-1]) == pytest.approx(-0.5, abs=0.05)
    assert between.upper[-2] < 0 < between.lower[0]


def test_a_mixed_table_with_an_outcome_is_scored_on_held_out_rows(clinic, tmp_path):
    frame = clinic.sample(3000)
    frame["crp"] = np.random.default_rng(0).normal(10 + 4 * (frame.disease == "yes"), 2)
    record = audit(frame, target="disease")
    (model,) = record.models
    assert model.metrics["rows"] == 600 and 0.95 < model.metrics["auroc"] < 1
    assert {finding.kind for finding in record.findings} <= {"leakage"}
    (tmp_path / "audit.json").write_bytes(record.to_json())
    assert Record.load(tmp_path).models[0].nodes == model.nodes
    network = BayesianNetwork.load(tmp_path)
    assert network.query("disease", {"crp": 17})["yes"] > 0.8
    assert network.query("disease", {"crp": "7.5"})["yes"] < 0.1


def test_the_order_of_rows_and_columns_changes_nothing(clinic):
    frame = clinic.sample(300)
    shuffled = frame.sample(frac=1, random_state=0).iloc[:, ::-1]
    assert BayesianNetwork.learn(frame).nodes == BayesianNetwork.learn(shuffled).nodes


def test_repeated_rows_of_a_patient_are_no_new_evidence():
    rng = np.random.default_rng(0)
    patients = pd.DataFrame(rng.choice(["no", "yes"], (100, 5)), columns=list("abcde"))
    frame = pd.concat([patients.assign(patient=range(100))] * 30)
    assert not BayesianNetwork.learn(frame, group="patient").edges


def test_hundreds_of_levels_are_pooled():
    rng = np.random.default_rng(0)
    code = rng.zipf(1.3, 5000) % 300
    frame = pd.DataFrame({"code": [f"C{c}" for c in code], "ill": (code == 1) | (code == 3)})
    learned = BayesianNetwork.learn(frame)
    assert len(learned.nodes["code"].states) == 12 and len(learned.edges) == 1


def test_a_group_of_four_takes_the_overall_chances():
    table = safe_table(np.array([[201.0, 3], [80, 120], [0, 4]]), Disclosure(5))
    assert table[2, 1] == pytest.approx(0.31, abs=0.02)


def test_no_count_in_a_component_is_exact_enough_to_reveal_a_small_cell(clinic):
    counts = [c.count[np.isfinite(c.count)] for c in audit(clinic.sample(200)).components]
    assert len(counts) > 5 and not (np.concatenate(counts) % 5).any()


@given(st.lists(st.floats(-1e9, 1e9) | st.integers(0, 3).map(float), min_size=10, max_size=80))
def test_each_band_holds_enough_people_and_its_name_reads_back(values):
    series = pd.Series(values)
    axis = axis_of(Column("x"), series, 4, 5)
    if axis.numeric:
        assert np.bincount(axis.locate(series), minlength=axis.size - 1).min() >= 5
        assert cuts_of(states_of(axis)) == axis.edges[1:-1]
    else:
        assert sorted(values)[4] == sorted(values)[-5]


def test_alarm_is_recovered(real_data):
    alarm = BayesianNetwork.load(real_data / "bif" / "alarm.bif")
    learned = BayesianNetwork.learn(alarm.sample(5000))
    assert Tally().plus(links_of(learned), links_of(alarm)).f1 >= 0.93


def test_a_link_turned_round_to_spare_a_large_table_gets_no_arrow():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 4, (3000, 5)), columns=["a", "b", "c", "d", "weak"])
    frame["b"] = np.where(rng.random(3000) < 0.4, frame.a, frame.b)
    total = frame.a + frame.b + frame.c + 0.5 * frame.weak + rng.normal(0, 1.5, 3000)
    frame = frame.assign(d=pd.qcut(total, 4, labels=False)).map("pqrs".__getitem__)
    learned = BayesianNetwork.learn(frame)
    assert "d" in learned.nodes["weak"].parents
    assert not any(source == "d" for source, _ in arrows(learned))
