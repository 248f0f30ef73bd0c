import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gam_audit.components.axis import Axis, Region
from gam_audit.data.column import Column
from gam_audit.report.charts import chart, legend, meaning
from gam_audit.report.drawing.labels import fitted, width_of
from gam_audit.report.drawing.names import quantity_name
from tests.report.samples import CHANCE, RISK, component, creatinine, levels, numeric


def parsed(*args, **kwargs):
    return ElementTree.fromstring(chart(*args, interactive=True, **kwargs))


def texts(svg):
    return ["".join(text.itertext()) for text in svg.iter("text")]


def shapes(svg, kind):
    return [shape for shape in svg if shape.get("class") == kind]


def track(svg, feature):
    return next(t for t in json.loads(svg.get("data-tracks")) if t["feature"] == feature)


def position(svg, feature, value):
    positions, values = np.transpose(track(svg, feature)["stops"])
    return np.interp(value, values, positions)


def span(box):
    """The left and right of a rectangle written as a path."""
    start, rest = box.get("d")[1:].split("H", 1)
    return float(start.split()[0]), float(rest.split("V")[0])


def test_log_odds_are_read_as_odds_ratios():
    svg = parsed(component(levels("ward", "a", "b"), value=np.log([2, 0.5, 1])))
    ticks = {text.text: float(text.get("x")) for text in svg.iter("text")}
    first, second, _ = (float(dot.get("cx")) for dot in svg.iter("circle"))
    assert (first, second) == pytest.approx((ticks["2"], ticks["0.5"]), abs=0.6)
    assert "Odds ratio of death" in ticks


def test_a_slope_is_named_by_its_quantity():
    slope = replace(RISK, kind="slope", scale="linear", label="slope of dose")
    drawn = chart(component(numeric("age", np.arange(50.0)), quantity=slope))
    assert "Slope of dose" in drawn
    assert "risk" not in drawn.lower() and "ratio" not in drawn.lower()


def test_a_step_its_mark_and_the_pointer_agree_on_an_uneven_axis():
    axis = creatinine().axes[0]
    cut = axis.edges[-3]
    step = component(axis, value=np.append(np.array(axis.edges[:-1]) >= cut, 0) * 1.0)
    svg = parsed(step, [Region("creatinine", low=cut)])
    rises_at = float(shapes(svg, "line")[0].get("d").split("H")[1].split("V")[0])
    assert "creatinine (mg/dL) · uneven scale" in texts(svg)
    assert position(svg, "creatinine", cut) == pytest.approx(rises_at, abs=0.1)
    assert span(shapes(svg, "mark")[0])[0] == pytest.approx(rises_at, abs=0.1)


@pytest.mark.parametrize("outlier", [-999, 99_999])
def test_a_far_outlier_leaves_room_for_the_bulk(outlier):
    values = np.append(np.random.default_rng(1).normal(7.4, 0.1, 2000), outlier)
    svg = parsed(component(numeric("ph", values)))
    assert position(svg, "ph", 7.57) - position(svg, "ph", 7.23) > 120


def test_an_ordinary_feature_keeps_an_even_axis():
    svg = parsed(component(numeric("age", np.random.default_rng(1).normal(60, 12, 5000))))
    assert len(track(svg, "age")["stops"]) == 2


def test_marking_a_region_changes_no_scale():
    marked = parsed(creatinine(), [Region("creatinine", 12, 14)])
    plain = parsed(creatinine())
    assert marked.attrib == plain.attrib and texts(marked) == texts(plain)


def test_a_single_marked_value_can_be_seen():
    left, right = span(shapes(parsed(creatinine(), [Region("creatinine", 1, 1)]), "mark thin")[0])
    assert right - left >= 6


def test_the_missing_cell_is_drawn_only_if_someone_is_in_it():
    some = creatinine()
    none = replace(some, count=np.append(some.count[:-1], 0))
    assert "missing" in texts(parsed(some))
    assert "missing" not in texts(parsed(none))


def test_an_unknown_cell_breaks_the_line():
    part = component(numeric("x", np.arange(5.0)), value=np.array([0, 1, np.nan, 1, 0, np.nan]))
    assert shapes(parsed(part), "line")[0].get("d").count("M") == 2


def test_noise_is_not_stretched_to_fill_the_chart():
    axis = levels("ward", "a", "b")
    svg = parsed(component(axis, value=np.array([0.002, -0.002, 0]), lower=None, upper=None))
    assert np.ptp([float(dot.get("cx")) for dot in svg.iter("circle")]) < 3


