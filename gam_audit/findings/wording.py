"""Every sentence that a finding can have, in words that a clinician might use."""

from __future__ import annotations

from dataclasses import dataclass

from gam_audit.checks.result import Form
from gam_audit.components.finding import Kind


@dataclass(frozen=True, slots=True)
class Wording:
    """A sentence is left out if the result has no word for one of its slots.

    A `title` states what is seen. It gives way to the `verdict`, which names the cause, if tested.
    `sides` name the two groups of patients that the result compares.
    """

    kind: Kind
    title: str
    statement: tuple[str, ...]
    facts: tuple[str, ...] = ()
    sides: tuple[str, str] = ("here", "in the rest")
    verdict: str = ""


# What the rows say of a pattern that was found in the model.
_ROWS = "In the rows, {subject} {is} {observed} {here}, against {observed_beside} {there}."
_TREND = (
    "{Subject} is {higher} for {high} than for {low}, other features held equal: {size}.",
    "With nothing held equal: {crude}.",
    "Each is a trend, from the lower {quartile} to the upper.",
    _ROWS,
)
_NAMED = "{at} was named in advance as a value at which care changes."
_AGAINST = "These patients against {others}: {size}."
_PANEL = "So it is with {members}, in largely the same patients."
_HELD = "With only {held} held equal: {then}."
_SLOPE = ("The slope {slope} is {here_size} where {name} is {place}, and {elsewhere} elsewhere.",)
_MISFIT = (
    "Where {name} is {place}, {subject} {is} {observed} and the model predicts {predicted}; in the "
    "rest it {is} {observed_beside}, and the model predicts {predicted_beside}.",
    "Outcomes over predictions, here against the rest: {size}.",
)
_MEDIANS = "Its median is {median} here, against {median_beside} {rest}."
_SHARES = "It is {value} for {share} of these patients, against {share_beside} {rest}."
_MOVES = "That moves their predictions, on average: {size}."
_SPLIT = (
    "Hardly any patient is {side}, where the model's file puts {share_beside} or more of its "
    "training data.",
    "Values like those in training would move the predictions, on average: {size}.",
)
_COHORT = (
    "The model's mean prediction is {predicted}, and {subject} {is} {observed}.",
    "Its AUROC is {auroc}, where chance gives 0.5.",
    "Its calibration slope is {calibration}, where 1 is right.",
    "Its C is {c_index}, where chance gives 0.5.",
)

