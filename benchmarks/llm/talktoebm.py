"""gam-audit against TalkToEBM, on the same main effects and the same fixed-latency server.

TalkToEBM needs NumPy 1, so it runs in an environment of its own:

    python -m venv ../t2ebm && ../t2ebm/bin/pip install t2ebm
    python -m benchmarks llm.talktoebm --peer ../t2ebm/bin/python

The 28 main effects of one EBM of SUPPORT2 go through each tool at its defaults (t2ebm 0.1.2, which
reads no pairs). The server takes every turn of every investigation. Characters count every message
sent, but not our JSON schema. TalkToEBM sends earlier replies back, and these are one line long, so
a real model would raise its count. This measures cost, not quality. With no network, set
TIKTOKEN_CACHE_DIR to a folder that holds tiktoken's cl100k_base.
"""

from __future__ import annotations

import argparse
import os
import pickle
import re
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.llm.server import Call, Response, Server, completion, nothing_surprising
from gam_audit import pipeline
from gam_audit.analyst.analyse import analyse
from gam_audit.analyst.rows import Reopen
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.record import Record
from gam_audit.data import demo
from gam_audit.data.prepare import prepare
from gam_audit.models.ebm import train
from gam_audit.settings import Settings

PEER = """
import pickle, sys, time, t2ebm
model = pickle.load(open(sys.argv[1], "rb"))
start = time.perf_counter()
t2ebm.describe_ebm("scripted", model)
print(time.perf_counter() - start)
"""


def main_effects(saved: Path) -> tuple[Record, Reopen]:
    """Fit SUPPORT2, save the model without its pairs (TalkToEBM reads none), and examine that."""
    settings = Settings.of(demo.OPTIONS)
    model = train(prepare(demo.DATA, settings), settings.seed)
    model.remove_terms([i for i, term in enumerate(model.term_features_) if len(term) > 1])
    saved.write_bytes(pickle.dumps(model, protocol=4))
    settings = settings.model_copy(update={"model": saved})
    return pipeline.examine(settings), pipeline.reopener(settings)


def thorough(call: Call) -> Response:
    """An LLM that takes every turn of every investigation, which costs the most text."""
    if not call.probing:
        return nothing_surprising(call)
    names = re.findall(r'"([^"]+)" \(', call.text)[5 * ("Probe 1," in call.text) :]
    return Response(completion({"probes": [{"probe": "site", "column": n} for n in names[:5]]}))


def ours(record: Record, reopen: Reopen, latency: float) -> tuple[list[Call], float]:
    with Server(thorough, latency) as server:
        start = time.perf_counter()
        record = analyse(record, LlmSettings(llm="scripted", llm_url=server.url), reopen)
        seconds = time.perf_counter() - start
    assert record.analysis and record.analysis.summary and not record.unexamined
    return server.calls, seconds


def theirs(python: Path, saved: Path, latency: float) -> tuple[list[Call], float]:
    with Server(latency=latency) as server:
        printed = subprocess.check_output(
            [python, "-c", PEER, saved],
            env={**os.environ, "OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "none"},
            text=True,
        )
    return server.calls, float(printed.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, required=True, help="A Python that has t2ebm.")
    parser.add_argument("--latency", type=float, default=1.0, help="Seconds per reply.")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GAM_AUDIT_CACHE"] = scratch
        saved = Path(scratch, "model.pkl")
        record, reopen = main_effects(saved)
        runs = [ours(record, reopen, args.latency), theirs(args.peer, saved, args.latency)]

    effects = len(record.components)
    characters = [sum(len(call.text) for call in calls) for calls, _ in runs]
    rows: dict[str, Sequence[float]] = {
        "Calls": [len(calls) for calls, _ in runs],
        "Prompt characters": characters,
        "Prompt characters per main effect": [total / effects for total in characters],
        "Longest prompt": [max(len(call.text) for call in calls) for calls, _ in runs],
        f"Seconds, at {args.latency:g} s a reply": [seconds for _, seconds in runs],
    }
    print(f"| {effects} main effects | gam-audit | TalkToEBM | Ratio |\n|---|--:|--:|--:|")
    for name, (own, peer) in rows.items():
        digits = 1 if name.startswith("Seconds") else 0
        print(f"| {name} | {own:,.{digits}f} | {peer:,.{digits}f} | {peer / own:.1f}× |")


if __name__ == "__main__":
    main()
