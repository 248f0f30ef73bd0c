"""The real server: fifty reviewers at once, answers that outlive kill -9, and clicks per rating.

The parts:

    load     each simulated reviewer grades 20 statements: a page, then a save for each answer
    kill     the server is killed ten times, at different points, while they save with no pause
    clicks   Chromium grades 20 statements with no pause to read
"""

from __future__ import annotations

import argparse
import json
import shutil
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from benchmarks.review.simulation import audit, serving
from gam_audit.review import phases
from gam_audit.review.settings import HOST, StudySettings
from gam_audit.review.store import Store
from gam_audit.review.study import QUESTIONS, Reviewer

REVIEWERS = 50
ITEMS = 20
KILLS = 10

_POST = {"Accept": "application/json", "Content-Type": "application/x-www-form-urlencoded"}


@dataclass(slots=True)
class Traffic:
    """The seconds that each request took, and each answer that the server acknowledged."""

    pages: list[float] = field(default_factory=list)
    saves: list[float] = field(default_factory=list)
    acknowledged: list[tuple[str, int, str, int]] = field(default_factory=list)
    enough: threading.Event = field(default_factory=threading.Event)


def make_study(folder: Path, reviewers: int, items: int) -> list[Reviewer]:
    names = tuple(f"R{i + 1}" for i in range(reviewers))
    phases.create({"run": audit(items)}, StudySettings(reviewers=names, quick=True), folder)
    with Store.open(folder) as store:
        return store.reviewers()


def review(
    port: int, reviewer: Reviewer, items: int, pause: float, traffic: Traffic, enough: int = 0
) -> None:
    """As a browser does: fetch each page, and save each of its two answers alone."""
    rng = np.random.default_rng(int(reviewer.name[1:]))
    with closing(HTTPConnection(HOST, port, timeout=30)) as connection:

        def ask(path: str, body: str | None, times: list[float]) -> bytes:
            time.sleep(rng.exponential(pause))
            start = time.perf_counter()
            connection.request("POST" if body else "GET", path, body, _POST if body else {})
            response = connection.getresponse()
            content = response.read()
            times.append(time.perf_counter() - start)
            if response.status != 200:
                raise RuntimeError(f"The server answered {response.status}.")
            return content

        for position in range(1, items + 1):
            path = f"/r/{reviewer.token}/grading/{position}"
            ask(path, None, traffic.pages)
            for question in QUESTIONS:
                value = int(rng.integers(5))
                body = urlencode({"csrf": reviewer.csrf, question: value})
                json.loads(ask(path, body, traffic.saves))
                traffic.acknowledged.append((reviewer.name, position, question, value))
                if len(traffic.acknowledged) >= enough:
                    traffic.enough.set()


def lost(folder: Path, traffic: Traffic) -> int:
    with Store.open(folder) as store:
        return sum(
            getattr(store.ratings(name, position)[0], question) != value
            for name, position, question, value in traffic.acknowledged
        )


def under_load(folder: Path, reviewers: int, items: int, pause: float) -> Traffic:
    people, traffic = make_study(folder, reviewers, items), Traffic()
    with serving(folder) as (_, port), ThreadPoolExecutor(reviewers) as pool:
        list(pool.map(lambda reviewer: review(port, reviewer, items, pause, traffic), people))
    return traffic


def killed(folder: Path, reviewers: int, items: int, after: int) -> Traffic:
    """Send SIGKILL once `after` answers are acknowledged, while others are on their way."""
    people, traffic = make_study(folder, reviewers, items), Traffic()

    def until_it_dies(reviewer: Reviewer) -> None:
        with suppress(OSError, HTTPException, json.JSONDecodeError):
            review(port, reviewer, items, 0, traffic, after)

    with serving(folder) as (server, port), ThreadPoolExecutor(reviewers) as pool:
        running = pool.map(until_it_dies, people)
        traffic.enough.wait(60)
        server.kill()
        list(running)
    return traffic


def load(scratch: Path) -> None:
    print("| Pause between clicks | Requests | Page p95 | Save p95 | Slowest | Answers lost |")
    print("|---|---|---|---|---|---|")
    for pause in (0.5, 0.0):
        folder = scratch / f"pause {pause}"
        traffic = under_load(folder, REVIEWERS, ITEMS, pause)
        every = traffic.pages + traffic.saves
        times = [*(np.quantile(t, 0.95) for t in (traffic.pages, traffic.saves)), max(every)]
        print(
            f"| {pause} s | {len(every):,} |",
            " | ".join(f"{1000 * seconds:.0f} ms" for seconds in times),
            f"| {lost(folder, traffic)} of {len(traffic.acknowledged):,} |",
        )


def kill(scratch: Path) -> None:
    missing = acknowledged = 0
    for i in range(1, KILLS + 1):
        traffic = killed(scratch / str(i), REVIEWERS, ITEMS, REVIEWERS * ITEMS * i // KILLS)
        missing += lost(scratch / str(i), traffic)
        acknowledged += len(traffic.acknowledged)
    print(f"kill -9, {KILLS} times: {missing} of {acknowledged:,} acknowledged answers lost")


def clicks(folder: Path) -> None:
    """Grade a study in Chromium with no pause to think, and count what the hand has to do."""
    from playwright.sync_api import sync_playwright

    mouse, keyboard = make_study(folder, 2, ITEMS)
    actions = {"Mouse": ("[name=anomaly][value='3']", "[name=explanation][value='2']", "#next")}
    actions["Keyboard"] = ("3", "2", "Enter")
    print("| Input | Actions per rating | Waiting per rating | Ratings saved |\n|---|---|---|---|")
    with serving(folder) as (_, port), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, reviewer, act in (
            ("Mouse", mouse, page.click),
            ("Keyboard", keyboard, page.keyboard.press),
        ):
            page.goto(f"http://{HOST}:{port}/r/{reviewer.token}/grading/1")
            start = time.perf_counter()
            for _ in range(ITEMS):
                with page.expect_navigation():
                    for action in actions[name]:
                        act(action)
            seconds = (time.perf_counter() - start) / ITEMS
            with Store.open(folder) as store:
                saved = sum(store.done(reviewer.name, "grading"))
            print(f"| {name} | {len(actions[name])} | {seconds:.2f} s | {saved} of {ITEMS} |")


def main() -> None:
    parts = {part.__name__: part for part in (load, kill, clicks)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    with tempfile.TemporaryDirectory() as scratch:
        parts[parser.parse_args().part](Path(scratch))


if __name__ == "__main__":
    main()
