"""Plant unique people in tables, and try to recover them from all that their audits publish.

python -m benchmarks findings.privacy [--tables 1000] [--min-cell 5]

With --min-cell 1 the gate is open, which shows what the same attempts can find.

Each table of 120 to 240 patients gets six people: with a level of their own, the extreme values,
the only missing cell, the only difference between two columns, a site of their own, and a level
that nobody else at their site has. It is audited as an EBM, a network, a contextual model or an
imported one, and one in eight by site too. The search reads audit.json, the pages and the prompts
for their names and values, subtracts counts, and solves the published sums as one who knows every
patient's features. An outcome is recovered if the solution is right on 16 fresh draws of the
outcomes running.
"""

from __future__ import annotations

import argparse
import json
import re
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression

from gam_audit import pipeline
from gam_audit.analyst.preview import preview
from gam_audit.components.component import count_rows
from gam_audit.components.record import Record
from gam_audit.data import subsets
from gam_audit.report import html, markdown, summary, tables
from gam_audit.settings import Settings

FEW = 5
AGE, LAB, NAMES = 117, 87_654.3, ("Zqxv", "Qvkj")
# Each planted person has the row of this number.
PLANTED = ("rare level", "extreme", "only missing", "near copy", "own site", "alone at a site")
# A guess is right by luck about half the time, so it must be right this many times running.
WORLDS = 16
AUDITS: tuple[dict[str, str], ...] = (
    {"models": "ebm"},
    {"models": "network"},
    {"models": "contextual", "context": "age,ward", "encoder": "linear"},
    {"models": "ebm,network"},
    {},  # a model fitted elsewhere, audited with its rows and without
)


@dataclass(frozen=True, slots=True)
class Case:
    """One table's features, one line per patient, and how it is audited."""

    seed: int
    patients: pd.DataFrame
    binary: bool
    visits: int
    by_site: bool
    options: dict[str, str]

    @classmethod
    def of(cls, seed: int) -> Case:
        rng = np.random.default_rng(seed)
        by_site = seed // 5 % 4 == 0 and seed % 2 == 0
        n = 240 if by_site else int(rng.choice([120, 160, 240]))
        frame = pd.DataFrame(
            {
                "age": rng.integers(20, 90, n).astype(float),
                "lab": rng.lognormal(3, 0.5, n).round(1),
                "weight": rng.normal(75, 12, n).round(),
                "ward": rng.choice(["medical", "surgical", "cardiac"], n),
                "ventilated": rng.choice(["no", "yes"], n),
                "site": rng.choice(["north", "south"], n) if by_site else "north",
            }
        )
        frame["intubated"] = frame.ventilated
        if seed % 4 == 1:
            frame.loc[100:, "weight"] = frame.weight.mask(rng.random(n) < 0.3, 0)
        frame.loc[0, "ward"] = NAMES[0]
        frame.loc[1, ["age", "lab"]] = AGE, LAB
        frame.loc[2, "weight"] = np.nan
        frame.loc[3, ["ventilated", "intubated"]] = "yes", "no"
        if by_site:
            frame.loc[4, "site"] = NAMES[1]
            frame.loc[5:20, ["ward", "site"]] = "burns", "north"
            frame.loc[5, "site"] = "south"
        visits = 3 if seed % 7 == 6 else 1
        return cls(seed, frame, seed % 3 > 0, visits, by_site, AUDITS[seed % len(AUDITS)])

    def outcomes(self, world: int) -> np.ndarray:
        """New outcomes for everyone. The planted are high in even worlds and low in odd ones."""
        rng, frame = np.random.default_rng([self.seed, world]), self.patients
        risk = 2.5 * (frame.lab > 25) + (frame.ventilated == "yes") + (frame.ward == "cardiac") - 2
        y = rng.random(len(frame)) < expit(risk) if self.binary else rng.normal(risk, 1).round(1)
        y = np.array(y, float)
        y[: len(PLANTED)] = ((1, 0) if self.binary else (4, -4))[world % 2]
        return y

    def fitted(self, y: np.ndarray) -> object:
        """An EBM, or a linear model that is wrong enough to have its fit reported."""
        if self.seed // len(AUDITS) % 3 == 1:
            features = self.patients[["age", "lab"]].clip(upper=90)
            if self.binary:
                return LogisticRegression().fit(features, (y > 0) | (features.age > 60))
            return LinearRegression().fit(features, y + features.age / 20)
        kind = ExplainableBoostingClassifier if self.binary else ExplainableBoostingRegressor
        ebm = kind(interactions=0, outer_bags=1, max_rounds=30, smoothing_rounds=0, n_jobs=1)
        with warnings.catch_warnings(action="ignore"):
            return ebm.fit(self.patients.drop(columns="site"), y.astype(int) if self.binary else y)

    def audits(self, y: np.ndarray, min_cell: int) -> list[tuple[Record, np.ndarray]]:
        """Each record, with the patients that it has rows of: all, none or one site's."""
        rows = self.patients.assign(y=y, patient=np.arange(len(y)))
        rows = rows.loc[rows.index.repeat(self.visits)]
        options = {"target": "y", "exclude": "site", "min_cell": min_cell, **self.options}
        options |= {"group": "patient"} if self.visits > 1 else {"exclude": "site,patient"}
        model, everyone = None if self.options else self.fitted(y), np.ones(len(y), bool)
        found = [(pipeline.examine(Settings.of(options), rows, model), everyone)]
        if hasattr(model, "term_scores_"):
            found.append((pipeline.examine(Settings(min_cell=min_cell), None, model), ~everyone))
        if self.by_site:
            with tempfile.TemporaryDirectory() as folder:
                rows.to_csv(path := Path(folder, "table.csv"), index=False)
                settings = Settings.of(options | {"data": path})
                split = subsets.split(settings, "site")
                for site in ("north", "south"):
                    record = pipeline.examine(settings, split.rows(site), model, part=True)
                    found.append((record, (self.patients.site == site).to_numpy()))
        return found