def test_an_interval_that_leaves_the_chart_says_so():
    wards = component(levels("ward", *"abcdefg"))
    assert not shapes(parsed(wards), "beyond")
    assert shapes(parsed(replace(wards, upper=wards.upper + 40 * np.eye(8)[0])), "beyond")


def test_of_300_levels_the_marked_one_is_kept_and_the_rest_are_counted():
    value = np.linspace(0, 1, 301)
    codes = component(levels("icd", *(f"c{i}" for i in range(300))), value=value)
    svg = parsed(codes, [Region("icd", levels=("c0",))], rows=10)
    drawn = [cell.get("level") for cell in track(svg, "icd")["cells"]]
    assert drawn == [*(f"c{i}" for i in range(299, 291, -1)), "c0", None]
    assert "Not drawn: 291 lesser levels." in texts(svg)


def test_ordered_levels_keep_their_order():
    axis = Axis(Column("stage", ordered=True), levels=tuple("abcdefg"))
    cells = track(parsed(component(axis)), "stage")["cells"]
    assert [cell.get("level") for cell in cells[:-1]] == list("abcdefg")


@pytest.mark.parametrize("flipped", [False, True])
def test_a_heat_map_writes_each_number_in_its_own_cell(flipped):
    axes = [Axis(Column("age"), edges=(20.0, 50.0, 70.0, 90.0)), numeric("dose", [1.0, 2, 3, 4])]
    value = np.zeros((4, 5))
    value[2, 0] = np.log(3)
    svg = parsed(
        component(*axes[::-1], value=value.T) if flipped else component(*axes, value=value)
    )
    written = next(t for t in svg.iter("text") if t.text == "3" and "on-" in t.get("class", ""))
    for feature, low in (("age", 70), ("dose", 1)):
        along = track(svg, feature)
        at = float(written.get(along["along"]))
        assert [c["low"] for c in along["cells"] if c["start"] < at < c["end"]] == [low]


def test_a_large_heat_map_writes_only_its_extremes():
    value = np.log(np.linspace(0.5, 2, 49)).reshape(7, 7)
    svg = parsed(component(levels("a", *"uvwxyz"), levels("b", *"uvwxyz"), value=value))
    assert [t.text for t in svg.iter("text") if "on-" in t.get("class", "")] == ["0.5", "2"]


@given(
    st.sets(
        st.lists(
            st.sampled_from(["Ward", "north wing", "intensive care unit", "2", "of"]),
            min_size=1,
            max_size=12,
        ).map(" ".join),
        min_size=2,
        max_size=8,
    ),
    st.integers(1, 3),
)
def test_no_two_names_are_cut_until_they_are_the_same(endings, most):
    labels = fitted(
        [f"Department of internal medicine, {end}" for end in sorted(endings)], 124, most
    )
    assert len({label.lines for label in labels}) == len(endings)
    assert all(width_of(line) <= 124 for label in labels for line in label.lines)


def test_a_heat_map_leaves_empty_cells_blank():
    sex, ward = levels("sex", "f", "m"), levels("ward", "a", "b")
    count = np.array([[9, 9, 0], [9, 0, 0], [0, 0, 0.0]])
    value = np.log([[2, 2, 1], [2, 77, 1], [1, 1, 1]])
    assert "77" not in texts(parsed(component(sex, ward, value=value, count=count)))


def test_the_chances_of_numeric_bands_are_listed_not_joined_into_a_curve():
    svg = parsed(component(Axis(Column("age"), edges=(20.0, 50.0, 90.0)), quantity=CHANCE))
    assert {"under 50", "50 and above", "100%"} <= set(texts(svg)) and not shapes(svg, "line")


def test_a_large_probability_table_shows_its_commonest_combinations():
    axes = [levels(name, *"abcd") for name in ("p", "q", "r")] + [levels("y", "no", "yes")]
    count = np.ones((5, 5, 5, 3))
    count[3, 1, 2] = 400
    svg = parsed(component(*axes, quantity=CHANCE, count=count), rows=1)
    assert {"d · b · c", "1,200", "no", "yes"} <= set(texts(svg))
    assert any(text.startswith("124 rarer") for text in texts(svg))


def test_another_version_is_matched_by_level_name():
    old = component(levels("ward", "a", "b"), value=np.array([1.0, -1, np.nan]))
    new = component(levels("ward", "b", "c", "a"), value=np.array([-1.0, 0, 1, np.nan]))
    svg = parsed(old, other=new)
    first, second = (
        [dot.get("cx") for dot in svg.findall(f"circle[@class='{kind}']")]
        for kind in ("point", "point other")
    )
    assert first == second and len(first) == 2