WORDINGS: dict[Form, Wording] = {
    "jump": Wording(
        "jump",
        "{name}: {subject} steps {way} at {place}",
        (
            "{Subject} is {higher} just above {place} than just below it, beyond the smooth trend: "
            "{size}.",
            _ROWS,
        ),
        sides=("just above", "just below"),
    ),
    "named step": Wording(
        "jump",
        "{name}: {subject} steps {way} at {place}",
        (
            "{Subject} is {higher} just above {place} than just below it, beyond the smooth trend: "
            "{size}.",
        ),
        (_NAMED,),
        ("just above", "just below"),
    ),
    "loose step": Wording(
        "jump",
        "{name}: {subject} steps {way} around {place}",
        ("{Subject} is {higher} above {place} than the trend below it would give: {size}.",),
        (_NAMED, "The step is spread out, as when a rule is loosely followed."),
        ("just above", "just below"),
    ),
    "levelling": Wording(
        "reversal",
        "{name}: {subject} stops rising {beyond} {at}",
        ("{Subject} climbs as far as {at} and no further. Against a climb that went on: {size}.",),
        (_NAMED,),
        ("just above", "just below"),
    ),
    "reversal": Wording(
        "reversal",
        "{name}: {subject} peaks, then falls {beyond} {at}",
        (
            "{Subject} climbs to a peak near {at}, and is lower again well {beyond} it: {size}.",
            _ROWS,
        ),
        sides=("past the peak", "at the peak"),
    ),
    "point": Wording(
        "spike",
        "{name}: {place} stands apart from the values near it",
        ("{Subject} is {higher} at exactly {place} than the values around it suggest: {size}.",),
        sides=("at this value", "near it"),
    ),
    "pile": Wording(
        "spike",
        "{names}: {place} {seen}",
        ("{share} of rows hold {place}, {lies}.", _AGAINST, _PANEL),
        sides=("here", "in {others}"),
        verdict="{names}: {place} {looks}",
    ),
    "outlier": Wording(
        "outlier",
        "{name}: some values lie {limit}",
        ("{share} of rows hold {place}.", _AGAINST),
        sides=("here", "in {others}"),
    ),
    "missingness": Wording(
        "missingness",
        "{name}: {subject} is {higher} when it is missing",
        ("{Subject} is {higher} when this is missing than when it is recorded: {size}.", _ROWS),
        ("The same patients lack {panel}.",),
        ("when missing", "when recorded"),
    ),
    "leak": Wording(
        "leakage",
        "{name} alone all but settles the outcome",
        ("{how}",),
        verdict="{name} gives the outcome away",
    ),
    "leaking part": Wording(
        "leakage",
        "{names}: the outcome is all but certain when it is {place}",
        ("When this is {place}, {how}.", _PANEL),
        verdict="{names} {gives} the outcome away when {it_is} {place}",
    ),
    "follow-up": Wording(
        "leakage",
        "{name} looks like a time of follow-up, and the outcome comes mostly with its low values",
        ("When this is {place}, {how}.",),
    ),
    "known after": Wording("leakage", "{name} is not known when the model is used", ("{how}",)),
    "flip": Wording(
        "paradox",
        "{name}: {subject} {rises} with {high}, only after adjustment",
        _TREND,
        (_HELD,),
        ("with {high}", "with {low}"),
    ),
    "against the dictionary": Wording(
        "paradox",
        "{name}: {subject} {rises} with {high}, against the expected direction",
        _TREND,
        (_HELD, "The dictionary expects the opposite direction."),
        ("with {high}", "with {low}"),
    ),
    "against the dictionary in a group": Wording(
        "paradox",
        "{name}: {subject} {rises} with {high} where {other} is {group}, against the expected "
        "direction",
        (
            "Where {other} is {group}, {subject} is {higher} for {high} than for {low}: {size}.",
            _ROWS,
        ),
        ("The dictionary expects the opposite direction. The model's pair turns it round here.",),
        ("with {high}", "with {low}"),
    ),
    "product": Wording(
        "interaction",
        "{name}: its effect on {subject} depends on {other}",
        (
            "The effect on {subject} of {name} being {place} is {higher} when {other} is {high} "
            "than when it is {low}.",
            "The two effects compared: {size}.",
        ),
    ),
    "over time": Wording(
        "interaction",
        "{name}: its effect on {subject} {how} over follow-up",
        (
            "For {name} being {high} rather than {low}, up to {early}: {first}. After {late}: "
            "{last}.",
            "The model gives it one effect at all times.",
        ),
    ),
    "slope": Wording("interaction", "The {effect} is {how} where {name} is {brief}", _SLOPE),
    "reversed slope": Wording(
        "interaction", "The {effect} is reversed where {name} is {brief}", _SLOPE
    ),
    "joint slope": Wording(
        "interaction",
        "The {effect} {how} with {name}, depending on {other}",
        (
            "When {other} is {first}, the slope {slope} is {a} where {name} is {low} and {b} where "
            "it is {high}.",
            "When it is {second}, the slope is {c} and {d}.",
        ),
    ),
    "region": Wording(
        "paradox",
        "{name}: {subject} is {higher} when it is {place}",
        ("{Subject} is {higher} where {name} is {place} than elsewhere: {size}.",),
    ),
    "sign": Wording(
        "paradox",
        "{chart}: {positive} when {name} is {place}",
        ("{Subject} is {positive} when {name} is {place}: {size}.",),
    ),
    "link": Wording(
        "dependence",
        "{state} {more} often when {name} is {place}",
        (
            "{state} {more} often when {name} is {place}, compared with no link between them: "
            "{size}.",
        ),
    ),
    "missing link": Wording(
        "dependence",
        "{name} and {other}: the rows show a link that the network lacks",
        (
            "The network has no link between {name} and {other}, yet they go together in the "
            "rows{given}.",
            "{name} = {state} comes with {other} = {other_state} {times} times as often as "
            "expected.",
        ),
    ),
    "arrow against time": Wording(
        "dependence",
        "{chart}: the arrow points back in time",
        ("The dictionary puts {other} before {name}.",),
    ),
    "edge against the dictionary": Wording(
        "dependence",
        "{chart}: the direction is not the one expected",
        ("In this network {outcome} goes {way} as {feature} rises, against the dictionary.",),
    ),
    "misfit": Wording(
        "misfit", "{name}: the model {underestimates} {subject} where it is {place}", _MISFIT
    ),
    "uneven misfit": Wording(
        "misfit", "{name}: the model errs differently where it is {place}", _MISFIT
    ),
    "reversed effect": Wording(
        "misfit", "{name}: the model has its effect the wrong way round", _MISFIT
    ),
    "spurious effect": Wording(
        "misfit", "{name}: the model has an effect that the rows lack", _MISFIT
    ),
    "overstated effect": Wording("misfit", "{name}: the model overstates its effect", _MISFIT),
    "understated effect": Wording("misfit", "{name}: the model understates its effect", _MISFIT),
    "missed effect": Wording("misfit", "{name}: the model misses its effect", _MISFIT),
    "unused column": Wording(
        "misfit",
        "{name}: the model leaves it out, and it bears on {subject}",
        _MISFIT,
        ("If this is not known when the model is used, leave it out of the audit with --exclude.",),
    ),
    "wrong pair": Wording(
        "misfit",
        "{name} and {other}: the rows do not bear out the model's term for this pair",
        (
            "Where this term {pushes} the prediction, {subject} {is} {observed} and the model "
            "predicts {predicted}.",
            _MISFIT[1],
        ),
    ),
    "subgroup": Wording(
        "misfit",
        "{name} {place} with {other} {group}: the model {underestimates} {subject}",
        (
            "With {name} {place} and {other} {group} ({patients} patients), {subject} {is} "
            "{observed} and the model predicts {predicted}.",
            "In the rest it {is} {observed_beside}, and the model predicts {predicted_beside}.",
            _MISFIT[1],
        ),
    ),
    "slope in a group": Wording(
        "misfit",
        "{name}: its effect differs where {other} is {group}, and the model misses that",
        (
            "Where {other} is {group}, the effect of {name} on {subject} is not what it is in the "
            "rest.",
            "Its effect beyond the model's, here against the rest: {size}.",
        ),
    ),
    "ranking in a group": Wording(
        "misfit",
        "The model tells patients apart {better} where {name} is {group}",
        (
            "Where {name} is {group}, {subject} follows the predictions {less} than in the rest.",
            "The half with higher predictions against the lower, here against the rest: {size}.",
        ),
    ),
    "shifted values": Wording(
        "shift", "{name}: its values differ {where}", (_MEDIANS, _SHARES, _MOVES)
    ),
    "shifted unit": Wording("shift", "{name}: {how} {where}", (_MEDIANS, _MOVES)),
    "shifted blanks": Wording(
        "shift",
        "{name}: missing became {value} {where}",
        (_SHARES, "Blanks fell by as much.", _MOVES),
    ),
    "shifted level": Wording(
        "shift", "{name}: the value {value} is new {where}", (_SHARES, _MOVES)
    ),
    "shifted to one value": Wording("shift", "{name}: always {value} {where}", (_SHARES, _MOVES)),
    "beyond a split": Wording("shift", "{name}: its values are {higher} than in training", _SPLIT),
    "off the scale": Wording(
        "shift", "{name}: its values are far {higher} than in training, as in another unit", _SPLIT
    ),
    "shifted missing": Wording(
        "shift",
        "{name}: {often} missing {where}",
        ("It is missing for {share} of these patients, against {share_beside} {rest}.", _MOVES),
    ),
    "level": Wording(
        "calibration",
        "The model {underestimates} {subject}: it predicts {predicted} where it {is} {observed}",
        (_COHORT[0], "Outcomes over predictions: {size}.", _COHORT[2]),
    ),
    "spread": Wording(
        "calibration",
        "The model's predictions are too {extreme}",
        ("Patients differ {less} in their outcomes than the model says.", _COHORT[2], _COHORT[0]),
    ),
    "backwards": Wording(
        "calibration",
        "The model ranks patients the wrong way round",
        ("The higher its prediction, the lower {subject} is.", *_COHORT[1:], _COHORT[0]),
    ),
    "flat": Wording(
        "calibration",
        "The model gives every patient the same prediction",
        ("All its curves are flat.",),
    ),
    "no discrimination": Wording(
        "calibration",
        "The model tells patients apart no better than chance",
        ("The outcomes do not follow its predictions.", *_COHORT[1:], _COHORT[0]),
        ("It is wrong about {wrong}.",),
    ),
}
