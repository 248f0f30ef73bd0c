import gzip
import pickle
import re
from dataclasses import replace

import numpy as np
import pyagrum as gum
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.network.truths import gaussian_rows, random_network
from gam_audit import BayesianNetwork, pipeline
from gam_audit.cli.main import main
from gam_audit.components.graph import Node
from gam_audit.errors import InputError
from gam_audit.models.network import formats
from gam_audit.models.network.queries import to_pyagrum
from gam_audit.settings import Settings
from tests.mutations import mutations

KINDS = ["bif", "bifxml", "net", "dsl", "xdsl"]


def audit(path, frame=None, **options):
    return pipeline.examine(Settings.of({"model": path, **options}), frame)


def same_answers(first, second):
    *others, last = first.nodes
    for name in others:
        evidence = {last: first.nodes[last].states[0]}
        np.testing.assert_allclose(
            first.query(name, evidence), second.query(name, evidence), atol=1e-4
        )


@pytest.mark.parametrize("suffix", KINDS)
def test_each_format_holds_the_same_network(tmp_path, suffix):
    network, path = random_network(8, np.random.default_rng(3)), tmp_path / f"n.{suffix}"
    gum.saveBN(to_pyagrum(list(network.nodes.values())), str(path))
    same_answers(network, BayesianNetwork.load(path))


def test_xdsl_tables_run_fastest_over_the_last_parent(tmp_path):
    states = '<state id="no"/><state id="yes"/>'
    (tmp_path / "n.xdsl").write_text(
        "<smile><nodes>"
        + "".join(f'<cpt id="{n}">{states}<probabilities>.5 .5</probabilities></cpt>' for n in "ab")
        + f'<cpt id="c">{states}<parents>a b</parents>'
        "<probabilities>.9 .1 .8 .2 .7 .3 .6 .4</probabilities></cpt></nodes></smile>"
    )
    network = BayesianNetwork.load(tmp_path / "n.xdsl")
    assert network.query("c", {"a": "no", "b": "yes"})["yes"] == pytest.approx(0.2)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("// caf\xe9\n/* a { \n */" + text.replace("0.", ".")).encode("cp1252"),
        lambda text: text.replace("}; }", '}; property "at = (1; 2)"; property a; }').encode(),
        lambda text: text.replace("{ yes, no }", '{ "yes" "no" }').encode(),
        lambda text: text.replace("disease | smoker, dust", '"disease" "smoker" "dust"').encode(),
        lambda text: text.replace("disease | smoker, dust", "disease | smoker dust").encode(),
        lambda text: text.replace("(yes) 0.7, 0.3; (no) 0.1, 0.9", "table .7 .1 .3 .9").encode(),
        lambda text: text.replace("(no) 0.1", "default 0.1").encode(),
        lambda text: text.replace("(yes) 0.7", "default 0.7").encode(),
    ],
)
def test_bif_as_other_tools_write_it(clinic, clinic_file, saved):
    clinic_file.write_bytes(saved(clinic_file.read_text()))
    assert BayesianNetwork.load(clinic_file).nodes == clinic.nodes


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("0.6, 0.4", "0.6, 0.3", "'disease' given smoker = yes, dust = 5-12 sum to 0.9, not 1"),
        ("(no, 12+) 0.5, 0.5;", "", "smoker = no, dust = 12\\+ sum to 0, not 1"),
        ("0.4, 0.6", "1.4, -0.4", "'smoker' include a negative"),
        ("0.4, 0.6", "nan, 0.6", "sum to nan"),
        ("0.4, 0.6", "0.4, 0.6, 0", "3 numbers in place of 2"),
        ("0.4, 0.6", "40%, 60%", "not numbers"),
        ("( smoker ) { table", "( smoker | cough ) { default", "form a cycle"),
        ("cough | disease", "cough | illness", "no variable 'illness'"),
        ("(yes) 0.7", "(maybe) 0.7", "'maybe'"),
        ("probability ( dust ) { table 0.5, 0.3, 0.2; }", "", "'dust' has no table"),
        ("[ 3 ]", "[ 4 ]", "declares 4 states and lists 3"),
        ("clear, Asy/Patch", "clear, clear", "lists 'clear' twice"),
        ("(no) 0.1, 0.9; }", "(no) 0.1,", "Line 18"),
    ],
)
def test_a_faulty_file_is_named(clinic_file, right, wrong, message):
    clinic_file.write_text(clinic_file.read_text().replace(right, wrong))
    with pytest.raises(InputError, match=message):
        BayesianNetwork.load(clinic_file)


