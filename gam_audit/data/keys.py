"""Finding the column that says whose row it is, from its name, its role and its values.

The signs, strongest first, are a heading for patients or REDCap's record id; a heading or role for
an id that repeats; and values that repeat and either are identifiers or fix two other columns. One
patient's rows agree on sex, race and birth date, and nearly on age. A column whose rows do not is
no key, unless its heading names patients: numbers that start anew at each site are then told apart
by the site. More is asked of weights, counts, ZIP codes and first names, which strangers share.

A column that the user excludes is searched too, since its rows are still one patient's.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, headings, identifiers, limits, numerals, traits
from gam_audit.data.columns import Columns
from gam_audit.data.names import fold
from gam_audit.errors import InputError

# Past this share of blanks, a column that is not named for patients is no key to them.
MOST_BLANK = 0.1
_LEAST_TRAITS = 2
# Rows to a name, on average, that chance could give in one cohort.
_NAMESAKES = 1.1
# Rows to one name that chance does not give where hardly any other name repeats.
_PILE = 3
# Sites and strata are numbered with fewer digits.
_LONG = 10_000


@dataclass(frozen=True, slots=True, eq=False)
class Key:
    """A column that numbers the patients from 0, with -1 where it is blank.

    `within` names the column of sites, if each starts the numbers anew. A key that is not `sure`
    could also name something that patients share.
    """

    name: str
    codes: NDArray[np.intp]
    sure: bool = True
    within: str | None = None

    @property
    def distinct(self) -> int:
        return int(self.codes.max(initial=-1)) + 1

    @property
    def repeats(self) -> bool:
        return self.distinct < int((self.codes >= 0).sum())

    @property
    def blank(self) -> float:
        return float((self.codes < 0).mean())


def of(name: str, columns: Columns) -> Key:
    """Number a column's values in their order, whatever their letter case."""
    entry = columns.entries[name]
    values = cells.blank_missing(columns.values(name), keep=entry.kept)
    values = numerals.blank_codes(values, entry.missing)
    if cells.is_numeric(values):
        return Key(name, pd.factorize(values, sort=True)[0])
    texts = cells.texts_of(values)
    keys = texts.str.lower()
    unusual = ~texts.str.fullmatch(r"[A-Za-z0-9_-]+")
    keys[unusual] = texts[unusual].map(fold).astype(texts.dtype)
    # Padded, so that 9 comes before 10 as it does among numbers.
    codes = pd.factorize(keys.str.rjust(24, "0"), sort=True)[0]
    return Key(name, np.append(codes, -1)[values.cat.codes])


