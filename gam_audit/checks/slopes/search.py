"""Finding the terms that matter, so that each slope is tested with the others held equal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, chdtri

from gam_audit.checks.slopes.screen import moments
from gam_audit.checks.slopes.terms import (
    Candidate,
    Context,
    MainEffects,
    likeliest_products,
    sharpest_step,
)
from gam_audit.components.grid import Floats
from gam_audit.inference.glm import Glm, Partial
from gam_audit.inference.sample import Sample
from gam_audit.stats.coding import beside

_PASSES = 4
_SCREEN = 0.05
_MOST_COLUMNS = 900
# A direction counts as a degree of freedom if this share of it is not already in the regression.
_DISTINCT = 1e-3


@dataclass(frozen=True, slots=True, eq=False)
class Selection:
    """The final regression, and which of its columns each chosen term has."""

    model: Glm
    chosen: Mapping[Candidate, range]

    def columns_of(self, slope: int, contexts: Sequence[str]) -> list[int]:
        """The columns through which a slope varies with these contexts and no other."""
        own = (t for t in self.chosen if t.slope == slope and set(t.contexts) <= set(contexts))
        return [column for term in own for column in self.chosen[term]]

    def p(self, terms: Sequence[Candidate]) -> Iterator[float]:
        """Null: a term adds nothing. A robust score test (Boos, Am Stat 1992).

        It is made at each of the term's orders, with Bonferroni's correction, so a simple shape is
        not drowned by the degrees of freedom that a complex one needs.
        """
        model = self.model
        lefts = model.partials((term.columns(), self.chosen.get(term, ())) for term in terms)
        for term, left in zip(terms, lefts, strict=True):
            variance = model.score_variance(left, left.response)
            tests = _chi_squares(left.score, variance, left.sizes * model.dispersion, term.orders)
            yield min([1.0, *(len(term.orders) * float(chdtrc(df, size)) for size, df in tests)])


def search(
    mains: MainEffects,
    contexts: Mapping[str, Context],
    terms: Sequence[Candidate],
    level: Callable[[Candidate], float],
    sample: Sample,
) -> Selection:
    """Stepwise selection: a term stays if it is significant at its `level`, given the others.

    Each pass screens every term against the residuals, selects among the promising ones with the
    weights held fixed, and fits again.
    """
    found, products = Selection(mains.fit(sample), {}), dict[tuple[int, int], Candidate]()
    for _ in range(_PASSES):
        model = found.model
        products = likeliest_products(mains, contexts, model) | products
        pool = _promising([*terms, *products.values()], found)
        if not pool:
            break
        blocks = [term.columns() for term in pool]
        left = model.partial(beside(*blocks), range(mains.width, len(model.beta)))
        spans = dict(zip(pool, _spans(blocks, 0), strict=True))
        chosen = _stepwise(spans, left, model.dispersion, level, (len(sample) - mains.width) // 4)
        if set(chosen) == set(found.chosen):
            break
        blocks = []
        for term in chosen:
            block = term.columns()
            rank = contexts[term.contexts[0]].rank if len(term.contexts) == 1 else None
            if rank is not None and term.slope is not None:
                residual = _residual(left, [spans[other] for other in chosen if other is not term])
                step = sharpest_step(mains.lines[:, term.slope], rank, model, residual)
                block = beside(block, step)
            blocks.append(block)
        places = dict(zip(chosen, _spans(blocks, mains.width), strict=True))
        found = Selection(mains.fit(sample, *blocks), places)
    return found


def _promising(terms: Sequence[Candidate], found: Selection) -> list[Candidate]:
    """The terms chosen so far, and as many as there is room for of those the residuals favour."""
    model, promise = found.model, dict.fromkeys(found.chosen, np.inf)
    for term, score, information in moments([t for t in terms if t not in promise], model):
        variance = model.dispersion * information
        promise[term] = _excess(score, variance, np.diag(variance), term.orders, _SCREEN)
    best = sorted((term for term in promise if promise[term] > 0), key=lambda t: -promise[t])
    return best[: np.searchsorted(np.cumsum([term.orders[-1] for term in best]), _MOST_COLUMNS)]


def _stepwise(
    spans: Mapping[Candidate, range],
    left: Partial,
    noise: float,
    level: Callable[[Candidate], float],
    room: int,
) -> list[Candidate]:
    """Add the strongest term while any is significant, then drop those that others replaced."""

    def strengths(terms: Sequence[Candidate], given: Sequence[Candidate]) -> list[float]:
        held = [column for term in given for column in spans[term]]
        asked = [column for term in terms for column in spans[term]]
        cross = left.information[np.ix_(held, asked)]
        explained = _ridge(left, held, cross)
        score = left.score[asked] - left.score[held] @ explained
        found, start = [], 0
        for term in terms:
            own, part = spans[term], slice(start, start + len(spans[term]))
            information = left.information[np.ix_(own, own)] - cross[:, part].T @ explained[:, part]
            sizes = noise * left.sizes[own]
            found.append(_excess(score[part], noise * information, sizes, term.orders, level(term)))
            start = part.stop
        return found

    chosen: list[Candidate] = []
    while waiting := [term for term in spans if term not in chosen and len(spans[term]) <= room]:
        gains = strengths(waiting, chosen)
        if max(gains) <= 0:
            break
        chosen.append(waiting[int(np.argmax(gains))])
        room -= len(spans[chosen[-1]])
    while chosen:
        gains = [strengths([t], [other for other in chosen if other is not t])[0] for t in chosen]
        if min(gains) > 0:
            break
        del chosen[int(np.argmin(gains))]
    return chosen


def _chi_squares(
    score: Floats, variance: Floats, sizes: Floats, orders: Sequence[int]
) -> list[tuple[float, int]]:
    """The statistic and degrees of freedom of the first `order` scores, for each order.

    `sizes` are the variances that the scores would have with nothing held equal.
    """
    scale = 1 / np.sqrt(np.maximum(sizes, 1e-300))
    score, variance = score * scale, variance * scale * scale[:, None]
    tests = []
    for order in orders:
        spreads, directions = np.linalg.eigh(variance[:order, :order])
        distinct = spreads > _DISTINCT
        if distinct.any():
            along = score[:order] @ directions[:, distinct]
            tests.append((float(along**2 @ (1 / spreads[distinct])), int(distinct.sum())))
    return tests


def _excess(
    score: Floats, variance: Floats, sizes: Floats, orders: Sequence[int], level: float
) -> float:
    """By how much the best order passes its critical value; unlike p, it never underflows."""
    tests = _chi_squares(score, variance, sizes, orders)
    return max((size - chdtri(df, level / len(orders)) for size, df in tests), default=-np.inf)


def _residual(left: Partial, spans: Sequence[range]) -> Floats:
    held = [column for span in spans for column in span]
    return left.response - left.columns[:, held] @ _ridge(left, held, left.score[held])


def _ridge(left: Partial, held: list[int], right: Floats) -> Floats:
    information = left.information[np.ix_(held, held)] + np.eye(len(held))
    return np.asarray(np.linalg.solve(information, right), float)


def _spans(blocks: Sequence[Floats], start: int) -> list[range]:
    ends = start + np.cumsum([block.shape[1] for block in blocks], dtype=int)
    return [range(end - block.shape[1], end) for end, block in zip(ends, blocks, strict=True)]
