"""What reviewers do, straight on the store."""

from dataclasses import replace

from gam_audit.components.axis import Region
from gam_audit.review.study import Note


def note(text, feature="lab 1", low=10, high=30):
    return Note(text, (Region(feature, low, high),))


def write(store, name, notes=None):
    """Answer every chart: with the notes given for its id, or else "nothing surprising"."""
    for task in store.writings(name):
        own = tuple((notes or {}).get(task.chart, ()))
        store.write(replace(task, notes=own, nothing=not own))


def rate(store, name, answer=lambda text: 4):
    for task in store.ratings(name):
        value = answer(store.item(task.item).note.text)
        store.rate(replace(task, anomaly=value, explanation=value))
