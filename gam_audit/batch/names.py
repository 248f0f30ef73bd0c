"""A folder name for each audit, distinct even where the file system ignores case."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gam_audit import output
from gam_audit.batch.job import Job

_RESERVED = re.compile(r"index\.html|findings\.csv|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
_LONGEST = 60
_SIGNS = {"+": "plus", "-": "minus", "<": "under", ">": "over", "≤": "up to", "≥": "from"}


def named(
    jobs: Sequence[Job], home: Path, out: Path, remembered: Mapping[str, str]
) -> dict[str, Job]:
    """The jobs with their names, each under the key by which `out` is to remember its name.

    Their sources are told from `home`, the folder of the manifest.
    """
    given = _by_source(jobs, out, remembered)
    # As version 0.1.0 named them, for the findings that were accepted under those names.
    released = assign([_choices(job) for job in jobs])
    return {
        key: replace(
            job,
            name=name,
            source=_source(job, home),
            title=_title(job, name),
            aliases=(once, *map(_safe, _choices(job))),
        )
        for job, (key, name), once in zip(jobs, given.items(), released, strict=True)
    }


def assign(choices: Sequence[Sequence[str]], taken: Collection[str] = ()) -> list[str]:
    """Give each audit the first of its choices that is free and that no other wants.

    Failing that, it gets a number.
    """
    options = [[_safe(choice) for choice in own] for own in choices]
    held = Counter(name.casefold() for name in taken)
    while True:
        wanted = held + Counter(own[0].casefold() for own in options)
        clashing = [own for own in options if wanted[own[0].casefold()] > 1 and len(own) > 1]
        if not clashing:
            break
        for own in clashing:
            del own[0]

    names, used = [], set(wanted)
    for name, *_ in options:
        if wanted[name.casefold()] > 1:
            numbered = (f"{name}-{n}" for n in range(1, len(used) + 2))
            name = next(free for free in numbered if free.casefold() not in used)
            used.add(name.casefold())
        names.append(name)
    return names


def _spelt(label: str) -> str:
    """A label with words for the signs that a folder's name would lose: A+ is "A plus"."""
    return re.sub(r"[+<>≤≥]|(?<!\w)-|-(?!\w)", lambda sign: f" {_SIGNS[sign[0]]} ", label)


def _safe(text: str) -> str:
    name = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFC", text)).strip("-.")
    if len(name) > _LONGEST:
        # What tells long names apart, a site or a version, is usually at the end.
        name = f"{name[: _LONGEST // 2]}-{name[-_LONGEST // 2 :]}"
    return f"audit-{name}".rstrip("-") if not name or _RESERVED.fullmatch(name) else name


def _by_source(jobs: Sequence[Job], out: Path, remembered: Mapping[str, str]) -> dict[str, str]:
    """Each job's name, by its source. An audit keeps the name that it has in `out`."""
    keyed: dict[str, Job] = {}
    repeats: Counter[str] = Counter()
    for job in jobs:
        key = f"{job.name}|{_source(job, out)}"
        repeats[key] += 1
        keyed[f"{key}|{repeats[key]}"] = job
    # A name that the manifest gives comes before one that a file once suggested.
    asked = {_safe(_choices(job)[0]).casefold() for job in jobs if job.name}
    kept = {
        key: name
        for key, name in remembered.items()
        if key in keyed and name == Path(name).name and not name.startswith(".")
        if keyed[key].name or name.casefold() not in asked
    }
    new = {key: _choices(job) for key, job in keyed.items() if key not in kept}
    for key, own in new.items():
        if subset := keyed[key].subset:
            own.insert(1, own[0].removesuffix(subset.label) + _spelt(subset.label))
    given = kept | dict(zip(new, assign(list(new.values()), kept.values()), strict=True))
    return {key: given[key] for key in keyed}


def _source(job: Job, folder: Path) -> str:
    """The model, or else the table and its outcome, and the subset; the path is from `folder`."""
    settings, file = job.settings, job.file
    # The file itself is not resolved: a link such as current.pkl stays one source.
    parts = [(Path(output.seen_from(folder, file.parent)) / file.name).as_posix()]
    parts += [settings.target] if settings.target and not settings.model else []
    parts += [f"{job.subset.by} = {job.subset.label}"] if job.subset else []
    return ", ".join(parts)


def _title(job: Job, name: str) -> str:
    """A subset's label as it is spelt, after whatever of `name` tells its table or model."""
    if job.subset is None:
        return name
    whole = [_safe(choice) for choice in _choices(replace(job, subset=None))]
    return f"{max(filter(name.startswith, whole), key=len, default=whole[0])}: {job.subset.label}"


def bare(file: Path) -> str:
    return Path(file.name.removesuffix(".gz")).stem


def _choices(job: Job) -> list[str]:
    """From the plainest name to the most telling."""
    settings, file = job.settings, job.file
    stem = bare(file)
    telling = [stem, f"{file.parent.name}-{stem}", f"{file.parent.name}-{file.name}"]
    if settings.model is None:
        telling[1:] = [f"{stem}-{settings.target or 'network'}", *telling[1:]]
    label = f"-{job.subset.label}" if job.subset else ""
    return [name + label for name in ([job.name] if job.name else telling)]
