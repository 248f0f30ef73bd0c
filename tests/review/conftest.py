from contextlib import ExitStack
from itertools import count

import pytest

from benchmarks.review.simulation import audit
from gam_audit.review import phases
from gam_audit.review.settings import StudySettings
from gam_audit.review.store import Store
from tests.review.doing import DESK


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


@pytest.fixture
def device(browser):
    """Opens a link on a new device, and fails on any script error or request to another site."""
    trouble = []
    with ExitStack() as stack:

        def open_(url, kind=DESK):
            page = stack.enter_context(browser.new_context(**kind)).new_page()
            own = (url.partition("/r/")[0] + "/", "file:")
            page.on("pageerror", lambda error: trouble.append(error))
            page.on("console", lambda m: "Content Security" in m.text and trouble.append(m.text))
            page.on("request", lambda r: r.url.startswith(own) or trouble.append(r.url))
            page.goto(url)
            return page

        yield open_
    assert not trouble