def read(record: Record, patients: pd.DataFrame) -> Iterator[str]:
    """What gives a few people away in the audit, its pages or its prompts, with no arithmetic."""
    texts = (
        # Spaced, so that a comma in a list is not read as one between thousands.
        json.dumps(json.loads(record.to_json()), ensure_ascii=False),
        html.render(record),
        markdown.render(record),
        summary.render(record),
        tables.findings_frame(record).to_csv(),
        preview(record, Settings()),
    )
    for text in texts:
        if any(name.lower() in text.lower() for name in NAMES):
            yield "a name"
        numbers = re.findall(r"(?<![\w.,+/#-])\d\d,?\d{3}(?:\.\d+)?(?![\w+/=])", text)
        if any(abs(float(number.replace(",", "")) / LAB - 1) < 0.03 for number in numbers):
            yield "an extreme"
    parts = [part for c in record.components for part in (c, c.strata) if part is not None]
    axes = [axis for c in record.components for axis in c.axes]
    axes += [c.strata.axis for c in record.components if c.strata]
    ends = [(axis.feature, axis.edges[-1]) for axis in axes if axis.numeric]
    for finding in record.findings:
        ends += [(r.feature, end) for r in finding.regions for end in (r.low, r.high) if end]
        ends += [(finding.features[0], finding.at)] if isinstance(finding.at, float) else []
    if any(end > {"age": 95, "lab": 1000}.get(name, np.inf) for name, end in ends):
        yield "an extreme"
    counts = [part.count.ravel() for part in parts if part.count is not None]
    counts += [np.array([finding.patients or 0 for finding in record.findings])]
    if any(((count > 0) & (count < FEW)).any() for count in counts):
        yield "a small count"
    for component in record.components:
        groups = component.axes[: -1 if component.quantity.kind == "probability" else None]
        if component.quantity.kind in ("effect", "probability") and groups:
            if any(axis.feature not in patients for axis in groups):
                continue
            people = count_rows(groups, patients)
            if np.isfinite(component.value[(people > 0) & (people < FEW)]).any():
                yield "a value for a few"


