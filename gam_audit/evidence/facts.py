"""Facts about the table alone, which hold whatever is fitted to it: its piles and its leaks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gam_audit.checks.causes.patients import overlap
from gam_audit.checks.causes.place import Place, Scene
from gam_audit.checks.causes.spikes import Spike
from gam_audit.checks.causes.verdicts import judge
from gam_audit.checks.columns.piles import TOWERS
from gam_audit.checks.columns.tally import BESIDE
from gam_audit.checks.leaks import separation
from gam_audit.checks.leaks.leak import Leak
from gam_audit.checks.result import Result
from gam_audit.components.words import number
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.inference.additive import Additive
from gam_audit.inference.factor import Factor

# Columns are one panel if their piles' rows are correlated by this much.
_PANEL = 0.8
_MOST_LISTED = 12


@dataclass(frozen=True, slots=True, eq=False)
class Facts:
    """They come first, since no other check must see them: each pile has a cell of its own.

    `piles` are in the order of those cells, with None for one that is told elsewhere: in `notes`
    if it is innocent, or by the first column of its panel. Outliers that too few patients hold
    for a cell are `few`.
    """

    scene: Scene
    factors: Mapping[str, Factor]
    piles: Mapping[str, Sequence[Spike | None]]
    leaks: Sequence[Leak | None]
    few: Sequence[Result]
    notes: list[str]

    @classmethod
    def of(cls, table: Table, names: Sequence[str], rules: Disclosure) -> Facts:
        facts = cls.of_piles(Scene(table, names, rules), names)
        if table.y is None:
            return facts
        leaks, honest = separation.judged(facts.scene, list(facts.factors.values()))
        return replace(facts, leaks=leaks, notes=facts.notes + honest)

    @classmethod
    def of_piles(cls, scene: Scene, names: Sequence[str]) -> Facts:
        """The piles of some of a scene's columns, and no leaks."""
        table, rules = scene.table, scene.rules
        factors, piles, few, innocent = dict(scene.factors), {}, [], []
        for name in names:
            factor = factors[name]
            kept = []
            for cell, pile in enumerate(scene.surveys[name].piles, factor.cells.body):
                place = Place(scene, name, factor.code == cell, pile.value)
                if not place.rows.any() or not len(place.bulk):
                    continue
                spike, allowed = Spike(pile, judge(pile, place)), rules.allows(place.rows)
                if not allowed and pile.shape == "scattered":
                    few.append(spike.few(factor.cells.column))
                elif allowed and spike.verdict.standing == "innocent" and _striking(spike, place):
                    innocent.append((name, spike))
                # Having none is a state of its own, which no curve need lead up to.
                if allowed and (spike.verdict.standing != "innocent" or pile.shape == "apart"):
                    kept.append(spike)
            if len(kept) < len(factor.cells.apart):
                values = table.features[name]
                regions = [spike.pile.region(values) for spike in kept]
                factors[name] = Factor.of(table.columns[name], values, regions)
            piles[name] = [None if one.verdict.standing == "innocent" else one for one in kept]
        _join_panels(piles, factors)
        return cls(scene, factors, piles, (), few, list(_notes(innocent)))

    @property
    def leaky(self) -> set[str]:
        return {name for leak in self.leaks if leak for name in leak.names}

    @property
    def honest(self) -> list[Factor]:
        leaky = self.leaky
        return [factor for name, factor in self.factors.items() if name not in leaky]

    def spikes(
        self, factor: Factor, rows: Additive | None = None, floor: float = 0.0
    ) -> Iterator[Result | None]:
        """A column's piles, each with its effect unless another's pile has the same rows.

        A doubtful one stands only if that effect reaches the `floor`.
        """
        cells, piles = factor.cells, self.piles[factor.name]
        told = [leak.result.inside for leak in self.leaks if leak and leak.factor is factor]
        for cell, spike in enumerate(piles, cells.body):
            # A leak is in two groups by its nature, and says all about its own pile but a code.
            code = spike and spike.verdict.cause == "missing-value code"
            same = not code and any(one[cell] and one.sum() == 1 for one in told)
            if spike is None or same or (told and spike.pile.shape == "island"):
                yield None
                continue
            own = rows is not None and (factor.name, cell) not in rows.aliases
            result = spike.result(cells, cell, rows.estimate(factor) if rows and own else None)
            if told and not (result.tested or code):
                result = replace(result, undecided=True)  # the leak says all that is known
            departs = result.size is not None and result.size.least >= floor
            yield result if departs or spike.verdict.standing != "doubtful" else None
        if cells.numeric and not piles:
            yield None


def _join_panels(piles: Mapping[str, list[Spike | None]], factors: Mapping[str, Factor]) -> None:
    """One code in the same rows of several columns is told once, by the column that has it most."""
    by_value = defaultdict(list)
    for name, spikes in piles.items():
        for index, spike in enumerate(spikes):
            if spike and spike.verdict.cause == "missing-value code":
                by_value[spike.pile.value].append((factors[name], index, spike))
    for left in by_value.values():
        left.sort(key=lambda one: -one[0].cells.rows[one[0].cells.body + one[1]])
        while left:
            factor, index, spike = left.pop(0)
            rows = factor.code == factor.cells.body + index
            members = [m for m in left if overlap(rows, m[0])[m[0].cells.body + m[1]] >= _PANEL]
            panel = tuple(member.cells.column for member, _, _ in members)
            piles[factor.name][index] = replace(spike, panel=panel)
            for member in members:
                piles[member[0].name][member[1]] = None
                left.remove(member)


def _striking(spike: Spike, place: Place) -> bool:
    """Whether a reader of the chart might take it for a fault, as they would no ordinary heap."""
    beside = place.bulk.away_from(spike.pile.value).counts[: 2 * BESIDE]
    return spike.pile.shape != "tower" or bool(place.rows.sum() >= TOWERS * beside.max())


def _notes(innocent: Iterable[tuple[str, Spike]]) -> Iterator[str]:
    """A line for each reason."""
    places = defaultdict(list)
    for name, spike in innocent:
        if why := spike.verdict.answers[0]:
            value = "a second group" if spike.pile.span else number(spike.pile.value, 4)
            places[why.reason].append(f"{value} in {name!r}")
    for reason, listed in places.items():
        more = [f"{len(listed) - _MOST_LISTED} more"] * (len(listed) > _MOST_LISTED)
        some = ", ".join(listed[:_MOST_LISTED] + more)
        yield f"Very common values that look genuine: {some} ({reason})."
