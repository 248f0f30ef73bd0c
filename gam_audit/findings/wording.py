"""Every sentence that a finding can have, in words that a clinician might use."""

from __future__ import annotations

from dataclasses import dataclass

from gam_audit.checks.result import Form
from gam_audit.components.finding import Kind


@dataclass(frozen=True, slots=True)
class Wording:
    """A sentence is left out if the result has no word for one of its slots.

    A `title` states what is seen. It gives way to the `verdict`, which names the cause, if tested.
    A `statement` first gives what was counted in the rows, and then what was adjusted or modelled.
    """

    kind: Kind
    title: str
    statement: tuple[str, ...]
    facts: tuple[str, ...] = ()
    verdict: str = ""


_CLASSES = "These figures count only the patients {classes}."
_FEW = "There are {few} patients, or too few with one of the outcomes, to compare percentages."
_BOUND = "Only a {bound} is given, so that no patient can be singled out."
_COUNTED = (
    _CLASSES,
    "{Subject} is {observed} when {feature} is {whom} ({patients}), against {observed_beside} when "
    "it is {whom_beside} ({patients_beside}).",
    _FEW,
    _BOUND,
    "The model predicts {predicted} for {whom}, against {predicted_beside} for {whom_beside}.",
)
_COUNTED_IN_GROUPS = (
    _CLASSES,
    "When {modifier} is {group} ({patients}), {subject} is {observed} if {feature} is {whom}, "
    "against {observed_beside} if it is {whom_beside}.",
    "When {modifier} is {group_beside} ({patients_beside}), it is {then} against {then_beside}.",
)
_STEP = (*_COUNTED, "{But}, {it} steps {way} at {place}, beyond any gradual trend: {by}.")
_TREND = (*_COUNTED, "{But}, {it} is {higher} {trend}: {by}.")
_TURNED = (
    "Allowing for no other column, the same comparison shows {crude}.",
    "Allowing only for {held}, it shows {then}.",
    "These sizes compare a typical high value (the upper {quartile}) with a typical low one.",
)
_NAMED = "{at} was named in advance as a value at which care changes."
_AGAINST = (
    _CLASSES,
    "{Subject} is {observed} for these patients, against {observed_beside} when {name} is "
    "{whom_beside}.",
    _FEW,
    _BOUND,
    "{But}, {comparison} shows {shown}.",
    "The question is whether the value {itself} is real.",
)
_PANEL = "The same holds for {members}, in largely the same patients."
_SCALE = "It is {how} as a ratio, but in percentage points the gap is wider in the {wider} group."
_SLOPE = (
    *_COUNTED_IN_GROUPS,
    "{But}, {step} goes with {first} when {name} is {group}, and {second} otherwise.",
    _SCALE,
)
_BEYOND = (
    "The model's other errors do not explain this. How outcomes compare with predictions, in the "
    "first group against the second: {size}."
)
_REST = "For the rest, it is {observed_beside} and the model predicts {predicted_beside}."
_MISFIT = (
    _CLASSES,
    "When {name} is {here} ({patients}), {subject} is {observed} and the model predicts "
    "{predicted}.",
    "When it is {there}, {it} is {observed_beside} and the model predicts {predicted_beside}.",
    _BEYOND,
)
_SUBGROUP = (
    _CLASSES,
    "When {name} is {place} and {other} is {group} ({patients}), {subject} is {observed} and the "
    "model predicts {predicted}.",
    _REST,
    _BEYOND,
)
_MEDIANS = (
    "Its typical (median) value is {median} for these patients, against {median_beside} {rest}."
)
_SHARES = "It is {value} for {share} of these patients, against {share_beside} {rest}."
_SPLIT = (
    "Hardly any patient is {side}, where the model's file puts {share_beside} or more of its "
    "training data.",
    "On average, this moves the predictions by this much: {size}.",
)
_MOVES = "On average, this moves their predictions by this much: {size}."
_OVERALL = "Over all patients, {subject} is {observed} and the model predicts {predicted}."
_SPREAD = "Its calibration slope is {calibration}, where 1 would be right."
_RANKING = (
    "Its AUROC is {auroc}, where 1 is perfect and a coin toss gives 0.5.",
    "Its C index is {c_index}, where 1 is perfect and a coin toss gives 0.5.",
)

