import numpy as np
import pytest

from benchmarks.llm.server import Server
from gam_audit.analyst import client
from gam_audit.analyst.analyse import analyse
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, stable_id
from gam_audit.components.model import Model
from gam_audit.components.record import Cohort, Provenance, Record
from gam_audit.data.column import Column, Outcome


@pytest.fixture(autouse=True)
def _short_pauses_and_no_keys(monkeypatch):
    monkeypatch.setattr(client, "FIRST_PAUSE", 0.001)
    for name in ("GAM_AUDIT_API_KEY", "AZURE_OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def audit_of():
    """An audit of `n` rising curves, whose features are lab00, lab01 and so on.

    Its expectations are stated already, so that there is one call for each.
    """

    def build(n=3, about="Adults in intensive care."):
        outcome = Outcome(Column("died"), "binary", ("0", "1"))
        quantity = Quantity("effect", "log-odds", "Log-odds", "Its share of risk.", outcome.column)
        components = tuple(
            Component(
                id=stable_id("ebm", name),
                model="ebm",
                features=(name,),
                title=name,
                quantity=quantity,
                axes=(Axis(Column(name), edges=(0.0, 1.0, 2.0, 3.0, 4.0)),),
                value=np.array([-0.6, -0.2, 0.2, 0.6, 0.0]),
                count=np.array([100.0, 100, 100, 100, 0]),
                suggested=Column(name),
            )
            for name in (f"lab{i:02}" for i in range(n))
        )
        return Record(
            cohort=Cohort("cohort", about, rows=400, outcome=outcome, mean=0.3),
            models=(Model("ebm", "ebm", "Additive model", "Fitted here.", outcome),),
            findings=(),
            components=components,
            provenance=Provenance("2027-01-01T00:00:00+00:00"),
        )

    return build


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def ask(server, audit_of):
    def run(record=None, **options):
        settings = LlmSettings(**{"llm": "any", "llm_url": server.url, **options})
        return analyse(record or audit_of(), settings)

    return run
