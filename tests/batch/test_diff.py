from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.batch.diff.compare import compare
from gam_audit.batch.diff.curves import CurveChange
from gam_audit.batch.diff.page import PAGE, describe, summary, write
from gam_audit.cli.main import main
from gam_audit.components.axis import Axis, Region
from gam_audit.components.finding import Account, Size
from gam_audit.data.column import Column, Outcome
from gam_audit.errors import InputError
from gam_audit.models import additive
from gam_audit.models.glassbox import Term
from tests.report import samples


def curve(name, shape, seed, rows=20_000, bins=50):
    """A curve on bins of its own, with a little of the ripple that a refit has."""
    rng = np.random.default_rng(seed)
    axis = samples.numeric(name, rng.uniform(0, 100, 2000), bins)
    value = np.append(shape(axis.centres) + rng.normal(0, 0.02, bins), 0)
    count = np.append(np.full(bins, rows / bins), 0)
    return samples.component(axis, value=value, count=count, importance=1.0)


def line(x):
    return x / 100


def stepped(at, size=1.0):
    return lambda x: line(x) + size * (x >= at)


def audit(shape, seed, jump=None, rows=20_000, **fields):
    urea = curve("urea", shape, seed, rows)
    found = []
    if jump is not None:
        place = {"at": jump, "regions": (Region("urea", jump, jump),), "p": 1e-3}
        found = [samples.finding(urea, f"jump {jump}", **place | fields)]
    others = [curve(name, line, seed + 100, rows) for name in ("age", "weight")]
    return samples.record(components=(urea, *others), findings=tuple(found))


def verdicts(before, after):
    return sorted(change.fate for change in compare(before, after).changes)


def test_a_finding_is_matched_by_place_though_its_id_differs():
    diff = compare(audit(stepped(40), 1, 39.7), audit(stepped(40), 2, 40.6))
    assert [change.fate for change in diff.changes] == ["same"] and not diff.moved


def test_a_finding_that_slips_under_the_line_on_an_unchanged_curve_is_not_news():
    diff = compare(audit(stepped(40), 1, 40.0), audit(stepped(40), 2))
    assert [change.fate for change in diff.changes] == ["borderline"] and not diff.news


def test_a_step_that_appears_is_new_and_one_that_disappears_is_gone():
    plain, with_step = audit(line, 1), audit(stepped(40), 2, 40.0)
    assert verdicts(plain, with_step) == ["new"] and verdicts(with_step, plain) == ["gone"]
    (moved,) = compare(plain, with_step).moved
    assert moved.gap.value == pytest.approx(-1, abs=0.1)
    assert moved.gap.regions[0].high == pytest.approx(40, abs=4)


def test_a_threshold_that_moves_is_one_finding_gone_and_one_new():
    assert verdicts(audit(stepped(30), 1, 30.0), audit(stepped(70), 2, 70.0)) == ["gone", "new"]


def test_only_a_finding_that_has_grown_is_worse():
    small, large = (
        audit(stepped(40, 0.5), 1, 40.0, harm=1),
        audit(stepped(40, 1.5), 2, 40.0, harm=3),
    )
    assert verdicts(small, large) == ["changed"]
    assert compare(small, large).worse and not compare(large, small).worse


def test_the_same_gap_is_noise_in_a_small_cohort():
    assert compare(audit(line, 1), audit(stepped(40, 0.4), 2)).moved
    assert not compare(audit(line, 1, rows=500), audit(stepped(40, 0.4), 2, rows=500)).moved


def test_a_small_edit_is_raised_when_the_other_curves_are_identical():
    before, after = audit(line, 1, rows=500), audit(stepped(90, 0.1), 1, rows=500)
    assert [c.latest.features for c in compare(before, after).moved] == [("urea",)]


def test_a_constant_that_passes_to_the_intercept_is_no_change():
    assert not compare(audit(line, 1), audit(lambda x: line(x) + 3, 2)).moved


def test_a_pile_of_rows_is_new_even_if_its_risk_is_ordinary():
    after = audit(line, 2, 50.0, kind="spike")
    urea = after.components[0]
    urea.count[urea.axes[0].cells(Region("urea", 50, 50))] = 5000
    (change,) = compare(audit(line, 1), after).news
    assert change.fate == "new" and "at most 2.0% to 20%" in change.why


def test_missing_values_that_were_not_there_before_are_raised():
    leak = {"kind": "leakage", "at": None, "regions": (Region("urea", missing=True),)}
    after = audit(line, 2, 0.0, **leak)
    after.components[0].count[-1] = 2000
    diff = compare(audit(line, 1), after)
    assert [change.fate for change in diff.news] == ["new"]
    assert [describe(c) for c in diff.moved] == ["rows where it is missing went from 0% to 9.1%"]


