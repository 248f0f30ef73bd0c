"""Examine every component, then control false discoveries over the whole audit."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module

import numpy as np

from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, ranked
from gam_audit.components.model import Fit
from gam_audit.evidence.examination import Examination, joined
from gam_audit.evidence.structure import explain

log = logging.getLogger(__name__)

FALSE_DISCOVERY_RATE = 0.05

# Imported on use: a model with no rows needs none of the heavy numerics.
_EXAMINERS = {
    "effect": "effects.examine",
    "slope": "slopes",
    "probability": "dependence",
    "association": "dependence",
}


def examine(fits: Sequence[Fit], seed: int, min_cell: int) -> Examination:
    """All components with their intervals, and the findings that stand, most important first."""
    log.info("Testing %d components", sum(len(fit.components) for fit in fits))
    parts: list[Examination] = []
    for fit in fits:
        for name in dict.fromkeys(_examiner(fit, c) for c in fit.components):
            share = replace(
                fit, components=tuple(c for c in fit.components if _examiner(fit, c) == name)
            )
            parts.append(import_module(f"gam_audit.evidence.{name}").examine(share, seed, min_cell))
    whole = joined(parts)
    findings = explain(discoveries(whole.candidates, whole.tests), fits)
    return replace(whole, candidates=ranked(findings))


def discoveries(candidates: Sequence[Finding], tests: int) -> tuple[Finding, ...]:
    """Keep what survives Benjamini and Hochberg (JRSS B 1995), and what was never tested.

    Tests that gave no candidate count as p = 1, which can only make the control stricter.
    """
    tested = sorted((c for c in candidates if c.p is not None), key=lambda c: (c.p, c.id))
    scaled = np.array([c.p for c in tested], float) * max(tests, len(tested))
    q = np.minimum.accumulate((scaled / np.arange(1, len(tested) + 1))[::-1])[::-1]
    supported = [
        replace(candidate, status="supported", q=float(rate))
        for candidate, rate in zip(tested, q, strict=True)
        if rate <= FALSE_DISCOVERY_RATE
    ]
    return (*supported, *(c for c in candidates if c.p is None))


def _examiner(fit: Fit, component: Component) -> str:
    if component.quantity.kind == "effect" and fit.table is None:
        return "shapes"
    return _EXAMINERS[component.quantity.kind]
