from unittest.mock import patch

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.review.simulation import serving
from gam_audit.cli.main import main
from gam_audit.review.store import Store
from tests.review.doing import DESK, TABLET, drag, link


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """An audit of the demo's rows, on just the two features that the study shows."""
    folder = tmp_path_factory.mktemp("audit")
    assert main(["demo", "--files", str(folder)]) == 0
    table, dictionary = folder / "support2.csv", folder / "dictionary.csv"
    pd.read_csv(table)[["crea", "adlp", "hospdead"]].to_csv(table, index=False)
    options = ["--target=hospdead", f"--dictionary={dictionary}", f"--out={folder / 'audit'}"]
    with patch("gam_audit.models.ebm.PAIRS", 0):
        assert main(["run", str(table), *options]) == 0
    return folder / "audit"


@pytest.fixture
def ward(demo, tmp_path, device):
    """A served study of the demo audit, and a way to open a reviewer's link on a device."""
    study = tmp_path / "study"
    options = ["--reviewers", "Ana,Ben,Chloe", "--components", "crea,adlp", "--simulated"]
    assert main(["review", "create", str(demo), *options, "--out", str(study)]) == 0
    with Store.open(study) as store, serving(study) as (_, port):
        base = f"http://127.0.0.1:{port}"
        yield study, store, lambda name, kind=DESK: device(link(store, name, base), kind)


def each_task(page, count):
    page.get_by_role("link", name="Begin").click()
    for position in range(1, count + 1):
        page.wait_for_url(f"**/{position}")
        yield position


def test_three_simulated_reviewers_go_from_their_links_to_the_table(ward):
    study, store, visit = ward
    pages = {"Ana": visit("Ana"), "Ben": visit("Ben", TABLET), "Chloe": visit("Chloe")}
    for name, page in pages.items():
        for _ in each_task(page, 2):
            if name == "Chloe":
                page.keyboard.press("n")
            elif page.get_by_role("heading", name="Creatinine").count():
                drag(page, 0.6, 0.75)
                page.locator("textarea").first.fill(f"risk falls here, says number {ord(name[0])}")
                page.locator("#next").click()
            else:
                page.get_by_label("Nothing surprising").click()
        expect(page.get_by_text("You have seen every chart")).to_be_visible()
    [[region]] = [n.regions for writing in store.writings("Ana") for n in writing.notes]
    assert region.feature == "crea" and 2 < region.low < region.high < 15

    assert main(["review", "close", str(study)]) == 0
    count = len(store.ratings("Ana"))
    for name, page in pages.items():
        page.reload()
        for _ in each_task(page, count):
            agrees = "says number" in page.locator("blockquote").inner_text()
            if name == "Ben":
                for question, answer in (("anomaly", 4 if agrees else 1), ("explanation", 2)):
                    page.locator(f"[name={question}][value='{answer}']").tap()
                page.locator("#next").tap()
            else:
                page.keyboard.type("33\n" if agrees else "20\n")
        page.get_by_role("button", name="Lock my ratings").click()
        for _ in each_task(page, count):
            if name == "Ben":
                page.get_by_label("A computer").tap()
            else:
                page.keyboard.press("1")
        expect(page.get_by_text("That is everything")).to_be_visible()

    assert main(["review", "unblind", str(study)]) == main(["review", "report", str(study)]) == 0
    page.goto((study / "report" / "report.html").as_uri())
    expect(page.get_by_text("Simulated study.")).to_be_visible()
    rows = page.locator("table").first.locator("tbody tr")
    assert [row.locator("th, strong").all_inner_texts() for row in rows.all()[:2]] == [
        ["Self", "0.33", "100.0%", "50.0%"],
        ["Other reviewer", "0.33", "100.0%", "75.0%"],
    ]
    found = sum(claim.author == "tests" for claim in store.authorships())
    assert rows.nth(2).locator("th, strong").all_inner_texts()[:3] == [
        "Statistical tests",
        f"{found / 2:.2f}",
        "0.0%",
    ]


def test_writing_outlasts_a_lost_connection_and_goes_on_at_another_device(ward):
    _, store, visit = ward
    desk = visit("Ana")
    curve = next(w.position for w in store.writings("Ana") if "crea" in w.chart)
    desk.get_by_role("link", name=str(curve), exact=True).click()
    desk.get_by_label("From").first.fill("5")
    desk.locator(".high").first.fill("9")
    expect(desk.locator("rect.mark")).to_have_count(1)
    desk.locator("#next").click()
    expect(desk.locator("#saved")).to_have_text("Saved")
    expect(desk.get_by_role("alert")).to_contain_text("only with a sentence")

    desk.context.set_offline(True)
    desk.keyboard.type("Dialysis")
    desk.locator("#next").click()
    expect(desk.get_by_role("alert")).to_contain_text("cannot be reached")
    desk.context.set_offline(False)
    with desk.expect_navigation():
        desk.locator("#next").click()

    tablet = visit("Ana", TABLET)
    tablet.get_by_role("link", name=f"{curve}, done").tap()
    expect(tablet.locator("textarea").first).to_have_value("Dialysis")
    tablet.get_by_role("button", name="Add another").tap()
    box = tablet.locator("svg.chart").bounding_box()
    tablet.touchscreen.tap(box["x"] + 0.95 * box["width"], box["y"] + 0.4 * box["height"])
    tablet.locator("textarea").nth(1).fill("Not measured in the well")
    expect(tablet.locator("#saved")).to_have_text("Saved")
    first, second = (note.regions[0] for note in store.writings("Ana", curve)[0].notes)
    assert (first.low, first.high, second.missing, second.low) == (5, 9, True, None)
    assert tablet.evaluate("document.documentElement.scrollWidth <= innerWidth")
