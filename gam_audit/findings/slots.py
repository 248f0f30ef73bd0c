"""The words and figures that fill the sentences of a finding."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from gam_audit.checks.result import Result
from gam_audit.components.axis import Axis
from gam_audit.components.component import RATIOS, Component, Quantity
from gam_audit.components.finding import Size
from gam_audit.components.words import amount, chance_of, either, number, quoted

_ADJUSTED = "Among otherwise similar patients"
# By a pile's shape: what is seen, and where it lies.
_PILES = {
    "apart": ("{} lies apart from the other values", "far from the other values"),
    "tower": (
        "{} is far commoner than the values near it",
        "far more often than any value near it",
    ),
    "off the grid": (
        "{} has more decimals than most values",
        "which has more decimals than most",
    ),
    "end": ("patients pile up at {}, the end of its range", "at the very end of its range"),
    "island": ("{} is a separate group of values", "with few or none between these and the rest"),
}
_LOOKS = {
    "missing-value code": "{} looks like a code for missing",
    "imputation": "{} looks filled in",
    "cap": "{} looks like a {end}",
    "unit or entry error": "{} looks like another unit",
}
# Each slot's word for a result above zero, and for one below.
_DIRECTIONS = {
    "higher": ("higher", "lower"),
    "way": ("up", "down"),
    "positive": ("positive", "negative"),
    "more": ("more", "less"),
    "less": ("more", "less"),
    "better": ("better", "less well"),
    "exaggerates": ("understates", "exaggerates"),
    "underestimates": ("underestimates", "overestimates"),
}


def slots(result: Result, component: Component) -> dict[str, str]:
    """The words that fill a result's sentences."""
    quantity, size = component.quantity, result.size
    words = {slot: pair[result.value <= 0] for slot, pair in _DIRECTIONS.items()}
    words |= dict(zip(("name", "other"), (c.label for c in result.columns), strict=False))
    words |= {"chart": component.title, "subject": subject(quantity)}
    modelled = result.p is None or result.cause == "model error"
    words["Basis"] = "In the model" if modelled else _ADJUSTED
    words["adjusted"] = "" if modelled else f" {_ADJUSTED.lower()}"
    if result.regions:
        region, axis = result.regions[0], Axis(result.columns[0])
        words |= {
            "place": str(result.words.get("place") or axis.spoken(region)),
            "beyond": "above" if region.high is None else "below",
        }
        if isinstance(result.at, float):
            words["at"] = amount(result.at, axis.column.unit)
    if result.form == "pile":
        seen, words["lies"] = _PILES[str(result.words["shape"])]
        words["seen"] = seen.format(words["place"])
        words["looks"] = _LOOKS.get(result.cause, seen).format(
            words["place"], end=result.words["end"]
        )
    if quantity.kind == "slope" and result.form.endswith("slope"):
        words |= _slope_words(quantity)
    if size is not None:
        words |= {"size": size_words(size, quantity), "by": _by(size, quantity)}
        words["shown"] = _shown(size, quantity)
        words |= {} if size.least else {"itself": "itself"}
    for slot, word in result.words.items():
        write = size_words if slot == "gap" else _shown
        words[slot] = word if isinstance(word, str) else write(word, quantity)
    words |= _panel_words(words.get("name", ""), [column.label for column in result.panel])
    words = _after_the_rows(words, quantity)
    return words | _interaction_words(result, quantity, words) if "how" in words else words


def _after_the_rows(words: dict[str, str], quantity: Quantity) -> dict[str, str]:
    """The words that depend on whether a statement opens with figures from the rows."""
    counted, subject = {"observed", "observed_beside"} <= words.keys(), words["subject"]
    defaults = {"feature": "name", "modifier": "other", "here": "place"}
    words = {slot: words[other] for slot, other in defaults.items() if other in words} | words
    words |= {
        "Subject": subject[0].upper() + subject[1:],
        "it": _short(subject) if counted else subject,
        "But": _but(words["Basis"]) if counted and "crudely" in words else words["Basis"],
        "there": words.get("whom_beside", "anything else"),
    }
    if "whom" in words:
        words["here"] = words["whom"]
    if "here" in words:
        words["comparison"] = f"{words['feature']} being {words['here']}"
    if counted:
        words["comparison"] = "the same comparison"
    if counted and quantity.against:
        classes = either([quoted(str(quantity.level)), quoted(quantity.against)])
        words["classes"] = f"whose {quantity.response.label} is {classes}"
    return words