WORDINGS: dict[Form, Wording] = {
    "jump": Wording("jump", "{name}: {subject} steps {way} at {place}", _STEP),
    "named step": Wording("jump", "{name}: {subject} steps {way} at {place}", _STEP, (_NAMED,)),
    "loose step": Wording(
        "jump",
        "{name}: {subject} steps {way} around {place}",
        (
            *_COUNTED,
            "{But}, {it} steps {way} around {place}, beyond any gradual trend: {by}.",
        ),
        (_NAMED, "The step is spread out, as when a rule is loosely followed."),
    ),
    "levelling": Wording(
        "reversal",
        "{name}: {subject} stops rising {beyond} {at}",
        (
            *_COUNTED,
            "{Basis}, {it} climbs as far as {at} and no further.",
            "Well {beyond} it, it is lower than if the climb had gone on: {by}.",
        ),
        (_NAMED,),
    ),
    "reversal": Wording(
        "reversal",
        "{name}: {subject} peaks near {at}, and is lower {beyond} that",
        (*_COUNTED, "{But}, {it} peaks near {at} and is lower well {beyond} it: {by}."),
    ),
    "point": Wording(
        "spike",
        "{name}: {place} stands apart from the values near it",
        (*_COUNTED, "{But}, {it} is {higher} at exactly {place} than around it: {by}."),
    ),
    "pile": Wording(
        "spike",
        "{names}: {seen}",
        ("{name} is {place} in {share} of rows, {lies}.", _PANEL, *_AGAINST),
        verdict="{names}: {looks}",
    ),
    "outlier": Wording(
        "outlier",
        "{name}: some values lie {limit}",
        ("{name} is {place} in {share} of rows.", *_AGAINST),
    ),
    "few outliers": Wording(
        "outlier",
        "{name}: a few values lie {limit}",
        ("Too few patients hold them for a figure to be given. Sort the column to find them.",),
    ),
    "missingness": Wording(
        "missingness",
        "{Subject} is {higher} when {name} is missing",
        (*_COUNTED, "{But}, {it} is {higher} when {name} is missing: {by}."),
        ("The same patients lack {panel}.",),
    ),
    "leak": Wording(
        "leakage",
        "{name} alone predicts the outcome unusually well",
        ("{how}",),
        verdict="{name} gives the outcome away",
    ),
    "leaking part": Wording(
        "leakage",
        "{Outcome} is very different when {names} {are} {place}",
        ("When {name} is {place}, {how}.", _PANEL),
        verdict="{names} being {place} gives the outcome away",
    ),
    "follow-up": Wording(
        "leakage",
        "The outcome is commoner at low values of {name}, as it would be for a time of follow-up",
        ("When {name} is {place}, {how}.", "The same follow-up shows in {members}."),
    ),
    "known after": Wording("leakage", "{name} is not known when the model is used", ("{how}",)),
    "flip": Wording(
        "paradox",
        "{Subject} is {higher} {trend}, but only among otherwise similar patients",
        _TREND,
        _TURNED,
    ),
    "against the dictionary": Wording(
        "paradox",
        "{Subject} is {higher} {trend}{adjusted}, which was not expected",
        _TREND,
        (*_TURNED, "Your data dictionary expects the opposite direction."),
    ),
    "against the dictionary in a group": Wording(
        "paradox",
        "Where {other} is {group}, {subject} is {higher} {trend}, which was not expected",
        ("This is about patients whose {other} is {group}.", *_TREND),
        ("Your data dictionary expects the opposite direction.",),
    ),
    "product": Wording(
        "interaction",
        "{Effect} is {how} when {modifier} is {group}",
        (
            *_COUNTED_IN_GROUPS,
            "{But}, {comparison} shows {first} when {modifier} is {group}, and {second} when it "
            "is {group_beside}.",
            "The difference holds among otherwise similar patients. Its size in each group is not "
            "known, since another column says much the same as {entangled}.",
            _SCALE,
        ),
        ("The size of the interaction, as one group's effect against the other's: {gap}.",),
    ),
    "over time": Wording(
        "interaction",
        "{name}: its effect on {subject} {how} over time",
        (
            *_COUNTED,
            "{Basis}, the same comparison shows {first} up to {early}, and {last} after {late}.",
            "The model gives it one effect at all times.",
        ),
    ),
    "slope": Wording("interaction", "{Effect} is {how} when {name} is {group}", _SLOPE),
    "reversed slope": Wording(
        "interaction", "The {effect} is reversed when {name} is {group}", _SLOPE
    ),
    "joint slope": Wording(
        "interaction",
        "The {effect} {how} with {name}, depending on {other}",
        (
            "When {other} is {group} and {name} is {low}, {step} goes with {a}; when {name} is "
            "{high}, with {b}.",
            "When {other} is {group_beside}, the same two comparisons show {c} and {d}.",
        ),
    ),
    "region": Wording(
        "paradox",
        "{Subject} is {higher} when {name} is {place}",
        ("{Basis}, {subject} is {higher} when {name} is {place} than otherwise: {by}.",),
    ),
    "sign": Wording(
        "paradox",
        "{chart}: {positive} when {name} is {place}",
        ("{Subject} is {positive} when {name} is {place}: {size}.",),
    ),
    "link": Wording(
        "dependence",
        "{state} {more} often when {name} is {place}",
        ("{state} {more} often when {name} is {place} than it would be by chance alone: {size}.",),
    ),
    "missing link": Wording(
        "dependence",
        "{name} and {other} go together, but the network has no link between them",
        (
            "When {name} is {state}, {other} is {other_state} {times} times as often as it would "
            "be if the two were unrelated.",
            "They go together in the data{given}, yet the network does not link them.",
        ),
    ),
    "arrow against time": Wording(
        "dependence",
        "{chart}: the arrow points back in time",
        ("Your data dictionary puts {other} before {name}.",),
    ),
    "edge against the dictionary": Wording(
        "dependence",
        "{chart}: the direction is not the one expected",
        (
            "In this network {outcome} goes {way} as {feature} rises.",
            "Your data dictionary expects the opposite.",
        ),
    ),
    "misfit": Wording(
        "misfit", "The model {underestimates} {subject} when {name} is {here}", _MISFIT
    ),
    "uneven misfit": Wording(
        "misfit", "The model is less far off when {name} is {here} than for the rest", _MISFIT
    ),
    "reversed effect": Wording(
        "misfit", "{name}: the model has its effect the wrong way round", _MISFIT
    ),
    "spurious effect": Wording(
        "misfit", "{name}: the data do not bear out the effect that the model gives it", _MISFIT
    ),
    "overstated effect": Wording("misfit", "{name} matters less than the model assumes", _MISFIT),
    "understated effect": Wording("misfit", "{name} matters more than the model assumes", _MISFIT),
    "missed effect": Wording(
        "misfit", "{name} matters, but the model gives it almost no effect", _MISFIT
    ),
    "unused column": Wording(
        "misfit",
        "{name}: the model leaves it out, though it helps predict the outcome",
        _MISFIT,
        ("If {name} is not known when the model is used, --exclude it from the audit.",),
    ),
    "wrong pair": Wording(
        "misfit",
        "{name} and {other}: the data do not bear out the model's extra effect for this pair",
        (
            "Where this pair {pushes} the prediction ({patients}), {subject} is {observed} and the "
            "model predicts {predicted}.",
            _REST,
            _BEYOND,
        ),
    ),
    "subgroup": Wording(
        "misfit",
        "The model {underestimates} {subject} when {name} is {place} and {other} is {group}",
        _SUBGROUP,
    ),
    "uneven subgroup": Wording(
        "misfit",
        "The model is less far off when {name} is {place} and {other} is {group} than for the rest",
        _SUBGROUP,
    ),
    "slope in a group": Wording(
        "misfit",
        "{name}: its effect differs when {other} is {group}, and the model misses that",
        (
            "When {other} is {group} ({patients}), the effect of {name} on {subject} is not what "
            "it is in the rest.",
            "How far it departs from the model's, in this group against the rest: {size}.",
        ),
    ),
    "ranking in a group": Wording(
        "misfit",
        "The model tells patients apart {better} when {name} is {group}",
        (
            "When {name} is {group} ({patients}), a higher prediction says {less} about the "
            "outcome than it does in the rest.",
            "The gap between those with high and low predictions, in this group against the rest: "
            "{size}.",
        ),
    ),
    "fallback in a group": Wording(
        "misfit",
        "The model tells patients apart {better} when {name} is {group}",
        (
            "When {name} is {group} ({patients}), the predictions depart from those that such "
            "patients usually get, and the outcomes side with the usual ones. Look for a fallback "
            "score, another version of the model, or scores joined to the wrong patients.",
            "Outcomes against predictions, in those scored higher than usual against those scored "
            "lower: {size}.",
        ),
    ),
    "shifted values": Wording(
        "shift", "{name}: its values differ {where}", (_MEDIANS, _SHARES, _MOVES)
    ),
    "shifted unit": Wording(
        "shift", "{name}: its values seem to be {how} {where}", (_MEDIANS, _MOVES)
    ),
    "shifted blanks": Wording(
        "shift",
        "{name}: blanks seem to have become {value} {where}",
        (_SHARES, "Blanks are rarer by about as much.", _MOVES),
    ),
    "shifted level": Wording(
        "shift", "{name}: the value {value} is new {where}", (_SHARES, _MOVES)
    ),
    "shifted to one value": Wording("shift", "{name}: always {value} {where}", (_SHARES, _MOVES)),
    "beyond a split": Wording("shift", "{name}: its values are {higher} than in training", _SPLIT),
    "off the scale": Wording(
        "shift",
        "{name}: its values are far {higher} than in training, as in another unit or column",
        _SPLIT,
    ),
    "shifted missing": Wording(
        "shift",
        "{name}: {often} missing {where}",
        ("It is missing for {share} of these patients, against {share_beside} {rest}.", _MOVES),
    ),
    "shifted outcome": Wording(
        "shift",
        "{Subject} is far {higher} where {name} is {place}, for much the same kind of patient",
        (
            "It is {observed} there ({patients}), against {observed_beside} in the other groups, "
            "which are alike.",
            "{But}, {comparison} shows {shown}.",
        ),
    ),
    "level": Wording(
        "calibration",
        "The model {underestimates} {subject}: it predicts {predicted}, against a true {observed}",
        (_OVERALL, "The true figure against the prediction: {size}.", _SPREAD),
    ),
    "spread": Wording(
        "calibration",
        "The model {exaggerates} the differences between patients",
        (
            "Patients with high and low predictions differ {less} in their outcomes than it says.",
            _SPREAD,
            _OVERALL,
        ),
    ),
    "backwards": Wording(
        "calibration",
        "The model ranks patients the wrong way round",
        ("The higher its prediction, the lower {subject} really is.", *_RANKING, _OVERALL),
    ),
    "flat": Wording(
        "calibration",
        "The model gives every patient the same prediction",
        ("All its curves are flat.",),
    ),
    "no discrimination": Wording(
        "calibration",
        "The model tells patients apart no better than chance",
        ("The outcomes do not follow its predictions.", *_RANKING, _SPREAD, _OVERALL),
        ("It is wrong about {wrong}.",),
    ),
}
