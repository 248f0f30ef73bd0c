"""Slips of the hand, slow networks and second devices lose and change no answer."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.review.simulation import audit, serving
from gam_audit.components.axis import Axis, Region
from gam_audit.data.column import Column
from gam_audit.review import phases
from gam_audit.review.settings import StudySettings
from gam_audit.review.store import Store
from gam_audit.review.study import Note
from tests.report import samples
from tests.review.doing import DESK, PHONE, drag, link, note

COUNTS = samples.component(
    Axis(Column("drugs", whole=True), edges=(0, 1, 2, 3, 4, 5, 9)), samples.levels("sex", "f", "m")
)
ACIDITY = replace(
    samples.component(
        Axis(Column("pH"), edges=(7.125, 7.375, 7.625)), samples.levels("sex", "f", "m")
    ),
    id="acidity",
)


@contextmanager
def served(folder, record, **options):
    """One server for many tests, and a reviewer for each of them."""
    names = [f"R{i}" for i in range(20)]
    phases.create({"arm": record}, StudySettings(reviewers=names, **options), folder)
    with Store.open(folder) as store, serving(folder) as (_, port):
        yield store, iter(names), f"http://127.0.0.1:{port}"


@pytest.fixture(scope="module")
def writing(tmp_path_factory):
    record = audit(1)
    record = replace(record, components=(*record.components, COUNTS, ACIDITY))
    with served(tmp_path_factory.mktemp("writing"), record) as study:
        yield study


@pytest.fixture(scope="module")
def grading(tmp_path_factory):
    with served(tmp_path_factory.mktemp("grading"), audit(3), quick=True) as study:
        yield study


class Writer:
    def __init__(self, study, device):
        self.store, names, self.base = study
        self.name, self.device, self.chart = next(names), device, "c0"

    @property
    def saved(self):
        return next(w for w in self.store.writings(self.name) if w.chart == self.chart)

    def open(self, kind=DESK, **answer):
        self.store.write(replace(self.saved, **answer))
        home = link(self.store, self.name, self.base)
        return self.device(f"{home}/writing/{self.saved.position}", kind)


@pytest.fixture
def writer(writing, device):
    return Writer(writing, device)


def swipe(page, start, end):
    """A finger between two points, each given as shares of the chart's width and height."""
    box, touch = page.locator("svg.chart").bounding_box(), page.context.new_cdp_session(page)
    for step in range(11):
        x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
        point = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def settled(page):
    expect(page.locator("#saved")).to_have_text("Saved")


@pytest.mark.parametrize("answer", [{"notes": (note("Odd"),)}, {"nothing": True}])
def test_a_swipe_up_over_the_chart_scrolls_and_a_tap_changes_nothing(writer, answer):
    page = writer.open(PHONE, **answer)
    before = writer.saved
    page.locator("svg.chart").tap()
    swipe(page, (0.4, 0.8), (0.47, 0.1))
    expect(page.locator("h1")).not_to_be_in_viewport()
    expect(page.locator("rect.mark")).to_have_count(len(before.notes))
    settled(page)
    assert writer.saved == before


def test_a_swipe_across_the_chart_marks_it(writer):
    page = writer.open(PHONE)
    swipe(page, (0.3, 0.4), (0.6, 0.42))
    settled(page)
    [region] = writer.saved.notes[0].regions
    assert 20 < region.low < 35 and 55 < region.high < 75


def test_a_finished_note_moves_only_when_asked(writer):
    page = writer.open(notes=(note("Odd"),))
    page.locator("svg.chart").click()
    drag(page, 0.6, 0.7)
    page.keyboard.type("Also")
    settled(page)
    first, second = writer.saved.notes
    assert first == note("Odd") and second.text == "Also" and second.regions[0].low > 55
    page.get_by_role("button", name="Mark it again").first.click()
    drag(page, 0.4, 0.5)
    settled(page)
    moved, same = writer.saved.notes
    assert moved.text == "Odd" and moved.regions[0].low > 30 and same == second


def test_a_range_off_the_chart_is_refused_and_a_decimal_comma_is_read(writer):
    page = writer.open(notes=(Note("Odd"),))
    page.locator(".low").first.fill("700")
    page.locator(".high").first.fill("800")
    page.locator("#next").click()
    refused(page, "runs from 0 to 100 mg/dL")
    for end, keys in ((".low", "0,8"), (".high", "1,2")):
        page.locator(end).first.clear()
        page.keyboard.type(keys)
    settled(page)
    assert writer.saved.notes == (note("Odd", low=0.8, high=1.2),)


def refused(page, words):
    expect(page.get_by_role("alert")).to_contain_text(words)


