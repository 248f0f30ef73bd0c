"""The models in a folder. A gate must not pass what it never saw, so the other files are named."""

from __future__ import annotations

import pickle
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from gam_audit import output
from gam_audit.components.record import FILE_NAME
from gam_audit.errors import InputError
from gam_audit.models.imported import archives, formats
from gam_audit.models.load import SUFFIXES
from gam_audit.report.folder import FINDINGS

# Surely models, though of kinds that cannot be read. Each is to fail, and not to be passed over.
_FOREIGN = (".onnx", ".pmml", ".pt", ".pth", ".keras", ".h5", ".rds", ".cbm", ".ubj", ".skops")
# All that an archive may hold and still be passed over.
_NO_MODELS = (
    *(".md", ".rst", ".pdf", ".docx", ".html", ".log"),
    *(".png", ".jpg", ".svg", ".py", ".r", ".ipynb"),
)


@dataclass(frozen=True, slots=True)
class Found:
    """`models` are to be audited, and `others` are the files that hold none."""

    models: list[Path]
    others: list[Path]


def search(folder: Path, skip: Collection[Path]) -> Found:
    """Look at every depth, but not at hidden files, our own reports, or what is in `skip`."""
    found = Found([], [])
    for file in _files(folder, {path.resolve() for path in skip}):
        page = file.suffix in (".html", ".md") and output.is_ours(file)
        if not page and file.name not in (FILE_NAME, FINDINGS):
            (found.models if _is_model(file) else found.others).append(file)
    return found


def _files(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Links to folders are followed, each once. A folder that cannot be read is an error."""
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        set_aside = path.name == output.EARLIER and (folder / output.STAMP).exists()
        if set_aside or path.name.startswith((".", "~$")) or path.resolve() in seen:
            continue
        yield from _files(path, seen) if path.is_dir() else [path]


def _is_model(file: Path) -> bool:
    """By its name, or else by its content. A damaged model counts, so that it fails.

    So does an archive, unless its list of files shows that it holds no model.
    """
    if file.name.lower().endswith((*SUFFIXES, *_FOREIGN)):
        return True
    if not file.is_file():
        return False
    try:
        if (names := archives.members(file)) is not None:
            return not all(name.lower().endswith(_NO_MODELS) for name in names)
        if file.suffix.lower() in archives.SUFFIXES:
            return True
        with file.open("rb") as opened:
            return opened.read(1) == pickle.PROTO or bool(formats.read(file))
    except InputError:
        return False
    except OSError:
        return True
