"""From model files, folders and manifests to a list of named jobs."""

from __future__ import annotations

import hashlib
import json
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel

from gam_audit import __version__, provenance
from gam_audit.analyst import analyse
from gam_audit.analyst.settings import LlmSettings
from gam_audit.batch import manifest, names, search
from gam_audit.batch.job import Job, Subset
from gam_audit.batch.manifest import Manifest, Written
from gam_audit.data import subsets
from gam_audit.data.limits import MIN_ROWS
from gam_audit.data.names import listed
from gam_audit.data.text import format_of
from gam_audit.decisions.settings import DecisionSettings
from gam_audit.errors import InputError
from gam_audit.models.load import SUFFIXES
from gam_audit.settings import Settings

MARKER = ".batch.json"
_LLM = set(LlmSettings.model_fields)
_NO_REFIT = {*_LLM, *DecisionSettings.model_fields}


class Marker(BaseModel):
    """What a batch's folder remembers: the name that each source was given.

    `plan` tells this batch from any other that the same workers have served.
    """

    format: int = 1
    plan: str = ""
    names: dict[str, str] = {}


@dataclass(frozen=True, slots=True)
class Plan:
    """The jobs, what a reader must know of their choice, and what to save as MARKER."""

    jobs: tuple[Job, ...]
    llm: LlmSettings
    notes: tuple[str, ...]
    marker: Marker


def plan(
    sources: Sequence[Path],
    options: Mapping[str, object],
    out: Path,
    *,
    gated: bool = False,
) -> Plan:
    """`options` override a manifest's defaults, but not what one of its audits says for itself.

    Nothing in `out` is taken from a folder for a model. In a `gated` batch, rows that
    are in no audit count as an audit that failed.
    """
    written = _manifest(sources, options)
    shared = written.defaults | dict(options)
    base, _, _ = _validated(shared, "The shared options")
    llm = LlmSettings(**{name: getattr(base, name) for name in _LLM})
    analyse.check(llm)

    jobs: list[Job] = []
    notes: list[str] = []
    for number, own in enumerate(written.audits, start=1):
        where = f"Audit {number} of {sources[0]}"
        if differing := sorted(k for k in own.keys() & _LLM if own[k] != shared.get(k)):
            raise InputError(f"{where}: one LLM serves a batch, so {differing[0]} must be shared.")
        settings, name, by = _validated(shared | own, where)
        if settings.data is None and settings.model is None:
            raise InputError(f"{where} names neither data nor a model.")
        for job in _per_model(Job(settings, name), [out, *sources], notes):
            jobs += _per_subset(job, by, notes, gated=gated) if by and not job.problem else [job]
    if all(job.problem for job in jobs):
        raise InputError(jobs[0].problem)

    named = names.named(list(dict.fromkeys(jobs)), written.folder, out, _remembered(out))
    fingerprint = _fingerprinter(llm)
    ready = tuple(replace(job, fingerprint=fingerprint(job)) for job in named.values())
    marker = Marker(plan=uuid.uuid4().hex, names={key: job.name for key, job in named.items()})
    return Plan(ready, llm, tuple(dict.fromkeys(notes)), marker)


def digest_of(path: Path) -> str:
    """A file's SHA-256. One that cannot be read has none, and its audit will say why."""
    try:
        return provenance.digest(path)
    except OSError:
        return ""


def _manifest(sources: Sequence[Path], options: Mapping[str, object]) -> Manifest:
    if not any(source.exists() for source in sources):
        raise InputError(f"There is no file or folder {sources[0]}.")
    if len(sources) == 1 and sources[0].is_file() and (found := manifest.read(sources[0])):
        return found
    if "model" in options:
        if "data" in options or "target" not in options or not all(map(_is_table, sources)):
            raise InputError(
                "In a batch, the models are named without --model. With it, each SOURCE is a "
                "table to test that model on, and --target names the outcome."
            )
        return Manifest({}, tuple({"data": s, "name": names.bare(s)} for s in sources))
    if "score" in options and ("data" in options or not all(map(_is_table, sources))):
        raise InputError("With --score, each SOURCE is a table that holds it, as in folder/*.csv.")
    # An outcome or a column to split by needs rows, so without --data the tables given are those.
    fitting = "data" not in options and bool(options.keys() & {"target", "by", "score"})
    return Manifest(
        {}, tuple({"data" if fitting and _is_table(s) else "model": s} for s in sources)
    )


def _is_table(path: Path) -> bool:
    suffix = format_of(path)
    return path.is_file() and (suffix in manifest.TABLES or suffix not in SUFFIXES)


def _validated(options: Written, where: str) -> tuple[Settings, str, str]:
    """Settings with absolute paths, and the two options that only a batch has: name and by."""
    given = {key: value for key, value in options.items() if value is not None}
    name, by = str(given.pop("name", "")), str(given.pop("by", ""))
    try:
        settings = Settings.of(given)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    # Workers may run in another folder.
    paths = {key: value.absolute() for key, value in settings if isinstance(value, Path)}
    return settings.model_copy(update=paths), name, by


def _per_model(job: Job, skip: Sequence[Path], notes: list[str]) -> list[Job]:
    settings, folder = job.settings, job.settings.model
    if folder is None or not folder.is_dir():
        return [job]
    inputs = settings.data, settings.dictionary, settings.decisions, settings.accept
    found = search.search(folder, [path for path in (*skip, *inputs) if path])
    if others := [file.relative_to(folder).as_posix() for file in found.others]:
        notes.append(
            f"Not audited, as no model could be read from them: {listed(others, most=50)} "
            f"in {folder.resolve().name}."
        )
    if not found.models:
        return [replace(job, problem=f"There is nothing to audit in {folder.resolve().name}.")]
    return [
        Job(settings.model_copy(update={"model": file}), job.name and f"{job.name}-{file.stem}")
        for file in found.models
    ]


def _per_subset(job: Job, by: str, notes: list[str], *, gated: bool) -> list[Job]:
    try:
        split = subsets.split(job.settings, by)
    except InputError as error:
        return [replace(job, problem=str(error))]
    jobs = [replace(job, subset=Subset(by, *pair)) for pair in split.digests().items()]
    if split.labels.hasnans and job.settings.data:
        note = (
            f"Rows of {job.settings.data.name} are in no audit if their {by!r} is missing, or is "
            f"shared by fewer than {job.settings.min_cell} people: they are fewer than the "
            f"{MIN_ROWS} that an audit needs."
        )
        if gated:
            problem = f"{note} To pass the gate, give them another value or remove them."
            return [*jobs, replace(job, subset=Subset(by, subsets.REST, ""), problem=problem)]
        notes.append(note)
    return jobs


def _remembered(out: Path) -> dict[str, str]:
    try:
        return Marker.model_validate_json((out / MARKER).read_bytes()).names
    except (OSError, ValueError):
        return {}


def _fingerprinter(llm: LlmSettings) -> Callable[[Job], str]:
    shared = [__version__, version("interpret-core")]
    if llm.llm:
        from gam_audit.analyst.endpoint import resolve
        from gam_audit.analyst.prompts import Prompts

        # How fast and how long the LLM is asked changes no answer.
        shared += [resolve(llm).identity, Prompts(llm.prompts).digest]
    digest = cache(digest_of)

    def fingerprint(job: Job) -> str:
        values = {key: value for key, value in job.settings if key not in _NO_REFIT}
        if job.subset:
            values["data"] = repr(job.subset)
        files = {k: [v.name, digest(v)] for k, v in values.items() if isinstance(v, Path)}
        return hashlib.sha256(json.dumps([shared, values | files]).encode()).hexdigest()

    return fingerprint