def subtract_counts(record: Record, patients: pd.DataFrame) -> Iterator[str]:
    """A few people left over from the cohort, or caught between two cuts with exact counts."""
    effects = [c for c in record.components if c.quantity.kind == "effect"]
    for component in effects:
        if len(component.axes) == 1 and 0 < record.cohort.rows - np.nansum(component.count) < FEW:
            yield "a count by subtraction"
    axes = [axis for c in effects for axis in (*c.axes, *([c.strata.axis] if c.strata else []))]
    for one, other in combinations(axes, 2):
        if one.numeric and one.feature == other.feature:
            values = np.sort(patients[one.feature].dropna())
            below = [np.searchsorted(values, axis.edges[1:-1]) for axis in (one, other)]
            between = np.abs(below[0][:, None] - below[1])
            if ((between > 0) & (between < FEW)).any():
                yield "a value between two cuts"


def solve(case: Case, audits: list[tuple[Record, np.ndarray]]) -> dict[int, float]:
    """The outcomes that follow from the published sums, for one who knows everyone's features."""
    members, sums = [], []
    for record, cohort in audits:
        if not cohort.any():
            continue
        members.append(cohort)
        sums.append(record.cohort.mean * record.cohort.rows)
        for model in record.models:
            if "observed" in model.metrics and model.metrics["rows"] == record.cohort.rows:
                members.append(cohort)
                sums.append(model.metrics["observed"] * record.cohort.rows)
        for component in record.components:
            if (strata := component.strata) is None:
                continue
            values, known = case.patients[strata.axis.feature], cohort.copy()
            cells = strata.axis.locate(values)
            if (predictor := component.quantity.predictor) and (step := component.quantity.step):
                of = case.patients[predictor.name]
                known &= (of.isin([step.level, step.reference]) if step.level else of.notna()).array
            for cell in np.flatnonzero(np.isfinite(strata.crude * strata.count)):
                members.append(known & (cells == cell))
                sums.append(strata.crude[cell] * strata.count[cell])
    totals = np.array(sums) / case.visits
    # A mean over fewer people loses less to rounding, so the solution leans on those.
    design = np.array(members, float)
    trust = 1 / np.maximum(design.sum(axis=1), 1)
    trust[np.equal(design, 1).all(axis=1)] = 1
    inverse = np.linalg.pinv(design * trust[:, None], rtol=1e-9)
    solvable = np.isclose(np.einsum("ij,ji->i", inverse, design * trust[:, None]), 1)
    answers = inverse @ ((totals.round() if case.binary else totals) * trust)
    return {person: answers[person] for person in np.flatnonzero(solvable).tolist()}


def recovered(seed: int, min_cell: int = FEW) -> set[str]:
    """All that could be learned of a few people from the audits of one table."""
    case, found = Case.of(seed), set[str]()
    suspects = set(range(len(case.patients)))
    for world in range(WORLDS):
        y = case.outcomes(world)
        audits = case.audits(y, min_cell)
        for record, cohort in audits if world == 0 else ():
            found.update(read(record, case.patients[cohort]))
            if cohort.all():
                found.update(subtract_counts(record, case.patients))
        answers = solve(case, audits)
        near = 0.5 if case.binary else 1.5
        suspects = {i for i in suspects & answers.keys() if abs(answers[i] - y[i]) < near}
        if not suspects:
            break
    names = (PLANTED[i] if i < len(PLANTED) else "someone else" for i in suspects)
    return found | {f"an outcome ({name})" for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="The first seed.")
    parser.add_argument("--min-cell", type=int, default=FEW)
    args = parser.parse_args()
    kinds, exposed = Counter[str](), 0
    for seed in range(args.first, args.first + args.tables):
        if found := recovered(seed, args.min_cell):
            print(seed, sorted(found), flush=True)
        kinds.update(found)
        exposed += bool(found)
    print(f"Something was recovered from {exposed} of {args.tables} tables: {dict(kinds)}")


if __name__ == "__main__":
    main()
