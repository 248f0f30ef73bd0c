"""A comparison of two audits, for the terminal and as a page."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from gam_audit import output
from gam_audit.batch.diff.compare import Diff
from gam_audit.batch.diff.curves import CurveChange
from gam_audit.batch.diff.pairs import other_outcome
from gam_audit.components.component import Component
from gam_audit.components.finding import Size
from gam_audit.components.record import folder_of
from gam_audit.components.words import counted, printable
from gam_audit.findings.slots import size_words
from gam_audit.report import folder, verdicts
from gam_audit.report.pages import environment
from gam_audit.report.terminal import shortlist

PAGE = folder.DIFF


def write(diff: Diff, before: Path, after: Path, out: Path) -> None:
    """`before` and `after` are the run folders, or their audit.json."""
    runs = [folder_of(path) for path in (before, after)]
    names = _names(*runs)
    template = environment("gam_audit.batch").get_template(PAGE)
    page = template.render(
        diff=diff,
        names=names,
        reports=[folder.link(run / folder.REPORT, out) for run in runs],
        index=_index(out),
        warning=other_outcome(diff.before, diff.after),
        headline=headline(diff),
        describe=describe,
        bare=_bare,
        size_words=size_words,
    )
    with output.replacing(out, "diff", names) as draft:
        (draft / PAGE).write_bytes(page.encode())


def summary(diff: Diff) -> str:
    findings = [
        f"{c.fate:>9}  {c.latest.severity:<6}  {c.latest.title}"
        + " (still in the rows)" * (c.fate == "gone" and c.after is not None)
        + verdicts.standing(diff.after.decision_on(c.after) if c.after else None, " [{}]")
        for c in diff.news
    ]
    findings += [f"{'lapsed':>9}  {f.severity:<6}  {f.title}" for f in diff.lapsed]
    curves = [f"{'curve':>9}  {c.latest.title}: {describe(c)}" for c in diff.moved]
    shifts = [
        f"{'worse' if s.worse else 'model':>9}  {s.severity:<6}  {s.title}" for s in diff.shifts
    ]
    lines = [*filter(None, [other_outcome(diff.before, diff.after)]), headline(diff)]
    for group in (shifts, findings, curves):
        lines += shortlist(group, " " * 11 + "and {} more")
    if borderline := diff.having("borderline"):
        count = counted(len(borderline), "finding")
        lines.append(f"Not raised: {count} that only one audit lists, on curves that agree.")
    return "\n".join(map(printable, lines))


def headline(diff: Diff) -> str:
    counts = ", ".join(f"{len(diff.having(v))} {v}" for v in ("new", "gone", "changed", "same"))
    curves = f"{len(diff.moved)} of {counted(len(diff.comparisons), 'component')} changed"
    return f"Findings: {counts}. {curves}."


def describe(comparison: CurveChange) -> str:
    """What became of a component, in a few words."""
    component, gap = comparison.latest, comparison.gap
    if comparison.before is None or comparison.after is None:
        return f"only in the {'later' if comparison.after else 'earlier'} audit"
    if gap is None:
        return comparison.arrivals or "no change beyond noise"
    axes = {axis.feature: axis for axis in component.axes}
    places = " and ".join(
        f"{axes[r.feature].column.label} is {axes[r.feature].spoken(r)}" for r in gap.regions
    )
    against = ", next to the rest" if comparison.relative else ""
    return (
        f"{'higher' if gap.value > 0 else 'lower'} than before "
        f"{'where ' + places if places else 'throughout'} "
        f"({size_words(Size(gap.value), component.quantity)}{against})"
    )


def _index(out: Path) -> str | None:
    """The index of the batch that holds the diff, in its own folder or in one of its audits'."""
    pages = (above / folder.INDEX for above in out.resolve().parents[:2])
    return next((folder.link(page, out) for page in pages if output.is_ours(page)), None)


def _names(old: Path, new: Path) -> tuple[str, str]:
    """The ends of two paths: the folders above may name a person."""
    parts = 2 if old.name == new.name or "audit" in (old.name, new.name) else 1
    return "/".join(old.parts[-parts:]) or ".", "/".join(new.parts[-parts:]) or "."


def _bare(component: Component) -> Component:
    """Two bands would hide the two curves, and a band speaks of the rows, not of the model."""
    return replace(component, lower=None, upper=None)