def test_versions_that_cannot_be_overlaid_are_drawn_apart():
    pair = component(levels("a", "x", "y"), levels("b", "x", "y"))
    drawn = chart(pair, other=pair, names=("Spring", "Autumn"))
    assert drawn.count("<svg") == 2 and drawn.index("Spring") < drawn.index("Autumn")


def test_the_legend_speaks_only_of_what_is_drawn():
    assert "Band: 95% interval" in legend(creatinine())
    assert legend(replace(creatinine(), lower=None, upper=None, count=None)) == "Line: the model."


def test_a_class_is_named_with_the_one_it_is_compared_to():
    part = component(levels("ward", "a", "b"), quantity=replace(RISK, against="0"))
    assert "odds of Death in hospital being 1 rather than 0" in meaning(part)


def test_bins_of_whole_numbers_are_named_by_their_values():
    count = Axis(Column("comorbidities", whole=True), edges=(0, 0.5, 2, 3.5, 7))
    assert count.labels == ("0", "1", "2 to 3", "4 and above", "missing")
    said = texts(parsed(component(count, levels("sex", "f", "m"))))
    assert {"1", "2 to 3"} <= set(said) and "3.5" not in said


@st.composite
def components(draw):
    names = st.text(st.characters(exclude_categories=("C",)), max_size=60)
    edges = st.lists(st.floats(-(2.0**40), 2.0**40, width=32), min_size=1, max_size=12, unique=True)
    axes = [
        numeric(f"x{i}", draw(edges))
        if draw(st.booleans())
        else levels(f"x{i}", *draw(st.lists(names, max_size=10, unique=True)))
        for i in range(draw(st.integers(1, 3)))
    ]
    shape = [axis.size for axis in axes]

    def grid(low, high):
        return arrays(float, shape, elements=st.just(np.nan) | st.floats(low, high, width=32))

    quantity = draw(st.sampled_from([RISK, CHANCE, replace(RISK, scale="linear")]))
    value = draw(grid(0, 1) if quantity is CHANCE else grid(-1024, 1024))
    lower, upper = draw(st.just((None, None)) | st.just((value - 1, value + np.inf)))
    count = draw(st.none() | grid(0, 1024).map(np.round))
    part = component(*axes, quantity=quantity, count=count, lower=lower, upper=upper)
    return replace(part, value=value)


@settings(max_examples=150)
@given(components(), st.booleans())
@pytest.mark.filterwarnings("error")
def test_any_component_gives_sound_svg(part, twice):
    regions = [Region(a.feature, low=0.0, levels=a.levels[:1], missing=twice) for a in part.axes]
    drawn = chart(part, regions, other=part if twice else None, interactive=True)
    for shape in ElementTree.fromstring(f"<p>{drawn}</p>").iter():
        geometry = " ".join(shape.get(name, "") for name in ("d", "x", "y", "cx", "cy", "viewBox"))
        assert "nan" not in geometry and "inf" not in geometry


def test_an_outcome_named_for_a_ratio_is_still_drawn_in_odds_ratios():
    quantity = replace(RISK, label="Effect on low P/F ratio (log-odds)")
    assert quantity_name(quantity) == "Effect on low P/F ratio (odds ratio)"


@pytest.mark.parametrize(("way", "sign"), [("up", 1), ("down", -1)])
@pytest.mark.parametrize("by_llm", [False, True])
def test_an_expected_direction_is_drawn_the_way_that_the_model_would_go(way, sign, by_llm):
    def arrow(axis, **options):
        said = replace(axis.column, expected=way)
        part = component(axis, suggested=said) if by_llm else component(replace(axis, column=said))
        drawn = re.search(r'class="expected" d="M(\S+) (\S+)L(\S+) (\S+)"', chart(part, **options))
        return (
            drawn
            and np.sign(np.diff(np.reshape(drawn.groups(), (2, 2)).astype(float).T))
            .ravel()
            .tolist()
        )

    # A curve's values run up the page, and those of levels to the right.
    assert arrow(numeric("age", np.arange(90.0))) == [1, -sign]
    assert arrow(levels("dementia", "no", "yes")) == [sign, 1]
    assert arrow(levels("ward", "medical", "surgical", "cardiac")) is None
    assert arrow(numeric("age", np.arange(90.0)), blind=True) is None
