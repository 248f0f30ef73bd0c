"""A study's life: writing, grading, guessing, closed, unblinded. No step can be taken back."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from gam_audit.components.record import FILE_NAME as AUDIT_FILE
from gam_audit.components.record import Record
from gam_audit.components.words import counted
from gam_audit.errors import InputError
from gam_audit.review import assign, blind, design, typed
from gam_audit.review.database import Database
from gam_audit.review.decoys import decoys
from gam_audit.review.settings import StudySettings
from gam_audit.review.store import FILE_NAME, Store
from gam_audit.review.study import Authorship, Note, Phase, Stage


@dataclass(frozen=True, slots=True)
class Progress:
    """How many tasks a reviewer has answered in each stage, and how many they have."""

    name: str
    revoked: bool
    locked: bool
    counts: dict[Stage, tuple[int, int]]

    def finished(self, stage: Stage) -> bool:
        done, total = self.counts.get(stage, (0, 0))
        return done == total

    @property
    def complete(self) -> bool:
        """Guesses are left aside, since the study's table does not rest on them."""
        return self.finished("writing") and self.finished("grading")

    @property
    def graded(self) -> int:
        return self.counts["grading"][0]


def load_audits(paths: Sequence[Path]) -> dict[str, Record]:
    """Each audit under the name of its arm: its folder's, with a number if two share that."""
    full = [path.resolve() for path in paths]
    folders = [path.parent if path.name == AUDIT_FILE else path for path in full]
    if len(set(folders)) < len(folders):
        raise InputError("The same audit is named twice.")
    names = [folder.name for folder in folders]
    if len(set(names)) < len(names):
        names = [f"{name} {i}" for i, name in enumerate(names, start=1)]
    return {name: Record.load(path) for name, path in zip(names, paths, strict=True)}


def create(records: Mapping[str, Record], settings: StudySettings, folder: Path) -> None:
    """Make a study in a new or empty folder. It appears whole or not at all."""
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is in use, and a study never overwrites. Choose a new folder.")
    plan = design.design(records, settings)
    claims = design.authorships(records, plan)
    if settings.quick and not claims:
        raise InputError("The audit has no findings on these charts, so there is nothing to grade.")
    claims += decoys(plan, [claim.item for claim in claims])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".creating-", dir=folder) as scratch:
        file = Path(scratch, FILE_NAME)
        # The file holds the key and the links, so only its owner may read it.
        file.touch(mode=0o600)
        with closing(Database(file)) as database, database.transaction():
            store = Store(database)
            store.begin(plan, design.arms(records, plan))
            store.add(claims)
            store.log("The study was created.")
            (_open_grading if settings.quick else _open_writing)(store)
        # Of two commands that race for one folder, this stops the second.
        (folder / FILE_NAME).touch(mode=0o600, exist_ok=False)
        file.replace(folder / FILE_NAME)


def close(store: Store, *, force: bool = False) -> Phase:
    """End the present phase and return the next."""
    with store.transaction():
        phase = store.phase
        if phase == "closed" or phase == "unblinded":
            raise InputError(f"The study is already {phase}.")
        left = _left_behind(store, [phase], force=force)
        if phase == "writing":
            store.log(f"Writing was closed.{left}")
            _pool(store)
            _open_grading(store)
        elif phase == "grading":
            following: Phase = "closed" if store.design.settings.quick else "guessing"
            store.enter(following, f"Grading was closed and the ratings locked.{left}")
        else:
            store.enter("closed", f"Guessing was closed.{left}")
        return store.phase


def unblind(store: Store, *, force: bool = False) -> None:
    """Lock every answer for good, and let the report say who wrote what."""
    with store.transaction():
        phase = store.phase
        if phase == "unblinded":
            raise InputError("The study is already unblinded.")
        if phase == "writing":
            raise InputError("Nothing has been graded yet. First run: gam-audit review close")
        still_open: list[Stage] = ["grading", "guessing"] if phase == "grading" else ["guessing"]
        left = "" if phase == "closed" else _left_behind(store, still_open, force=force)
        store.enter("unblinded", f"The study was unblinded and all answers locked.{left}")


def stages(store: Store) -> tuple[Stage, ...]:
    """With no person among the authors, a quick study has nothing to guess."""
    return ("grading",) if store.design.settings.quick else ("writing", "grading", "guessing")


def progress(store: Store) -> list[Progress]:
    rows = []
    for reviewer in store.reviewers():
        done = {stage: store.done(reviewer.name, stage) for stage in stages(store)}
        counts = {stage: (sum(flags), len(flags)) for stage, flags in done.items()}
        rows.append(Progress(reviewer.name, reviewer.token is None, reviewer.locked, counts))
    return rows


def _left_behind(store: Store, open_stages: Sequence[Stage], *, force: bool) -> str:
    """Words for the record about reviewers who have not finished; without `force`, a refusal."""
    gone = {reviewer.name for reviewer in store.reviewers() if reviewer.left}
    everyone = [row for row in progress(store) if row.name not in gone]
    for stage in open_stages:
        if names := [row.name for row in everyone if not row.finished(stage)]:
            who = f"{counted(len(names), 'reviewer')} ({', '.join(names)})"
            if not force:
                raise InputError(
                    f"{stage.capitalize()} is not finished for {who}, and this step cannot be "
                    "undone. Wait, or add --force to go on with the answers given so far."
                )
            return f" {who} had not finished {stage}."
    return ""


def _open_writing(store: Store) -> None:
    settings = store.design.settings
    hands = assign.deal(
        store.design.charts, settings.reviewers, settings.max_charts, 2, settings.seed
    )
    store.assign_charts(
        {name: assign.shuffled(hand, settings.seed, name) for name, hand in hands.items()}
    )


def _pool(store: Store) -> None:
    charts, settings = store.design.charts, store.design.settings
    store.add(
        [
            Authorship(blind.item(charts[writing.chart], note, settings.max_length), "person", name)
            for name in settings.reviewers
            for writing in store.writings(name)
            for note in writing.notes
            if _is_statement(note)
        ]
    )


def _is_statement(note: Note) -> bool:
    """Some type "normal" or "n/a" where they could have ticked "nothing surprising"."""
    empty = typed.is_nothing(note.text) or typed.is_placeholder(note.text)
    return bool(blind.plain(note.text) and (note.regions or not empty))


def _open_grading(store: Store) -> None:
    settings, claims = store.design.settings, store.authorships()
    items = {claim.item.id: claim.item for claim in claims}
    if not items:
        raise InputError("Neither the reviewers nor the audit found anything to grade.")
    for_all = {claim.item.id for claim in claims if claim.author == "decoy"}
    cap = None if settings.max_ratings is None else settings.max_ratings - len(for_all)
    # Agreement needs two ratings of an item besides its author's own.
    overlap = 2 if settings.quick else 3
    # The overlap must not count on anyone who has left, though they may yet come back.
    for gone in (False, True):
        names = [r.name for r in store.reviewers() if r.left == gone]
        hands = assign.deal(items.keys() - for_all, names, cap, overlap, settings.seed)
        store.assign_items(
            {
                name: assign.in_order([items[id] for id in (*hand, *for_all)], name, settings.seed)
                for name, hand in hands.items()
            }
        )
    store.enter("grading", "Grading was opened.")