def test_a_new_level_is_raised():
    def record(*names):
        ward = samples.component(samples.levels("ward", *names))
        ward.value[:] = 0
        return samples.record(components=(ward,), findings=())

    (moved,) = compare(record("a", "b"), record("a", "b", "c")).moved
    assert "it is “c” went from 0% to 25%" in describe(moved)


def test_a_dropped_feature_is_raised_with_its_findings_but_a_faint_pair_is_not():
    before, after = audit(stepped(40), 1, 40.0), audit(line, 2)
    axes = [component.axes[0] for component in after.components[1:]]
    pair = samples.component(*axes, value=np.full((51, 51), 0.01))
    diff = compare(before, replace(after, components=(*after.components[1:], pair)))
    assert [c.latest.features for c in diff.moved] == [("urea",)]
    assert [change.fate for change in diff.news] == ["gone"]


def test_levels_are_matched_by_name_and_not_by_position():
    def wards(order, values):
        axis = Axis(Column("ward"), levels=order)
        return samples.component(axis, value=np.array([*values, 0.0]), count=np.full(4, 5000.0))

    before = wards(("a", "b", "c"), [0, 1, 2])
    assert CurveChange.of(before, wards(("C", "a", "b"), [2, 0, 1]), (2, 2), 0.01).gap is None
    comparison = CurveChange.of(before, wards(("c", "a", "b"), [3, 0, 1]), (2, 2), 0.01)
    gap = comparison.gap
    assert gap.regions[0].levels == ("c",) and gap.value == pytest.approx(1)
    # Four means, of 5,000 and 15,000 rows in each version.
    assert comparison.change.error(gap.contrast) == pytest.approx(2 * np.sqrt(2 / 5000 + 2 / 15000))


@given(st.integers(0, 1000), st.integers(3, 60), st.floats(-2, 2))
def test_swapping_the_versions_turns_the_gap(seed, bins, size):
    a, b = curve("x", line, seed, bins=bins), curve("x", stepped(50, size), seed + 1)
    there, back = (CurveChange.of(*pair, (2, 2), 0.2).gap for pair in ((a, b), (b, a)))
    assert (there is None) == (back is None)
    assert there is None or there.size.upper == pytest.approx(-back.size.lower)


def test_a_change_of_reference_class_is_no_change():
    outcome = Outcome(samples.DEATH, "multiclass", ("a", "b", "c"))
    axis, scores = samples.levels("ward", "x", "y"), np.array([[0, 1, 3], [2, 0, -1], [0, 0, 0.0]])

    def against(base):
        term = Term((axis,), scores - scores[:, [base]])
        every = additive.split([term], "one-vs-rest", "m", outcome, None)
        parts = [part for part in every if part.quantity.level != outcome.classes[base]]
        record = samples.record(components=tuple(parts), findings=())
        models = (replace(record.models[0], outcome=outcome),)
        return replace(record, cohort=replace(record.cohort, outcome=outcome), models=models)

    diff = compare(against(0), against(2))
    assert len(diff.comparisons) == 2 and not diff.moved


def test_audits_that_point_at_opposite_events_are_refused():
    before, turned = audit(line, 1), Outcome(samples.DEATH, "binary", ("1", "0"))
    with pytest.raises(InputError, match="same --positive"):
        compare(before, replace(before, cohort=replace(before.cohort, outcome=turned)))


def test_the_command_prints_writes_and_gates(tmp_path, monkeypatch, capsys, browser):
    monkeypatch.chdir(tmp_path)
    markup = "<img src=x onerror=alert(1)>{{ 7 * 7 }}"
    for name, record in {
        "a": audit(line, 1),
        "b": audit(stepped(40), 2, 40.0, title=markup),
    }.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "audit.json").write_bytes(record.to_json())
    assert main(["diff", "b", "a", "--fail-on", "high"]) == 0
    assert main(["diff", "a", "b", "--fail-on", "high"]) == 1
    assert "1 new, 0 gone, 0 changed, 0 same. 1 of 3 components" in capsys.readouterr().out
    page = browser.new_page(viewport={"width": 375, "height": 800})
    page.goto((tmp_path / "diff" / PAGE).as_uri())
    assert page.inner_text("article.new h3") == markup
    assert "Earlier" in page.text_content("article.new svg")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()


def test_every_form_of_component_equals_itself(tmp_path):
    record = samples.record(
        components=(
            samples.creatinine(),
            samples.component(samples.levels("a", "x", "y"), samples.creatinine().axes[0]),
            samples.component(
                samples.levels("b", "x", "y"),
                samples.levels("died", "0", "1"),
                quantity=samples.CHANCE,
            ),
        ),
        findings=(),
    )
    diff = compare(record, record)
    write(diff, tmp_path / "a", tmp_path / "b", tmp_path)
    assert not diff.moved and "Nothing differs" in (tmp_path / PAGE).read_text()


