"""The template environment behind every HTML page of the product."""

from __future__ import annotations

import base64
import hashlib
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from gam_audit import __version__
from gam_audit.components.words import amount, counted, number, percent
from gam_audit.precompiled import Precompiled
from gam_audit.report import across, glossary, methods, phrases, scores, verdicts
from gam_audit.report.charts import chart, expectation, legend, meaning


@cache
def environment(*packages: str) -> Environment:
    """Templates from each package's `templates` folder, and then the shared ones.

    Pages extend "base.html". Everything is escaped, and a misspelt name is an error.
    """
    pages = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, __package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=Precompiled(__file__),
    )
    pages.filters.update(
        amount=amount, number=number, percent=percent, counted=counted, csp_hash=_csp_hash
    )
    pages.globals.update(chart=chart, legend=legend, meaning=meaning, expectation=expectation)
    pages.globals.update(glossary=glossary, methods=methods, phrases=phrases, scores=scores)
    pages.globals.update(across=across, verdicts=verdicts, version=__version__)
    return pages


def _csp_hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