@pytest.mark.parametrize("earlier", [Note("Odd"), note("Odd")])
def test_a_refused_range_leaves_none_of_its_digits_saved(writer, earlier):
    page = writer.open(notes=(earlier,))
    page.locator(".high").first.fill("400")
    page.locator(".low").first.fill("2")
    settled(page)
    assert writer.saved.notes == (note("Odd", low=2, high=400),)
    page.keyboard.type("00")
    page.locator("textarea").first.fill("Odder")
    refused(page, "off the chart")
    assert writer.saved.notes == (replace(earlier, text="Odder"),)


def test_a_range_that_reads_two_ways_is_queried_and_the_dragged_one_kept(writer):
    page = writer.open()
    drag(page, 0.3, 0.5)
    settled(page)
    dragged = writer.saved.notes[0].regions
    for low, high, query in [("1.500", "3.000", "a thousand"), ("3,5", "", "3,5 alone")]:
        page.locator(".low").first.fill(low)
        page.locator(".high").first.fill(high)
        page.locator("textarea").first.fill(query)
        refused(page, query)
        assert writer.saved.notes == (Note(query, dragged),)
    page.locator(".high").first.fill("3,5")
    settled(page)
    assert writer.saved.notes == (note(query, low=3.5, high=3.5),)


def test_no_range_that_the_page_itself_fills_in_is_queried(writer):
    page = writer.open(notes=(note("Odd", low=1.125, high=None),))
    page.locator("textarea").first.fill("Odder")
    settled(page)
    assert writer.saved.notes == (note("Odder", low=1.125, high=100),)
    writer.chart = ACIDITY.id
    page = writer.open()
    drag(page, 0.2, 0.5)
    settled(page)
    assert writer.saved.notes[0].regions[0] == Region("pH", 7.125, 7.625)


def test_on_a_heat_map_whole_numbers_mark_their_own_cells(writer):
    writer.chart = COUNTS.id
    page = writer.open(notes=(Note("", (Region("drugs", 3, 3),)),))
    one = page.locator("rect.mark").bounding_box()
    page.locator(".low").first.fill("2")
    assert page.locator("rect.mark").bounding_box()["width"] == pytest.approx(
        2 * one["width"], 0.05
    )
    page.mouse.click(one["x"] + one["width"] / 2, one["y"] + 10)
    settled(page)
    assert writer.saved.notes[0].regions[0] == Region("drugs", 3, 3)


def test_after_a_refused_save_next_keeps_the_text_until_it_is_dropped(writer):
    page = writer.open()
    writer.store.write(replace(writer.saved, notes=(note("On the tablet"),), page="tablet"))
    page.locator("textarea").first.fill("On the desk")
    refused(page, "another window")
    with page.expect_response(page.url):
        page.locator("#next").click()
    expect(page.locator("textarea").first).to_have_value("On the desk")
    page.get_by_role("button", name="Drop my unsaved change").click()
    expect(page.locator("textarea").first).to_have_value("On the tablet")


@pytest.fixture
def grader(grading):
    store, names, base = grading
    name = next(names)

    def answers():
        return [(rating.anomaly, rating.explanation) for rating in store.ratings(name)]

    return f"{link(store, name, base)}/grading", answers


@pytest.mark.parametrize(("key", "arrives"), [("Enter", 3), ("Backspace", 1)])
def test_a_key_pressed_before_the_next_page_arrives_changes_nothing(grader, device, key, arrives):
    url, answers = grader
    page = device(f"{url}/2")
    page.keyboard.type("43")
    settled(page)
    slow = {"offline": False, "latency": 500, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    page.keyboard.press(key)
    page.keyboard.press("1")
    page.wait_for_url(f"{url}/{arrives}")
    assert answers() == [(None, None), (4, 3), (None, None)]


def test_two_devices_each_change_only_their_own_question(grader, device):
    url, answers = grader
    desk = device(f"{url}/1")
    desk.keyboard.type("44")
    settled(desk)
    phone = device(f"{url}/1", PHONE)
    phone.locator("[name=anomaly][value='1']").tap()
    settled(phone)
    desk.locator("[name=explanation][value='2']").click()
    expect(desk.locator("[name=anomaly][value='1']")).to_be_checked()
    assert answers()[0] == (1, 2)


def test_every_answer_is_on_the_screen_of_any_phone(grader, device):
    page = device(f"{grader[0]}/1", PHONE)
    for width in (320, 360, 390, 430, 540):
        page.set_viewport_size({"width": width, "height": 750})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        boxes = [one.bounding_box() for one in page.locator("[name=anomaly]").all()]
        assert all(44 <= box["width"] <= width - box["x"] for box in boxes)
        assert len({box["y"] for box in boxes[:4]}) == 1


def test_in_firefox_an_answer_is_saved_and_the_page_fits(grader, firefox):
    url, answers = grader
    firefox.goto(f"{url}/1", width=500)
    assert firefox.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for question in ("anomaly", "explanation"):
        firefox.click(f"[name={question}][value='3']")
    firefox.until("document.getElementById('saved').textContent === 'Saved'")
    assert answers()[0] == (3, 3)
