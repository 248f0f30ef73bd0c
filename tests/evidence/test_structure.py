from dataclasses import replace

import numpy as np
import pytest

from benchmarks.network.paradoxes import CASES, plant
from gam_audit import pipeline
from gam_audit.analyst.prompts import Prompts
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity
from gam_audit.components.finding import Finding
from gam_audit.components.graph import Edge, Node
from gam_audit.components.model import Fit, Model
from gam_audit.data.column import Column
from gam_audit.evidence.structure import explain
from gam_audit.findings.accounts import account
from gam_audit.report import html
from gam_audit.settings import Settings

PARADOX = Finding(
    "f", "effect", ("x",), "paradox", "supported", "high", "", "", facts=("Known already.",)
)


def part(id, kind, response, features, importance=0.0):
    quantity = Quantity(kind, "linear", "", "", response)
    axes = (Axis(response, levels=("a",)),)
    return Component(id, "", features, "", quantity, axes, np.zeros(2), importance=importance)


def read(links, time="", turned_by="z", weak=()):
    """Links are written `a>b` with an arrow and `a-b` without; `time` lists names in order."""
    edges = [Edge(a, b, 1.0, mark == ">") for a, mark, b in links.split()]
    columns = {n: Column(n, time_order=time.index(n) if n in time else None) for n in "uwxyz"}
    nodes = tuple(
        Node(n, n, parents=tuple(e.source for e in edges if e.target == n), table=(1.0,))
        for n in columns
    )
    parts = [part(n, "probability", column, (n,)) for n, column in columns.items()] + [
        part(
            link, "association", columns[link[2]], tuple(link[::2]), 0.001 if link in weak else 0.2
        )
        for link in links.split()
    ]
    network = Fit(
        Model("n", "network", "", "", nodes=nodes, edges=tuple(edges)), tuple(parts), None
    )
    gam = Fit(Model("e", "ebm", "", ""), (part("effect", "effect", columns["y"], ("x",)),), None)
    finding = replace(PARADOX, turned_by=tuple(turned_by), by_tests=account("paradox"))
    return explain([finding], [gam, network])[0]


@pytest.mark.parametrize(
    ("links", "time", "role", "words"),
    [
        ("z>x z>y x>y", "", "common cause", "a common cause: x ← z → y."),
        ("z>w w>x", "zwxy", "common cause", "x ← w ← z → y (the last step from the adj"),
        ("z>x z-y x-y", "zx", "common cause", "x ← z → y"),
        ("u>x u>z z>y", "", "common cause", "stand-in for a common cause: x ← u → z → y"),
        ("x>z z>y x>y", "", "mediator", "a mediator: x → z → y"),
        ("x>w w>z", "xwzy", "mediator", "x → w → z → y"),
        ("x>z y>z x>y", "", "common effect", "Berkson's paradox): x → z ← y"),
        ("x>y x>w w>z y>z", "", "common effect", "x → w → z ← y"),
        ("x-z z-y x-y", "", "cannot tell", "directions in x — z"),
        ("x>z z-y x-y", "xz", "cannot tell", "directions in x → z"),
        ("x-z z>y x>y", "", "cannot tell", "directions in x — z"),
        ("y>z z>x", "yzx", "cannot tell", "directions in x ← z"),
        ("x>w w>z", "zxy", "cannot tell", "directions in x → w → z"),
        ("x>y y>z", "xyz", "cannot tell", "no one clear path"),
        ("x>w z>w z>y", "", "cannot tell", "no one clear path"),
        ("u>x u>z x>w w>z z>y", "", "cannot tell", "no one clear path"),
    ],
)
def test_a_role_is_named_only_where_the_directions_settle_it(links, time, role, words):
    finding = read(links, time)
    assert finding.role == role
    assert words in finding.facts[0] and finding.facts[1:] == PARADOX.facts


def test_a_faint_link_does_not_outweigh_a_strong_path():
    links = "u>x u>z x>z z>y"
    assert read(links, weak=["x>z"]).role == "common cause"
    assert read(links, weak=["u>z"]).role == "mediator"


def test_variables_with_different_roles_are_each_named_and_none_is_blamed():
    finding = read("z>x z>y x>w w>y", turned_by="zw")
    assert (finding.role, finding.cause) == ("cannot tell", "unknown")
    assert "common cause" in finding.facts[0] and "mediator" in finding.facts[1]


def test_a_direction_that_no_adjustment_turns_keeps_its_account_and_gains_a_path():
    finding = read("x>w w>y", turned_by="")
    assert finding.role == "cannot tell" and "x → w → y" in finding.facts[0]
    assert finding.by_tests == account("paradox")


def test_a_variable_that_the_network_lacks_is_no_error():
    assert read("x>y", turned_by="q").role == "cannot tell"


def test_without_a_network_nothing_changes():
    assert explain([PARADOX], [Fit(Model("e", "ebm", "", ""), (), None)]) == (PARADOX,)


@pytest.mark.parametrize(
    ("case", "cause"),
    [("Confounder", "confounding"), ("Mediator", "real effect"), ("Collider", "selection")],
)
def test_a_planted_paradox_is_explained_in_the_prompt_and_the_report(case, cause, tmp_path):
    frame, dictionary = plant(CASES[case], 2000, np.random.default_rng(1))
    dictionary.to_csv(tmp_path / "d.csv", index=False)
    options = {"target": "y", "models": "ebm,network", "dictionary": tmp_path / "d.csv"}
    record = pipeline.examine(Settings.of(options), frame[["x", "y", "z"]])
    (finding,) = (f for f in record.findings if f.kind == "paradox" and f.features == ("x",))
    assert (finding.turned_by, finding.role, finding.cause) == (("z",), CASES[case].role, cause)
    said = f"the network shows it as a {finding.role}"
    assert said in Prompts().component(record, record.component(finding.component)).user
    assert said in html.render(record)