@pytest.mark.parametrize("suffix", formats.SUFFIXES)
@pytest.mark.parametrize("text", ["", "a,b\n1,2\n"])
def test_what_is_no_network_is_refused_in_one_line(tmp_path, suffix, text):
    (path := tmp_path / f"n{suffix}").write_text(text)
    with pytest.raises(InputError, match=r"^[^\n]+$"):
        BayesianNetwork.load(path)


def test_a_pickle_is_never_opened(tmp_path):
    (tmp_path / "n.pkl").write_bytes(pickle.dumps(gum.fastBN("a->b")))
    with pytest.raises(InputError, match="not a network file"):
        BayesianNetwork.load(tmp_path / "n.pkl")


NAMES = st.text(min_size=1) | st.sampled_from(
    ["table", "1.5", "7", "-1", "_x0020_", "a b/c", "7\n"]
)


@given(st.lists(NAMES, min_size=4, max_size=4, unique=True))
def test_any_names_survive_saving_and_other_tools_can_read_the_file(tmp_path_factory, names):
    a, b, *states = names
    first = Node(a, a, tuple(states), (), (0.25, 0.75))
    nodes = (first, replace(first, name=b, label=b, parents=(a,), table=(0.5, 0.5, 1e-9, 1.0)))
    path = tmp_path_factory.mktemp("saved") / "n.bif"
    formats.write(nodes, path)
    assert formats.read(path) == nodes
    assert gum.loadBN(str(path)).sizeArcs() == 1


def test_a_learned_network_can_be_saved_and_audited_on_its_own_numbers(tmp_path):
    frame, _ = gaussian_rows(3, 1000, np.random.default_rng(2))
    frame.to_csv(tmp_path / "t.csv", index=False)
    run, saved = str(tmp_path / "run"), tmp_path / "n.bif"
    assert main(["run", str(tmp_path / "t.csv"), "--models", "network", "--out", run]) == 0
    assert main(["network", "save", run, "--out", str(saved)]) == 0
    network = BayesianNetwork.load(saved)
    same_answers(BayesianNetwork.load(run), network)
    for rows in (frame, network.sample(1000)):
        record = audit(saved, rows, target="v0")
        assert np.nansum(record.components[0].count) > 950 and "rmse" in record.models[0].metrics


def test_without_rows_each_node_and_edge_is_a_component(clinic_file):
    record = audit(clinic_file)
    by_features = {c.features: c for c in record.components if c.quantity.kind == "association"}
    assert len(record.components) == 5 + 4 and not record.findings
    table = next(c for c in record.components if c.features == ("disease", "smoker", "dust"))
    assert table.count is None and table.axes[0].levels == ("no", "yes")
    assert table.value[1, 1, 1] == pytest.approx(0.6)
    ill = 0.4 * 0.51 + 0.6 * 0.185
    ratio = np.exp(by_features["disease", "cough"].value[1, 1])
    assert ratio == pytest.approx(0.7 / (0.7 * ill + 0.1 * (1 - ill)), rel=0.03)


def test_rows_that_fit_raise_nothing_against_the_network(clinic, clinic_file):
    record = audit(clinic_file, clinic.sample(5000), target="disease")
    # A scan that is this good passes for a leak, whatever model reads it.
    assert [finding.kind for finding in record.findings] == ["leakage"]
    assert record.models[0].metrics["auroc"] > 0.9
    assert not any("disagree" in note for c in record.components for note in c.notes)


def test_a_link_that_the_file_lacks_is_one_finding(clinic, clinic_file):
    frame = clinic.sample(5000)
    frame.loc[(frame.smoker == "yes") & (frame.index % 3 == 0), "cough"] = "yes"
    record = audit(clinic_file, frame.mask(np.random.default_rng(0).random(frame.shape) < 0.1))
    (finding,) = record.findings
    assert (finding.kind, finding.status) == ("dependence", "supported")
    assert finding.features == ("smoker", "cough")
    assert "The rows disagree with this table" in record.component(finding.component).notes[0]


def test_a_hidden_cause_raises_no_false_alarm(clinic, clinic_file):
    record = audit(clinic_file, clinic.sample(5000).drop(columns="disease"))
    assert not record.findings and "'disease'" in record.models[0].notes[0]


def test_rows_coded_otherwise_than_the_states_are_refused(clinic, clinic_file):
    frame = clinic.sample(100)
    with pytest.raises(InputError, match="'dust' are none of its states"):
        audit(clinic_file, frame.assign(dust=frame.dust.cat.codes))


