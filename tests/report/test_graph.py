from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.network.truths import random_network
from gam_audit.components.graph import Edge, Node
from gam_audit.components.model import Model
from gam_audit.report.graph import draw
from tests.report.samples import CHANCE, component, finding, levels


def model_of(edges, labels=None):
    names = dict.fromkeys(name for edge in edges for name in (edge.source, edge.target))
    nodes = tuple(Node(name, (labels or {}).get(name, name)) for name in names)
    return Model("network", "network", "A network", "", nodes=nodes, edges=tuple(edges))


def drawn(markup):
    return {
        g.findtext("title") for g in ElementTree.fromstring(markup).iterfind(".//g[@class='node']")
    }


def test_only_known_directions_get_arrows_and_doubtful_links_are_dashed():
    figure = draw(model_of([Edge("a", "b", 1.0, True), Edge("b", "c", 0.6)]))
    assert figure.count('class="arrow"') == 1 and figure.count('"4 4"') == 1
    assert "no proof of cause" in figure


def test_a_label_stays_text():
    label = "<script>{0} & {{x}}"
    assert label in drawn(draw(model_of([Edge("a", "b", 1.0)], {"a": label})))


def test_yellow_means_a_finding_and_every_shape_leads_to_a_chart():
    a, b, c = (levels(name, "no", "yes") for name in "abc")
    tables = [
        component(*axes, quantity=replace(CHANCE, response=axes[-1].column))
        for axes in ([a], [a, b], [b, c])
    ]
    link = replace(component(b, a, quantity=replace(CHANCE, kind="association")), id="link")
    found = finding(component(c), "on c")
    model = replace(model_of([Edge("a", "b", 1.0), Edge("b", "c", 1.0)]), id="m")
    figure = ElementTree.fromstring(draw(model, ["a"], [*tables, link], [found]))
    assert {shape.findtext("g/title"): shape.get("href") for shape in figure.iter("a")} == {
        "a": f"#component-{tables[0].id}",
        "b": f"#component-{tables[1].id}",
        "c": f"#finding-{found.id}",
        "a — b (100%)": "#component-link",
        "b — c (100%)": f"#component-{tables[2].id}",
    }
    yellow = figure.findall(".//rect[@fill='#fdf2d9']/..")
    assert [node.findtext("title") for node in yellow] == ["c"]


def test_long_names_that_start_alike_are_told_apart():
    stem = "Daily activities needing help in the two weeks before admission, as reported by the "
    figure = draw(model_of([Edge("a", "b", 1.0)], {"a": stem + "patient", "b": stem + "family"}))
    assert "patient</text>" in figure and "family</text>" in figure


def test_a_large_network_is_drawn_around_its_focus():
    figure = draw(model_of([Edge(f"n{i}", f"n{i + 1}", 1.0) for i in range(150)]), ["n90", "n3"])
    assert {"n2", "n3", "n4", "n89", "n90", "n91"} <= drawn(figure)
    assert len(drawn(figure)) == 24 and "24 of 151 variables" in figure


@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)), min_size=1), st.booleans())
def test_any_graph_is_drawn_whole_even_with_cycles(pairs, directed):
    edges = [Edge(f"n{a}", f"n{b}", 1.0, directed) for a, b in pairs if a != b][:40]
    assert draw(model_of(edges)).count('class="edge"') == len(edges)


def test_in_a_browser_labels_fit_and_no_edge_runs_behind_a_box(browser):
    edges = random_network(30, np.random.default_rng(0)).edges
    page = browser.new_page()
    page.set_content(draw(model_of(edges, {"v1": "Mean arterial pressure on the third day, mmHg"})))
    boxes, texts, hidden = page.evaluate(
        """() => {
          const all = query => [...document.querySelectorAll(query)];
          const sides = b => [b.x, b.y, b.x + b.width, b.y + b.height];
          const boxes = all('rect').map(box => sides(box.getBBox()));
          const points = all('.edge .wire').flatMap(path =>
            [...Array(50).keys()].map(i => path.getPointAtLength(path.getTotalLength() * i / 50)));
          const behind = p => boxes.some(([a, b, c, d]) =>
            p.x > a && p.x < c && p.y > b + 1 && p.y < d - 1);
          return [boxes, all('text').map(t => t.getBBox().width), points.filter(behind).length];
        }"""
    )
    assert max(texts) < boxes[0][2] - boxes[0][0] and hidden == 0
    assert not any(a[1] == b[1] and a[0] < b[2] and b[0] < a[2] for a, b in combinations(boxes, 2))
