"""From model files, folders and manifests to a list of named jobs."""

from __future__ import annotations

import hashlib
import json
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from gam_audit import __version__, provenance
from gam_audit.analyst.endpoint import resolve
from gam_audit.analyst.prompts import Prompts
from gam_audit.analyst.settings import LlmSettings
from gam_audit.batch import manifest, names, subsets
from gam_audit.batch.manifest import Manifest, Written
from gam_audit.components.record import FILE_NAME
from gam_audit.data.read import format_of
from gam_audit.errors import InputError
from gam_audit.models.imported.load import SUFFIXES
from gam_audit.report.folder import FINDINGS
from gam_audit.settings import Settings

_LLM = set(LlmSettings.model_fields)


@dataclass(frozen=True, slots=True)
class Subset:
    """The rows in which the column `by` has this `label`."""

    by: str
    label: str
    digest: str


@dataclass(frozen=True, slots=True)
class Job:
    """One audit. Its `fingerprint` changes whenever its result could; `problem` foils it."""

    settings: Settings
    name: str = ""
    subset: Subset | None = None
    problem: str | None = None
    fingerprint: str = ""


@dataclass(frozen=True, slots=True)
class Plan:
    """`id` tells this batch from any other that the same workers have served."""

    id: str
    jobs: tuple[Job, ...]
    llm: LlmSettings
    notes: tuple[str, ...]


def plan(sources: Sequence[Path], options: Mapping[str, object], skip: Sequence[Path] = ()) -> Plan:
    """`options` override a manifest's defaults, but not what one of its audits says for itself.

    Nothing in `skip`, be it a file or a folder, is taken from a folder for a model.
    """
    written = _manifest(sources, options)
    shared = written.defaults | dict(options)
    base, _, _ = _validated(shared, "The shared options")
    llm = LlmSettings(**{name: getattr(base, name) for name in _LLM})
    if llm.llm is not None or llm.llm_url is not None:
        from gam_audit.analyst import analyse  # Slow to import, and most batches do without.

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
        for job in _per_model(Job(settings, name), [*skip, *sources]):
            jobs += _per_subset(job, by, notes) if by else [job]
    if not jobs:
        raise InputError(f"There is nothing to audit in {', '.join(map(str, sources))}.")

    jobs = list(dict.fromkeys(jobs))
    fingerprint = _fingerprinter(llm)
    named = zip(jobs, names.assign([_choices(job) for job in jobs]), strict=True)
    ready = tuple(replace(job, name=name, fingerprint=fingerprint(job)) for job, name in named)
    return Plan(uuid.uuid4().hex, ready, llm, tuple(dict.fromkeys(notes)))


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
    # An outcome or a column to split by needs rows, so without --data the tables given are those.
    fitting = "data" not in options and bool(options.keys() & {"target", "by"})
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


def _per_model(job: Job, skip: Sequence[Path]) -> Iterator[Job]:
    settings = job.settings
    if settings.model is None or not settings.model.is_dir():
        yield job
        return
    folder = settings.model.resolve()
    others = {p.resolve() for p in (*skip, settings.data, settings.dictionary) if p}
    others -= {folder, *folder.parents}
    for file in sorted(folder.rglob("*")):
        below = [file, *(parent for parent in file.parents if folder in parent.parents)]
        if any(p in others or p.name.startswith((".", "~$")) for p in below):
            continue
        in_a_run = file.name in (FILE_NAME, FINDINGS)
        if file.suffix.lower() in SUFFIXES and not file.is_dir() and not in_a_run:
            name = f"{job.name}-{file.stem}" if job.name else ""
            yield Job(settings.model_copy(update={"model": file}), name)


def _per_subset(job: Job, by: str, notes: list[str]) -> list[Job]:
    try:
        split = subsets.split(job.settings, by)
    except InputError as error:
        return [replace(job, problem=str(error))]
    if split.labels.hasnans and job.settings.data:
        notes.append(
            f"Rows of {job.settings.data.name} are in no audit if their {by!r} is missing, "
            f"or is shared by fewer than {job.settings.min_cell} people."
        )
    return [replace(job, subset=Subset(by, *pair)) for pair in split.digests().items()]


def _choices(job: Job) -> list[str]:
    """From the plainest name to the most telling."""
    settings = job.settings
    file = settings.model or settings.data or Path()
    stem = Path(file.name.removesuffix(".gz")).stem
    telling = [stem, f"{file.parent.name}-{stem}", f"{file.parent.name}-{file.name}"]
    if settings.model is None:
        telling[1:] = [f"{stem}-{settings.target or 'network'}", *telling[1:]]
    label = f"-{job.subset.label}" if job.subset else ""
    return [name + label for name in ([job.name] if job.name else telling)]


def _fingerprinter(llm: LlmSettings) -> Callable[[Job], str]:
    # How fast and how long the LLM is asked changes no answer.
    reader = [resolve(llm).identity, Prompts(llm.prompts).digest] if llm.llm else []
    shared = [__version__, version("interpret-core"), *reader]
    digest = cache(digest_of)

    def fingerprint(job: Job) -> str:
        values = {key: value for key, value in job.settings if key not in _LLM}
        if job.subset:
            values["data"] = repr(job.subset)
        files = {k: [v.name, digest(v)] for k, v in values.items() if isinstance(v, Path)}
        return hashlib.sha256(json.dumps([shared, values | files]).encode()).hexdigest()

    return fingerprint