@pytest.mark.parametrize("rows", [None, 3000])
def test_edges_against_the_dictionary_are_found(clinic, clinic_file, tmp_path, rows):
    (tmp_path / "d.csv").write_text(
        "column,time_order,expected\nsmoker,,up\ndust,,down\ndisease,2,\nscan,1,\ncough,,up\n"
    )
    frame = None if rows is None else clinic.sample(rows)
    record = audit(clinic_file, frame, dictionary=tmp_path / "d.csv", target="disease")
    assert {f.features: f.status for f in record.findings if f.kind == "dependence"} == {
        ("dust", "disease"): "supported" if rows else "unverified",
        ("disease", "scan"): "unverified",
    }


@pytest.mark.parametrize(("name", "components"), [("asia", 8 + 8), ("child", 20 + 25)])
def test_published_networks_are_audited_with_no_rows(real_data, name, components):
    assert len(audit(real_data / "bif" / f"{name}.bif").components) == components


HUGIN = """class clinic
{
    inputs = ();
    outputs = ();
    HR_Desc = "Braces {}; and 100% of a \\"quote\\"";
    discrete node age { states = ("" ""); subtype = number; state_values = (40 80); }
    node ill { label = "Ill"; states = ("no" "yes, 5%"); }
    potential (age) { data = ( 0.5 0.5 ); }
    potential (ill | age)
    {
        data = (( 0.9 0.1 )  % age=40
                ( 0.3 0.7 ));  % age=80
    }
} % class clinic
"""


def test_hugins_class_form_is_read(tmp_path):
    (path := tmp_path / "n.net").write_text(HUGIN)
    assert BayesianNetwork.load(path).query("ill", {"age": "80"})["yes, 5%"] == pytest.approx(0.7)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("discrete node", "continuous node", "only discrete nodes"),
        ("inputs = ();", "instance a : other () {}", "instance a"),
        ("} % class", "", "cut short"),
        ("data = ( 0.5 0.5 );", "model_data = ( Uniform(0, 1) );", "0 numbers in place of 2"),
    ],
)
def test_what_a_hugin_file_holds_beyond_plain_tables_is_named(tmp_path, right, wrong, message):
    (path := tmp_path / "n.net").write_text(HUGIN.replace(right, wrong))
    with pytest.raises(InputError, match=message):
        formats.read(path)


def written(tmp_path, suffix):
    gum.initRandom(1)
    gum.saveBN(gum.fastBN("a{x|y}->c{u|v}<-b{p|q|r}"), str(path := tmp_path / f"n.{suffix}"))
    return path


def test_the_costs_that_genie_adds_to_a_dsl_file_are_no_nodes(tmp_path):
    nodes = formats.read(path := written(tmp_path, "dsl"))
    costs = "OBSERVATION_COST = { node a { PARENTS = (); COSTS = (0.0); }; }; };"
    path.write_text(path.read_text().rstrip().removesuffix("};") + costs)
    assert formats.read(path) == nodes


@pytest.mark.parametrize("suffix", KINDS)
def test_a_table_with_an_extra_row_is_refused(tmp_path, suffix):
    path = written(tmp_path, suffix)
    number = list(re.finditer(r"0\.\d{4,}", text := path.read_text()))[-1]
    path.write_text(text[: number.end()] + " 0.5 0.5" + text[number.end() :])
    with pytest.raises(InputError, match=r"gives \d+ numbers in place of"):
        formats.read(path)


@pytest.mark.parametrize("suffix", KINDS)
def test_a_gzipped_network_is_read_as_it_is(tmp_path, suffix):
    path, packed = written(tmp_path, suffix), tmp_path / f"N.{suffix.upper()}.gz"
    packed.write_bytes(gzip.compress(path.read_bytes()))
    assert audit(packed).models[0].nodes == formats.read(path)
    packed.write_bytes(packed.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged"):
        formats.read(packed)


@pytest.mark.parametrize("suffix", KINDS)
def test_a_damaged_file_is_a_network_or_is_refused_in_one_line(tmp_path, suffix):
    path, refused = written(tmp_path, suffix), []
    for content in mutations(path.read_bytes(), 300):
        path.write_bytes(content)
        try:
            assert all(np.isfinite(node.table).all() for node in formats.read(path))
        except InputError as error:
            refused.append(str(error))
    assert len(refused) > 30 and not any("\n" in reason for reason in refused)


def test_saving_replaces_only_a_network_of_ours_on_the_same_variables(
    clinic, clinic_file, tmp_path
):
    with pytest.raises(InputError, match="exists already"):
        clinic.save(clinic_file)
    first = Node("a", "a", ("no", "yes"), (), (0.25, 0.75))
    again, path = replace(first, table=(0.5, 0.5)), tmp_path / "saved.bif"
    formats.write([first], path)
    formats.write([again], path)
    assert formats.read(path) == (again,) and not (tmp_path / "earlier").exists()
    clinic.save(path)
    (kept,) = (tmp_path / "earlier").rglob("*.bif")
    assert formats.read(kept) == (again,)