def _interaction_words(
    result: Result, quantity: Quantity, given: Mapping[str, str]
) -> dict[str, str]:
    """A title that gives the effect's direction where that is plain, and how to read its size."""
    words, how = {"group_beside": given.get("group_beside", "anything else")}, given["how"]
    effects = [
        size for slot in ("first", "second") if isinstance(size := result.words.get(slot), Size)
    ]
    if "gap" in given and not effects:
        words["entangled"] = given["feature"]
        words["how"] = how if how in ("reversed", given.get("absolutely")) else "different"
    if {how, given.get("absolutely")} == {"stronger", "weaker"} and effects:
        if quantity.risk:
            words["wider"] = "first" if how == "weaker" else "second"
        else:
            words["But"] = _but(given["Basis"])
    own = f"{given.get('feature')}: its effect on {given['subject']}"
    words["Effect"] = f"The {given['effect']}" if "effect" in given else own
    if effects and how in ("stronger", "weaker") and quantity.given is None:
        way = "higher" if max(effects, key=lambda size: abs(size.value)).value > 0 else "lower"
        if way == given.get("overall") and "whom" in given:
            when = f"when {given['feature']} is {given['whom']}"
            words["Effect"] = f"{given['Subject']} is {way} {when}, and this effect"
    return words


def _but(opening: str) -> str:
    return f"But {opening[0].lower()}{opening[1:]}"


def _short(subject: str) -> str:
    """A subject when it comes up again."""
    nouns = {"chance", "average"} & {*subject.split()[:2]}
    return f"the {nouns.pop()}" if nouns else subject


def sentences(templates: tuple[str, ...], words: Mapping[str, str]) -> Iterator[str]:
    """Those for which there are words. The words are never read as a template themselves."""
    for template in templates:
        with suppress(KeyError):
            yield template.format_map(words)


def size_words(size: Size, quantity: Quantity) -> str:
    """Such as "odds ratio 2.1 (95% CI 1.6 to 2.8)" or "difference 3.2 mmHg"."""
    ratio = RATIOS.get(quantity.scale)
    if quantity.kind == "association" and quantity.scale == "log":
        ratio = "ratio"
    known = [value for value in (size.value, size.lower, size.upper) if value is not None]
    values = np.exp(np.clip(known, -12, 12)).tolist() if ratio else known
    # A third digit if two would give "1.1 (95% CI 1.1 to 1.1)", or hide an end's side of 1.
    told = {*values, *[1.0] * bool(ratio)}
    digits = 2 if len({number(value, 2) for value in told}) == len(told) else 3
    shown, *ends = (number(value, digits) for value in values)
    measured = quantity.kind in ("effect", "slope", "fit") and not ratio
    words = f"{ratio or 'difference'} {shown} {quantity.response.unit * measured}".rstrip()
    return f"{words} (95% CI {ends[0]} to {ends[1]})" if len(ends) == 2 else words


def subject(quantity: Quantity) -> str:
    """What rises and falls along a component."""
    if quantity.kind == "slope" and quantity.predictor:
        return f"the effect of {quantity.predictor.label}"
    return "the link" if quantity.kind == "association" else _measure(quantity)


def _measure(quantity: Quantity) -> str:
    response = quantity.response
    if not quantity.risk:
        return f"{'the ' * (response.label == 'outcome')}average {response.label}"
    if quantity.against:
        return f"the chance that {response.label} is {quoted(str(quantity.level))}"
    return "risk" if quantity.scale == "log-hazard" else chance_of(response, quantity.level)


def _by(size: Size, quantity: Quantity) -> str:
    """A size that follows "higher" or "lower", so that a difference needs no sign."""
    if quantity.scale != "linear" or not size.least:
        return size_words(size, quantity)
    if size.value < 0:
        size = Size(-size.value, size.upper and -size.upper, size.lower and -size.lower)
    return size_words(size, quantity).replace("difference", "by", 1)


def _shown(size: Size, quantity: Quantity) -> str:
    """Such as "a higher risk (odds ratio 2.1, 95% CI 1.6 to 2.8)" or "a fall of 3 mmHg"."""
    figures, rises = _by(size, quantity), size.value > 0
    if figures.startswith("by"):
        return f"a {'rise' if rises else 'fall'} of{figures.removeprefix('by')}"
    noun = _short(_measure(quantity)).removeprefix("the ")
    way = f"a {'higher' if rises else 'lower'} {noun}" if size.least else "no clear difference"
    figures = figures.removeprefix("difference ").replace(" (95%", ", 95%").removesuffix(")")
    return f"{way} ({figures})"


def _panel_words(name: str, members: list[str]) -> dict[str, str]:
    if not members:
        return {"names": name, "are": "is"}
    more = members[0] if len(members) == 1 else f"{len(members)} more columns"
    listed = either(members, "and")
    return {
        "names": f"{name} and {more}",
        "are": "are",
        "members": listed,
    }


def _slope_words(quantity: Quantity) -> dict[str, str]:
    predictor, response, step = quantity.predictor, quantity.response.label, quantity.step
    if predictor is None or step is None:
        return {}
    linked, name = quantity.given is not None, predictor.label
    if step.level is None:
        unit = predictor.unit or ("unit" if step.size == 1 else "units")
        change = f"every {amount(step.size, unit)} more of {name}"
    else:
        change = f"{name} being {quoted(step.level)} rather than {quoted(str(step.reference))}"
        name += f" being {quoted(step.level)}"
    measure = _measure(quantity)
    return {
        "effect": f"link between {name} and {response}"
        if linked
        else f"effect of {name} on {measure}",
        "step": change,
        "subject": measure,
        "Basis": "In this network" if linked else _ADJUSTED,
    }
