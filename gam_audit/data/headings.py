"""What a column's name suggests about the people in it.

A name never decides a finding. It is one sign, beside the values, of who a row belongs to.
"""

import re
from functools import cache, lru_cache
from typing import Literal

from gam_audit.data import limits

Kind = Literal["person", "key", "name", "personal", "place", "other", "trait", "age"]

IDENTIFYING = ("person", "key", "name", "personal")

_NUMBER = r"(?:id|ident|identifier|no|nr|nbr|num|number|code|key|uid|uuid|guid|hash)"
_PERSON = r"(?:patient|paciente|subject|participant|person|individual|respondent|proband|volunteer)"
_SHORT = r"(?:pat|pt|subj|sub|part|member|enrollee|bene|client|child|infant|unique ?p)"
_PLACE = (
    r"(?:hospital|hosp|site|cent(?:er|re)|clinic|facility|ward|unit|practice|school|class|region"
    r"|state|county|country|district|city|town|village|community|area|cluster|psu|strat(?:um|a))"
)
_STAFF = r"(?:doctor|physician|surgeon|provider|attending|nurse|clinician|rater|reader|operator)"
# The first pattern that spells the whole name, as words, gives its kind.
_KINDS: dict[Kind, str] = {
    "person": rf"(?:(?:unique|anon|study|deid) ?)?(?:{_PERSON}(?:en)?(?: ?(?:{_NUMBER}|name))?"
    rf"|{_SHORT} ?(?:{_NUMBER}|name))|{_NUMBER} ?(?:{_PERSON}|pat)|u?subjid|subj|mrn|seqn|ssn"
    rf"|(?:medical record|nhs|social security|chart) ?{_NUMBER}",
    "key": rf"(?:(?:record|study|case|unique) ?)?(?:id|identifier|uuid)|pid|uid"
    rf"|(?:record|study|case) ?{_NUMBER}",
    "name": r"(?:full ?)?name",
    "personal": rf"(?:(?:{_PERSON}|{_SHORT}) ?)?(?:(?:first|last|given|family|middle|sur|fore|f|l)"
    rf" ?name|name ?(?:first|last)|initials|(?:zip|post(?:al)?) ?(?:code|5)?(?<!post)"
    rf"|(?:home |street )?address|e ?mail(?: address)?|(?:tele|cell ?)?phone ?{_NUMBER}?)",
    "place": rf"(?:\w+ )?(?:{_PLACE}|{_STAFF}) ?(?:{_NUMBER}|name)?",
    "trait": rf"(?:(?:{_PERSON}|{_SHORT}) ?)?(?:sex|gender|(?:is )?(?:fe)?male|race|ethnicity|dob"
    r"|birth ?(?:date|year)|(?:date|year) of birth)",
    "age": rf"(?:(?:{_PERSON}|{_SHORT}) ?)?age(?: ?(?:in )?(?:years|yrs?))?",
    "other": r"(?:.* )?(?:\w*(?:weight|wgt)|wt\w*|\w*wt|count|income|price|cost|year|days?"
    r"|diagnosis|diag|dx|icd|drg|drug|procedure|occupation)s?(?: .*)?",
}


@cache
def _patterns() -> dict[Kind, re.Pattern[str]]:
    return {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}


@lru_cache(limits.MAX_COLUMNS)
def kind_of(name: str) -> Kind | None:
    """`person` and `key` number a patient, surely or perhaps. `name` and `personal` identify one.

    A `place`, which may be a member of staff, and any `other` thing are shared by many patients.
    A `trait` never changes in one patient, and an `age` changes slowly.
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", name[:100].replace("#", " no"))
    words = " ".join(re.findall(r"[^\W_]+", spaced.lower()))
    return next((kind for kind, pattern in _patterns().items() if pattern.fullmatch(words)), None)