def test_a_rise_in_severity_is_news_only_if_the_sizes_differ_beyond_chance():
    before = audit(stepped(40), 1, 40.0, severity="medium", size=Size(0.5, 0.3, 0.7))
    near = audit(stepped(40), 2, 40.0, severity="high", size=Size(0.7, 0.5, 0.9))
    far = audit(stepped(40), 2, 40.0, severity="high", size=Size(1.2, 1.0, 1.4))
    assert verdicts(before, near) == ["same"] and verdicts(far, before) == ["same"]
    assert verdicts(before, far) == ["changed"] and compare(before, far).fails("high")


def misfit(shape, seed, p, **fields):
    """An audit in which the model overestimates risk from a urea of 40 on."""
    fields = {"regions": (Region("urea", 40),), "size": Size(-0.5, -0.7, -0.3)} | fields
    error = Account("", "model error", tested=True)
    return audit(shape, seed, 40.0, 6000, kind="misfit", p=p, by_tests=error, by_llm=None, **fields)


def test_a_misfit_near_the_line_is_news_only_if_the_model_moved_that_way():
    sound = audit(line, 1, rows=6000)
    assert verdicts(sound, misfit(line, 2, 1e-3)) == ["borderline"]
    assert verdicts(sound, misfit(stepped(40, -0.3), 2, 1e-3)) == ["borderline"]
    assert verdicts(sound, misfit(stepped(40, 0.3), 2, 1e-3)) == ["new"]
    assert verdicts(misfit(stepped(40, 0.3), 2, 1e-3), sound) == ["gone"]


def test_a_plain_misfit_is_news_unless_the_other_audit_was_too_small_to_see_it():
    sound, broken = audit(line, 1, rows=6000), misfit(line, 2, 1e-12)
    small = replace(sound, cohort=replace(sound.cohort, rows=sound.cohort.rows // 10))
    assert verdicts(sound, broken) == ["new"] and verdicts(small, broken) == ["borderline"]


def test_a_subgroup_is_news_if_the_surface_of_its_pair_accounts_for_it():
    regions = Region("urea", 50), Region("age", 50)
    sound, broken = audit(line, 1, rows=6000), misfit(line, 2, 1e-3, regions=regions)
    broken = replace(broken, findings=(replace(broken.findings[0], features=("urea", "age")),))
    axes = [Axis(Column(name), edges=(0, 50, 100)) for name in ("urea", "age")]
    corner = np.pad([[0, 0], [0, 0.3]], (0, 1))
    pair = samples.component(*axes, value=corner, count=np.pad(np.full((2, 2), 1500.0), (0, 1)))
    assert verdicts(sound, broken) == ["borderline"]
    assert verdicts(sound, replace(broken, components=(*broken.components, pair))) == ["new"]


def test_a_curve_that_changed_only_at_a_finding_is_counted_as_changed():
    diff = compare(audit(line, 1, rows=6000), audit(stepped(40, 0.45), 2, 40.0, rows=6000, p=1e-12))
    assert [change.why for change in diff.news] == ["The curve has changed here."]
    assert [comparison.latest.features for comparison in diff.moved] == [("urea",)]


def test_a_pattern_that_was_taken_out_of_the_model_is_gone_and_no_worse():
    before = audit(stepped(40), 1, 40.0, seen_in=("model", "rows"))
    diff = compare(before, audit(line, 1, 40.0, seen_in=("rows",)))
    assert [change.fate for change in diff.changes] == ["gone"] and not diff.fails("low")


def test_audits_of_two_outcomes_are_not_compared_without_a_word():
    before = audit(line, 1)
    other = replace(before.cohort.outcome, column=Column("readmitted"))
    after = replace(before, cohort=replace(before.cohort, outcome=other))
    assert "'readmitted'" in summary(compare(before, after)).splitlines()[0]
    assert summary(compare(before, before)).startswith("Findings")


def test_a_surface_that_was_published_in_coarser_cells_has_not_changed():
    def surface(bins, value):
        axes = [Axis(Column(name), edges=tuple(np.linspace(0, 8, bins + 1))) for name in "ab"]
        pair = samples.component(*axes, value=np.pad(value, (0, 1)), count=None, importance=1.0)
        return samples.record(components=(*audit(line, 1).components, pair), findings=())

    fine = np.random.default_rng(0).normal(size=(8, 8))
    coarse = 0.7 * fine[::2, ::2] + 0.3 * fine[1::2, 1::2]
    assert not compare(surface(8, fine), surface(4, coarse)).moved
    coarse[0, 0] += 5
    assert compare(surface(8, fine), surface(4, coarse)).moved


def test_a_leak_whose_column_was_dropped_is_gone_though_the_rows_still_show_it():
    before = audit(stepped(40), 1, 40.0, kind="leakage", seen_in=("model", "rows"))
    urea, *others = before.components
    chart = replace(urea, id="rows-urea", quantity=replace(urea.quantity, kind="fit"))
    left = replace(before.findings[0], component=chart.id, seen_in=("rows",))
    after = replace(before, components=(*others, chart), findings=(left,))
    assert verdicts(before, after) == ["gone"]