class KeySearch:
    """The search among all columns but those `taken`.

    Taking one patient's rows for different people would overstate all evidence and publish cells
    of one person. The opposite error only widens the intervals, so doubt falls that way.
    """

    def __init__(self, columns: Columns, taken: Collection[str]) -> None:
        self._columns = columns
        self._entries = {n: e for n, e in sorted(columns.entries.items()) if n not in taken}
        self._kinds = {name: headings.kind_of(name) for name in self._entries}

    def key(self, spared: Collection[str] = ()) -> Key | None:
        """The patients' key, if there is one. Values alone make no key of the columns `spared`."""
        records = [of(n, self._columns) for n, e in self._entries.items() if e.role == "record"]
        named = self._named("person") + records
        if repeating := [key for key in named if key.repeats]:
            return self._by_site(
                min(repeating, key=lambda key: (key.blank > MOST_BLANK, key.distinct))
            )
        if named and (fullest := min(named, key=lambda key: key.blank)).blank <= MOST_BLANK:
            return fullest
        ids = self._named("key")
        repeating = [key for key in map(self._by_site, ids) if key.repeats and key.sure]
        if repeating := [key for key in repeating if key.blank <= MOST_BLANK]:
            return min(repeating, key=lambda key: key.distinct)
        numbered = any(not key.repeats and not key.blank for key in ids)
        # An id on a patient's first row only, as merged cells leave it.
        if not numbered and (sparse := [key for key in named if key.blank > 0.5]):
            return sparse[0]
        return self._by_values([n for n in self._entries if n not in spared], numbered=numbered)

    def short_lists(self) -> dict[str, bool]:
        """Each feature that is headed like an id but has too few values to be the patients' key.

        True if strangers are seen to share its values. Age is no proof of that: a few children
        who are each seen for years differ in it as much as strangers do.
        """
        names = filter(self._columns.is_offered, self._headed("key"))
        heads = {
            name: cells.as_text(self._columns.stored(name).iloc[: cells.HEAD]) for name in names
        }
        short = [n for n, head in heads.items() if head.nunique() <= identifiers.FEW_VALUES]
        return {
            key.name: self._joins_strangers(key.codes)
            for key in self._fitting(short, "key")
            if key.repeats and key.distinct < limits.MIN_PATIENTS
        }

    def _named(self, kind: headings.Kind) -> list[Key]:
        keys = self._fitting(self._headed(kind), kind)
        return [key for key in keys if kind == "person" or key.distinct >= limits.MIN_PATIENTS]

    def _headed(self, kind: headings.Kind) -> list[str]:
        """The columns whose heading is of this kind. The role `id` stands for a key's heading."""
        return [
            name
            for name, entry in self._entries.items()
            if not entry.vouched
            and entry.role != "record"
            and (self._kinds[name] or ("key" if entry.role == "id" else None)) == kind
        ]

    def _fitting(self, names: Collection[str], kind: headings.Kind) -> list[Key]:
        fitting = (n for n in names if identifiers.fit_heading(self._columns.texts(n), kind))
        return [of(name, self._columns) for name in fitting]

    def _by_site(self, key: Key) -> Key:
        """The key as it is or, if strangers share its values, within the site that parts them."""
        if not self._joins_strangers(key.codes):
            return key
        for name in (name for name, kind in self._kinds.items() if kind == "place"):
            site = of(name, self._columns)
            pairs = np.where(
                key.codes < 0, np.nan, key.codes * (site.distinct + 1) + site.codes + 1
            )
            codes = pd.factorize(pairs, sort=True)[0]
            if not self._joins_strangers(codes):
                return Key(key.name, codes, within=name)
        return Key(key.name, key.codes, sure=False)

    def _joins_strangers(self, codes: NDArray[np.intp], *, by_age: bool = False) -> bool:
        return any(
            traits.disagree(codes, traits.as_numbers(values), drifts=kind == "age")
            for name, kind in self._kinds.items()
            if (kind == "trait" or (by_age and kind == "age"))
            and (values := self._values(name)) is not None
        )

    def _values(self, name: str) -> pd.Series | None:
        # An unreadable column matters only if a model is to see it.
        with suppress(InputError):
            return self._columns.clean(name).values
        return None

    @cached_property
    def _numbers(self) -> dict[str, NDArray[np.float64]]:
        names = (n for n, e in self._entries.items() if e.role in ("feature", "id", "identifying"))
        found = {name: self._values(name) for name in islice(names, limits.MAX_FEATURES)}
        return {n: traits.as_numbers(values) for n, values in found.items() if values is not None}

    def _by_values(self, names: Collection[str], *, numbered: bool) -> Key | None:
        found = [one for name in names if (one := self._examine(name, numbered=numbered))]
        if not found:
            return None
        signs, best = max(found, key=lambda one: (one[0], one[1].distinct))
        # A stay's number repeats too, but within a patient's.
        wider = (
            key
            for other, key in found
            if key.sure and other >= min(signs, 3) and key.distinct < 0.8 * best.distinct
        )
        return next(wider, best)

    def _examine(self, name: str, *, numbered: bool) -> tuple[int, Key] | None:
        """The column as a key, with the weight of the signs for that, if they are enough.

        Where the rows are `numbered` by an id of their own, more is asked.
        """
        values, kind = self._candidate(name), self._kinds[name]
        if values is None:
            return None
        numeric = cells.is_numeric(values)
        counts = cells.tally(values)[1] if numeric else cells.counts_of(values)
        counts = counts[counts > 0]
        if not identifiers.are_many(counts, limits.MIN_PATIENTS) or counts.max() == 1:
            return None
        shared = counts.mean() > _NAMESAKES
        if not numeric and dates.are_dates(values):
            return None
        piled = identifiers.are_single(counts) and counts.max() >= _PILE
        # Strangers share a first name or a ZIP code, but seldom a whole name.
        named = not numeric and (kind == "name" or identifiers.are_full_names(values))
        named = named and (shared or piled)
        issued = named or (kind != "personal" and identifiers.are_issued(values))
        if not issued and (
            not shared
            or name in self._columns.typed
            or counts.mean() > traits.MOST_ROWS
            or values.isna().mean() > MOST_BLANK / 10
            or (numeric and identifiers.are_amounts(values.dropna().to_numpy()))
        ):
            return None
        codes = pd.factorize(traits.as_numbers(values), sort=True)[0]
        others = [numbers for other, numbers in self._numbers.items() if other != name]
        fixed = min(traits.count(codes, others), _LEAST_TRAITS)
        if not (issued or fixed == _LEAST_TRAITS) or self._joins_strangers(
            codes, by_age=not issued
        ):
            return None
        visits = traits.has_visits(codes, others)
        few_rows = counts.mean() <= max(identifiers.FEW_ROWS, len(counts))
        # Its rows have been seen to agree on these, as a place's or a category's would not.
        personal = not {"trait", "age"}.isdisjoint(self._kinds.values())
        handful = counts.mean() <= identifiers.FEW_ROWS
        # A place is the unit only of a table that follows it over time. But a hospital number
        # may be the one that the hospital gave the patient.
        own = handful and numeric and values.median() >= _LONG and (issued or personal)
        place = kind == "place" and not own
        if (place or kind == "personal") and not (visits and few_rows):
            return None
        # A word that many rows share, in no order, names a kind of thing. Kinds have traits too.
        worded = not numeric and not cells.holding(values, cells.DIGIT).all()
        if worded and not (issued or handful or visits or personal):
            return None
        signs = 2 * issued + fixed + visits
        if numbered and signs < 3 and not (named or piled):
            return None
        return signs, Key(name, of(name, self._columns).codes, sure=few_rows and signs > 2)

    def _candidate(self, name: str) -> pd.Series | None:
        """A column's values, unless its name, its entry or its blanks rule it out as a key."""
        entry = self._entries[name]
        if (
            self._kinds[name] not in (None, "name", "personal", "place")
            or entry.role not in ("feature", "identifying", "unknown")
            or entry.type in ("numeric", "date")
            or entry.vouched
            or entry.levels
        ):
            return None
        values = self._values(name)
        if values is None or (cells.is_numeric(values) and not cells.are_whole(values)):
            return None
        return None if np.mean(pd.isna(values.array)) > MOST_BLANK else values
