import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests.firefox import launched

# As the command line does. The processes of `-n auto` inherit it, and would else fight for cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Containers often turn bytecode off, and then every test would compile our templates again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_folders_and_no_keys(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GAM_AUDIT_CACHE", str(tmp_path_factory.mktemp("cache")))
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def real_data():
    """The folder of public clinical data sets, which the project may not redistribute."""
    if not os.environ.get("GAM_AUDIT_DATA"):
        pytest.skip("GAM_AUDIT_DATA does not name a folder of real data")
    return Path(os.environ["GAM_AUDIT_DATA"])


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on PATH")
    with launched(program, tmp_path_factory.mktemp("firefox")) as driven:
        yield driven
