"""The usual story behind each kind of finding: why it matters, what to check, how to repair it."""

from __future__ import annotations

from gam_audit.checks.result import Form
from gam_audit.components.finding import Account, Cause, Kind


def account(kind: Kind, cause: Cause = "unknown") -> Account:
    """A spike's story depends on its cause, and a model's own error has one whatever its shape."""
    story = _STORIES[kind]
    if kind == "spike":
        story = _SPIKES.get(cause, story)
    if cause == "model error" and kind not in ("misfit", "calibration"):
        story = _OWN_ERROR
    return Account(story[0], cause, *story[1:])


_STORIES: dict[Kind, tuple[str, str, str]] = {
    "jump": (
        "Biology seldom changes at one exact value. A step like this often marks the point at "
        "which patients are treated, admitted or recorded differently.",
        "Look for a guideline, order set or eligibility rule with this threshold.",
        "If care explains the step, replace it with a straight line, so that the model does not "
        "mistake the effect of treatment for that of the value.",
    ),
    "reversal": (
        "More extreme values should not be safer. Such patients often get stronger treatment, or "
        "are a different group, such as people with a stable chronic condition.",
        "Compare the treatment and history of patients past the peak with those at it.",
        "Flatten the curve past the peak, or make it go one way only.",
    ),
    "spike": (
        "Patients with exactly this value differ from those just beside it, so it may be a code "
        "or a default and not a measurement.",
        "Ask how this value gets into the record, and whether the column is really a set of codes.",
        "Treat the value as missing, or the column as categories.",
    ),
    "outlier": (
        "These values are too far from all the others to be measurements. They may be slips of the "
        "keyboard or belong to another field, and the model reads them as extreme patients.",
        "Sort the table by this column, and compare its ends with the source records.",
        "Correct the values, or treat them as missing and fit again.",
    ),
    "missingness": (
        "Whether this was recorded says something about the patient. The model is learning who "
        "gets measured, which changes between wards and over time.",
        "Ask when this is left blank, and whether that is known at the time of prediction.",
        "If practice will differ where it is used, stop a blank from changing the prediction.",
    ),
    "leakage": (
        "This gives the outcome away. It was probably recorded after the outcome or derived from "
        "it, and will not be there when a prediction is needed.",
        "Find out when this is recorded, relative to the outcome.",
        "Drop the column, or the patients whose outcome was already known, and fit again.",
    ),
    "paradox": (
        "The direction is not the one expected. These patients may get different care, or the "
        "comparison may be distorted by the other columns that the model allows for.",
        "Compare the care and the other risk factors of these patients with the rest.",
        "Do not read this effect as advice. If it would steer care, remove or reverse it.",
    ),
    "interaction": (
        "The effect is not the same for everyone, so one figure would mislead for some patients.",
        "Ask whether treatment or measurement differs between these groups.",
        "Leave it in the model if it makes sense; otherwise look for what sets the groups apart.",
    ),
    "dependence": (
        "These two go together in a way that the rest of the network does not explain.",
        "Look for a shared cause that is not in the table, or a shared way of recording them.",
        "Add the link or the missing variable to the network.",
    ),
    "misfit": (
        "The model is wrong for these patients. It may be too simple, or fitted on other patients, "
        "or it may be getting this column in a different coding or unit from its training data.",
        "Compare this column's coding, unit and range with those of the model's training data.",
        "Correct the input, or fit the model again on patients like these.",
    ),
    "shift": (
        "These patients have different values in this column, so they get different predictions. "
        "That is right if the patients really differ, and wrong if only the recording does.",
        "Ask whether the unit, the device, the form or the export differs here, and since when.",
        "Bring the input back to the coding that the model was trained on.",
    ),
    "calibration": (
        "The predictions are off for the cohort as a whole, so any decision that rests on a "
        "threshold of risk is made for the wrong patients.",
        "Check that the outcome is defined and coded as in training, that this is the intended "
        "version of the model, and how this cohort differs from the one it was fitted on.",
        "Recalibrate the model (rescale its predictions to these patients), or fit it again.",
    ),
}

_OWN_ERROR = (
    "This is in the model, and the data do not bear it out. Patients who are alike get very "
    "different predictions. It may be noise that the model learned from few patients, or an edit.",
    "Look at how many patients the model was fitted on here, and at any edits made since.",
    "Smooth the curve there, or fit a simpler, smoother model.",
)

OVER_TIME = Account(
    "One figure for all of follow-up misleads about the early risk, the late risk or both. A "
    "measurement at entry goes out of date, and those most at risk have their event first.",
    check="Ask which period the model will be used for, and whether care changes over that time.",
    repair="Predict risk up to one chosen time, or fit early and late risk separately.",
)
_UNUSED = Account(
    "Patients who differ in this have different outcomes, and the model ignores that.",
    "model error",
    check="Ask whether this is known, and reliably recorded, when the model is used.",
    repair="Consider adding it to the model.",
)
_SHIFTED_OUTCOME = Account(
    "Care seldom differs so much. Outcomes may be incomplete or defined differently here, and a "
    "model that learns this gives the same patient a very different risk.",
    check="Ask how outcomes were collected here, whether follow-up is complete, and whether this "
    "column is filled in before the outcome.",
    repair="Complete the outcomes or leave these patients out; dropping the column only hides it.",
)
ARROW_AGAINST_TIME = Account(
    "A later variable cannot bring about an earlier one. The network may still predict well, but "
    "this arrow cannot be read as cause and effect.",
    check="Compare the arrow with the dictionary's time order; one of them is mistaken.",
    repair="Turn the arrow round and fit the network again.",
)
OF_FORM: dict[Form, Account] = {"unused column": _UNUSED, "shifted outcome": _SHIFTED_OUTCOME}

_AS_MISSING = "Treat the value as missing and fit again."
_SPIKES: dict[Cause, tuple[str, str, str]] = {
    "missing-value code": (
        'This value lies apart from all the others. It probably stands for "not measured", and '
        "a model takes it for a real measurement. It may also be a true extreme.",
        "Ask whether a patient could really have this value, and how missing values are saved.",
        _AS_MISSING,
    ),
    "imputation": (
        "Too many patients have exactly this value. It was probably filled in where nothing was "
        "measured, which mixes unmeasured patients with those who really had it.",
        "Compare with the source records, or ask which default fills the blanks.",
        _AS_MISSING,
    ),
    "unit or entry error": (
        "These values form a second group, far from the others. They were probably recorded in "
        "another unit, and the model reads them as extreme measurements.",
        "Ask whether some sites, devices or years used another unit.",
        "Convert the values, or treat them as missing, and fit again.",
    ),
    "cap": (
        "Patients pile up at the end of the range. Values beyond it were probably recorded as "
        "this limit, so the model cannot tell them apart.",
        "Look for a limit of the assay or form, or a rule that trims extreme values.",
        'Recover the original values, or read this one as "this or beyond".',
    ),
}
