"""What the audit's own terms mean, for a reader who has not met them."""

from gam_audit.components.finding import Cause, Kind, Status, View

STATUS_MEANING: dict[Status, str] = {
    "supported": "The patients’ data bear the finding out.",
    "unverified": "The model shows the pattern, but there are no data, or too few, to judge it.",
    "refuted": "The model does not show what the language model claimed.",
}
STATUS_CAVEAT = (
    "“Supported” means that the pattern is in the data. Why it is there is for you to check, even "
    "where a test favours one cause. A ratio above 1 means a higher risk, and below 1 a lower one; "
    "its 95% CI is the range that the data allow."
)
NO_LLM = "No language model was used: the wording comes from the statistical tests alone."
KIND_MEANING: dict[Kind, str] = {
    "jump": "A sudden step at one value, beyond any gradual trend.",
    "reversal": "The effect climbs, peaks and falls again as the value grows more extreme.",
    "spike": "One value, such as a code or a default, is given to patients who do not have it.",
    "outlier": "Scattered values that cannot be real.",
    "missingness": "Having no recorded value predicts the outcome.",
    "leakage": "A column gives the outcome away.",
    "paradox": "The direction is unexpected, or turns round among otherwise similar patients.",
    "interaction": "An effect is stronger, weaker or reversed for some patients, or at some times.",
    "dependence": "A surprising link between two variables of a network.",
    "misfit": "For some patients, the model predicts too high or too low.",
    "shift": "A column differs between sites or periods, or from the model’s training data.",
    "calibration": "The predictions are off for the patients as a whole.",
}
CAUSE_MEANING: dict[Cause, str] = {
    "treatment threshold": "care changes at this value",
    "missing-value code": "the value stands for “not recorded”",
    "imputation": "blanks were filled in with one value",
    "cap": "values beyond a limit were recorded as the limit",
    "unit or entry error": "some values were entered wrongly, or in another unit",
    "leakage": "the value is not known until the outcome is known",
    "rounding": "values were rounded when they were recorded",
    "by design": "it follows from how the column or the study is defined",
    "confounding": "something else about these patients drives it",
    "selection": "who gets measured, or included, is not random",
    "real effect": "it is true of the patients",
    "model error": "the model is wrong for these patients",
    "unknown": "",
}
SEEN_IN_MEANING: dict[tuple[View, ...], str] = {
    ("model", "rows"): "Both the data and the model.",
    ("model",): "The model only.",
    ("rows",): "The data only: the model’s own charts do not show it.",
}
