"""The levels of a categorical column: their names, their order, and pooling the rare."""

import re
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, limits
from gam_audit.data.entry import Entry
from gam_audit.data.names import POOLED, YES_NO, fold, match

MERGED = "Different spellings of one level were merged"

# Each scale runs upwards; words joined by | share a step.
_SCALES = tuple(
    {word: step for step, words in enumerate(scale.split(", ")) for word in words.split("|")}
    for scale in (
        "none|no|absent|normal, minimal|trace, slight|mild, moderate, marked|severe, "
        "very severe|critical",
        "none, very low, low, normal|medium|moderate|intermediate, elevated|high, very high",
        "very poor, poor, fair, good, very good, excellent",
        "never, rarely, sometimes|occasionally, often, always",
        "never, former|past, current",
        "strongly disagree, disagree, neutral, agree, strongly agree",
        "small, medium, large",
        "underweight, normal, overweight, obese",
        "negative|neg|-, trace, positive|pos|+|1+, ++|2+, +++|3+, ++++|4+",
        "0, i, ii, iii, iv, v, vi",
    )
)
_GRADE = re.compile(r"^(?:stage|grade|class|nyha|asa|killip) ")
_PAIR = r"(?P<allele>[a-z])[/|]?(?P=allele)"
_ALLELES = re.compile(rf"(?:{_PAIR}[a-z]??){{1,4}}", re.IGNORECASE)
_AMOUNT = r"[$€£]?(-?\d+(?:[.,]\d+)*)(k?)"
_BAND = re.compile(
    rf"(<|≤|under|below|less than|up to)?(>|≥|over|above|more than)?[= \[(]*{_AMOUNT}"
    rf"(?: ?(?:-|–|to|,) ?{_AMOUNT})?(\+?)[\])]?(?: [a-z ]+)?"
)


def name_levels(values: pd.Series, entry: Entry) -> tuple[pd.Series, bool]:
    """Merge spellings, apply declared labels and sort. Also says if the order has a meaning."""
    texts, counts = values.cat.categories.tolist(), cells.counts_of(values)
    keys = texts if _are_genotypes(texts, counts) else [fold(text) for text in texts]
    spelling = {
        key: " ".join(normalize("NFC", text).split())
        for _, text, key in sorted(zip(counts, texts, keys, strict=True))
    }
    spelling |= {letter: spelling[word] for letter, word in _initials(set(keys)).items()}
    if keys and all(key in YES_NO for key in keys) and not all(map(str.isdigit, keys)):
        spelling = {key: YES_NO[key] for key in keys}
    declared = match(texts, entry.levels)
    names = [label or spelling[key] for label, key in zip(declared, keys, strict=True)]
    present = set(declared)
    listed = [label for _, label in entry.levels if label in present]
    others = sorted(set(names) - set(listed), key=_natural)
    order = list(dict.fromkeys(listed + others))
    if entry.column.ordered and listed:
        return cells.relabel(values, names, order), not others
    scale = _on_a_scale(order)
    # Two declared levels keep their declared order, which the expected direction refers to.
    if scale and not (listed and len(order) == 2):
        return cells.relabel(values, names, scale), True
    return cells.relabel(values, names, order), entry.column.ordered or scale == order


def _initials(keys: set[str]) -> dict[str, str]:
    """The word that each letter stands for, as M and F do beside male and female.

    One letter could begin a word by chance, so there must be several, and each begin just one.
    """
    words = {
        letter: [word for word in keys if len(word) > 3 and word.isalpha() and word[0] == letter]
        for letter in keys
        if len(letter) == 1
    }
    if len(words) < 2 or any(len(own) != 1 for own in words.values()):
        return {}
    return {letter: own[0] for letter, own in words.items()}


def _are_genotypes(texts: Sequence[str], counts: NDArray[np.intp]) -> bool:
    """Whether the texts are pairs of alleles, in which case has a meaning: AA, Aa, aa, CcDee."""
    paired = np.array([bool(_ALLELES.fullmatch(text)) for text in texts], dtype=bool)
    if counts[paired].sum() <= 0.9 * counts.sum():
        return False
    alleles = [text for text, flag in zip(texts, paired, strict=True) if flag]
    pairs = (pair for text in alleles for pair in re.findall(f"({_PAIR})", text, re.IGNORECASE))
    mixed = any(not pair.isupper() and not pair.islower() for pair, _ in pairs)
    return mixed or len({text.lower() for text in alleles}) == 1


def respelt(texts: pd.Series, named: pd.Series) -> int:
    """How many cells were not written in the commonest spelling of their level."""
    if len(texts.cat.categories) == len(named.cat.categories):
        return 0
    counts = pd.DataFrame({"level": named, "text": texts}).groupby(["level", "text"], observed=True)
    return int(named.count() - counts.size().groupby("level", observed=True).max().sum())


def _natural(text: str) -> tuple[float, list[str], str]:
    """Numbers by value, then text in an order that puts ward 2 before ward 10."""
    number = float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else np.inf
    return (
        number,
        [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(text))],
        text,
    )


def _on_a_scale(names: Sequence[str]) -> list[str] | None:
    """The levels from least to most, if all are words of one scale or bands of a number."""
    keys = {name: _GRADE.sub("", fold(name)) for name in names}
    if set(keys.values()) == {"no", "yes"}:
        return sorted(names, key=keys.__getitem__)
    for scale in _SCALES:
        if all(key in scale for key in keys.values()):
            return sorted(names, key=lambda name: scale[keys[name]])
    bands = {name: band for name, key in keys.items() if (band := _BAND.fullmatch(key))}
    # Bare numbers that reach this far are codes, unless there are only two.
    bare = all(re.fullmatch(r"[-\d.]+", name) and "-" not in name[1:] for name in names)
    if len(bands) < len(names) or (bare and len(names) > 2):
        return None
    return sorted(names, key=lambda name: _start(bands[name]))


def _start(band: re.Match[str]) -> tuple[float, int]:
    below, above, digits, thousands, _, upper_thousands, plus = band.groups()
    bare = re.sub(r"[.,](?=\d{3}\b)", "", digits) if "," in digits else digits
    number = float(re.sub(r"^(-?\d+\.?\d*).*", r"\1", bare.replace(",", ".")))
    return number * (1000 if thousands or upper_thousands else 1), bool(above or plus) - bool(below)


def people(values: pd.Series, groups: NDArray[np.intp] | None) -> NDArray[np.intp]:
    """How many different patients hold each level."""
    if groups is None:
        return cells.counts_of(values)
    width = len(values.cat.categories) + 1
    pairs = pd.unique(groups * width + cells.codes_of(values) + 1)
    return np.bincount(pairs % width, minlength=width)[1:]


def pool(values: pd.Series, groups: NDArray[np.intp] | None, min_cell: int) -> pd.Series:
    """Put the levels of too few people into one, or blank them if even that is too few."""
    counts = people(values, groups)
    floor = np.sort(counts)[-limits.MAX_LEVELS] + 1 if len(counts) > limits.MAX_LEVELS else 0
    rare = counts < max(min_cell, floor)
    if not rare.any():
        return values
    names = values.cat.categories
    pooled = cells.relabel(values, np.where(rare, POOLED, names.to_numpy(object)).tolist())
    order = [name for name in names[~rare] if name != POOLED]
    if people(pooled, groups)[pooled.cat.categories == POOLED].sum() >= min_cell:
        order.append(POOLED)
    return pooled.cat.set_categories(order)
