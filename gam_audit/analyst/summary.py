"""Holding the summary to the findings: a sentence that they do not bear out is left out.

These are checks of words, and that for an all-clear knows only English phrases. The summary's
reasoning remains the LLM's.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from gam_audit.components.finding import Finding
from gam_audit.components.record import Record

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z\[])")
_CITATION = re.compile(r"\[\s*\d{1,6}(?:\s*,\s*\d{1,6})*\s*\]")
_PROBE = re.compile(r"\bprobes? \d+(?:(?:,|,? and| to) \d+)*", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)*")
_ALL_CLEAR = re.compile(
    r"\bno (?:\w+ ){0,2}(?:findings?|problems?|anomal\w+|issues?|faults?|concerns?|action)\b"
    r"|\bnothing\b(?! else)|\b(?:is|are|looks?|seems?|appears?) (?:all |entirely )?"
    r"(?:safe|sound|fine|harmless|ready|expected)\b|\bsafely\b"
    r"|\b(?:can|may) (?:be )?(?:rel(?:y|ied)|trust|use|deploy)|\bfit for\b|\bno need\b",
    re.IGNORECASE,
)
# A shorter name, such as "a" or "id", is as likely to be a word of the sentence.
_SHORTEST_NAME = 3


def borne_out(summary: str, record: Record, prompt: str) -> str:
    """The sentences that stand, and a count of the rest. `prompt` is all that the LLM was told."""
    sentences = _SENTENCE_END.split(summary.strip())
    kept = [sentence for sentence in sentences if _stands(sentence, record, prompt)]
    if lost := len(sentences) - len(kept):
        which = "One sentence is" if lost == 1 else f"{lost} sentences are"
        kept.append(f"({which} left out, which the findings do not bear out.)")
    return " ".join(kept)


def without_new_figures(text: str, told: str) -> str:
    """The sentences that hold no figure but those that the LLM was `told`."""
    sentences = _SENTENCE_END.split(text.strip())
    return " ".join(one for one in sentences if _figures(one) <= set(_FIGURE.findall(told)))


def _figures(sentence: str) -> set[str]:
    return set(_FIGURE.findall(_PROBE.sub("", _CITATION.sub("", sentence))))


def _stands(sentence: str, record: Record, prompt: str) -> bool:
    """It cites only findings that stand, adds no figure or column, and waves none of them away."""
    standing = {n: f for n, f in enumerate(record.findings, 1) if f.stands}
    cited = {int(n) for mark in _CITATION.findall(sentence) for n in re.findall(r"\d+", mark)}
    if not cited <= standing.keys() or not _figures(sentence) <= set(_FIGURE.findall(prompt)):
        return False
    if _ALL_CLEAR.search(sentence) and any(not f.excused for f in standing.values()):
        return False
    about = [standing[n] for n in cited] or standing.values()
    return _columns(sentence, record) <= _within_reach(about, record)


def _columns(text: str, record: Record) -> set[str]:
    """The columns that a text names, by name or by description."""
    columns = {axis.column for component in record.components for axis in component.axes}
    return {
        column.name
        for column in columns
        for word in (column.name, column.label)
        if len(word) >= _SHORTEST_NAME
        and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)
    }


def _within_reach(findings: Iterable[Finding], record: Record) -> set[str]:
    """The columns of these findings, of their accounts, and of the cohort's description."""
    outcome = record.cohort.outcome
    texts = [record.cohort.about, outcome.column.label if outcome else ""]
    for f in findings:
        texts += [*f.features, f.title, f.statement, f.explanation, *f.facts]
    return _columns("\n".join(texts), record)
