"""What an audit did and left undone, in words, and what it takes to repeat it."""

from __future__ import annotations

from pathlib import PureWindowsPath

from gam_audit.components.finding import Size
from gam_audit.components.record import Record
from gam_audit.components.words import counted
from gam_audit.findings.slots import size_words
from gam_audit.report.glossary import NO_LLM


def warnings(record: Record) -> list[str]:
    """What a reader must know before trusting a short list of findings."""
    said = list(record.cohort.warnings)
    if record.analysis and record.analysis.stopped:
        said.append(f"The language model stopped early: {record.analysis.stopped}")
    said += record.analysis.notes if record.analysis else ()
    missed = sum(not c.examined for c in record.components)
    if missed and (record.analysis or record.unexamined):
        said.append(
            f"Not examined by the language model: {missed:,} of "
            f"{counted(len(record.components), 'component')}. It may have found more there."
        )
    if record.cohort.rows is None:
        said.append("No patients’ data were given, so no pattern could be confirmed.")
    return said


def how_tested(record: Record) -> str:
    control = record.control
    if record.cohort.rows is None:
        return (
            "Each model is split into components. With no patients’ data to test against, findings "
            "come from the shape of each component and from any counts stored with the model."
        )
    if not control.tests:
        return "Each model is split into components. None could be tested against the rows."
    made = len(record.own_components)
    reach = "; a component without a finding may have had none"
    if control.components is not None:
        reach = f", on {control.components:,} of its {counted(made, 'component')}"
    return (
        f"Each model is split into components. This audit made {counted(control.tests, 'test')} "
        f"against the patients’ rows{reach}. So many tests would give some findings by "
        f"chance, so the bar is set to keep those to {100 * control.rate:g}% of the findings, on "
        "average (the Benjamini–Hochberg false-discovery rate, within each kind of question). q is "
        "a finding’s p-value after that correction. Patterns too small to matter are left out."
        + _least_step(record)
    )


def _least_step(record: Record) -> str:
    """What size of jump these rows could have shown, after a space; nothing if none was sought."""
    effect = next((c.quantity for c in record.components if c.quantity.kind == "effect"), None)
    if record.control.step is None or effect is None:
        return ""
    size = size_words(Size(record.control.step), effect)
    return f" With this many patients, a step is typically found only from this size up: {size}."


def how_read(record: Record) -> str:
    """What the language model did, which may be less than it was asked to."""
    read = sum(c.examined for c in record.components)
    if not read:
        asked = record.analysis or record.unexamined
        none = "A language model was asked, but read no component: only the tests speak here."
        return (
            f"{none if asked else NO_LLM} They cannot know medicine, so a direction that a "
            "clinician would question may go unreported."
        )
    total = len(record.components)
    which = "each component" if read == total else f"{read:,} of the {total:,} components"
    return (
        f"A language model then read {which} and said what surprised it, and why. Each claim was "
        "held against the component and, where there are rows, against them. Its explanations "
        "were not checked by anyone; a cause is tested only where probes of the rows favour it."
    )


def nothing_found(record: Record) -> str:
    if record.cohort.rows is None:
        return "Nothing stands out in the model’s shape. That does not show that it is sound."
    return (
        "The statistical tests found no anomaly. Small ones, and ones in few patients, can go "
        "unseen: this does not show that the model is sound." + _least_step(record)
    )


def provenance_of(record: Record) -> list[tuple[str, str]]:
    """What it takes to repeat the audit, as rows of a table."""
    source, analysis = record.provenance, record.analysis
    rows = [("Created", source.created.replace("T", " ").replace("+00:00", " UTC"))]
    if analysis:
        calls = (
            f"{counted(analysis.calls, 'call')}, {analysis.cached:,} from the cache; "
            f"{analysis.prompt_tokens:,} tokens in, {analysis.completion_tokens:,} out"
        )
        rows += [
            (
                "Language model",
                ", ".join(filter(None, (analysis.llm, analysis.host, analysis.date))),
            ),
            ("Its use", calls),
            ("Prompts (digest)", analysis.prompts),
        ]
    settings = (
        f"{name.replace('_', '-')}: {_typed(name, value)}"
        for name, value in source.settings.items()
        if value not in (None, "", []) and value is not False and name != "about"
    )
    rows.append(("Settings", "; ".join(settings)))
    rows += [(f"SHA-256 of {name}", digest) for name, digest in source.inputs.items()]
    rows.append(("Software", ", ".join(f"{name} {v}" for name, v in source.versions.items())))
    return [(name, value) for name, value in rows if value]


def _typed(name: str, setting: object) -> str:
    if name in ("data", "dictionary", "model", "decisions", "accept"):
        # The folders may name a person or a project. This reads both kinds of slash.
        return PureWindowsPath(str(setting)).name
    return ",".join(map(str, setting)) if isinstance(setting, list) else str(setting)
