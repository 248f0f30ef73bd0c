from contextlib import ExitStack
from itertools import count

import pytest

from benchmarks.review_simulation import audit
from gam_audit.review import phases
from gam_audit.review.settings import StudySettings
from gam_audit.review.store import Store


@pytest.fixture
def study(tmp_path):
    """Creates and opens a study. The first of a test is in tmp_path / "study0"."""
    numbers = count()
    with ExitStack() as stack:

        def create(*records, reviewers="Ana,Ben,Chloe", **options):
            folder = tmp_path / f"study{next(numbers)}"
            arms = {f"arm{i}": record for i, record in enumerate(records or [audit(3)], start=1)}
            phases.create(arms, StudySettings(reviewers=reviewers, **options), folder)
            return stack.enter_context(Store.open(folder))

        yield create
