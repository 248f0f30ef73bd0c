"""The report in a real browser."""

import base64
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gam_audit.components.component import Reading
from gam_audit.components.record import Cohort, Control, Provenance
from gam_audit.data.column import SetAside
from gam_audit.report import html
from tests.report.samples import (
    CHANCE,
    analysed,
    component,
    creatinine,
    finding,
    levels,
    long,
    record,
    saying,
)

HOSTILE = '"><script>document.title="run"</script></title></svg><img src=x> {{ 7*7 }} <b>&amp;</b>'


@pytest.fixture
def opened(browser, tmp_path):
    """Open a report, and fail on any error, policy violation or request."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda r: r.is_navigation_request() or complaints.append(r.url))

    def open_(audit, width=1280, draw=html.render):
        (tmp_path / "report.html").write_text(draw(audit), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_
    page.close()
    assert complaints == []


def test_the_first_screen_says_what_how_good_and_what_matters(opened):
    page = opened(record())
    for words in ("Audit of cohort.csv", "5,000 patients", "84 times in 100", "Title first"):
        assert page.get_by_text(words).first.bounding_box()["y"] < 750
    assert page.locator(".headline .chart .mark").count() == 2


def test_a_finding_is_told_in_full(opened):
    page = opened(record())
    said = page.locator(".finding").first.inner_text()
    for words in ("Title", "Statement", "Why", "Check", "Fix", "Fact"):
        assert f"{words} first" in said
    assert "412 patients (8.2%)" in said
    assert "Treatment threshold" in said and "Raised by the statistical tests." in said
    assert page.get_by_text("statistical tests alone").first.is_visible()
    assert page.get_by_text("is for you to check").first.is_visible()


def test_a_doubt_about_the_table_is_on_the_first_screen(opened):
    aside = (SetAside("who", "an identifier"),)
    cohort = Cohort("visits.csv", rows=900, set_aside=aside, warnings=("Patients may repeat.",))
    page = opened(replace(record(), cohort=cohort))
    assert page.get_by_text("Patients may repeat.").bounding_box()["y"] < 500
    assert page.locator(".overview a[href='#data']").inner_text() == "1 column set aside"


def test_a_component_without_findings_shows_its_first_note(opened):
    part = component(levels("ward", "a", "b"), notes=("It may be chance.", "A detail."))
    page = opened(replace(record(), components=(part,), findings=()))
    assert page.get_by_text("It may be chance.").is_visible()
    assert not page.get_by_text("A detail.").is_visible()


def test_a_refuted_claim_stays_out_of_the_headline_and_what_the_llm_expects_comes_last(opened):
    page = opened(analysed())
    assert page.locator(".headline h3").all_inner_texts() == ["Title agreed", "Title ordinary"]
    titles = page.locator(".finding h3").all_inner_texts()
    assert titles == ["Title agreed", "Title ordinary", "Title invented"]
    assert page.locator(".component", has_text="ward").locator(".mark").count() == 0


def test_a_component_with_no_answer_is_shown_as_not_examined(opened):
    page = opened(analysed())
    assert "1 of 3" in page.locator(".notice").inner_text()
    page.select_option("#state", "unexamined")
    said = page.locator(".component:visible").inner_text()
    assert "Not examined" in said and "cut off" in said


def test_components_can_be_filtered_and_links_still_reach_them(opened):
    page = opened(record())
    page.fill("#search", "WÁRD")
    assert page.locator(".component:visible h4").all_inner_texts() == ["ward"]
    page.locator(".finding").first.get_by_role("link", name="creatinine").click()
    assert page.locator(".component:target").is_visible()


@pytest.mark.parametrize("width", [1280, 375])
def test_back_returns_to_where_a_link_was_followed(opened, width):
    page = opened(long(), width)
    link = page.locator(".component").get_by_role("link", name="Title ordinary")
    link.scroll_into_view_if_needed()
    before = link.bounding_box()
    link.click()
    expect(page.locator(".finding:target .statement")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()
    assert link.bounding_box() == pytest.approx(before, abs=2)


def test_the_filters_and_the_list_agree_after_back_and_reload(opened):
    page = opened(long())
    page.fill("#search", "ward")
    page.locator(".finding").first.get_by_role("link", name="creatinine").click()
    expect(page.locator(".component:target")).to_be_in_viewport()
    expect(page.locator("#search")).to_have_value("")
    for step in (page.go_back, page.reload, lambda: (page.goto("about:blank"), page.go_back())):
        step()
        expect(page.locator(".component:visible h4")).to_have_text(["ward"])
        expect(page.locator("#search")).to_have_value("ward")


def test_a_search_typed_far_down_shows_its_best_match(opened):
    page = opened(long())
    page.locator(".component").last.scroll_into_view_if_needed()
    page.fill("#search", "age")
    best = page.get_by_role("heading", name="age", exact=True).bounding_box()
    bar = page.locator(".filters").bounding_box()
    assert 0 <= best["y"] - bar["y"] - bar["height"] < 100 and best["x"] < 200


@pytest.mark.parametrize("theme", ["automatic dark", "high contrast"])
def test_a_dark_theme_leaves_charts_dark_on_light(opened, theme):
    page = opened(record())
    page.emulate_media(color_scheme="dark", forced_colors="active" if "contrast" in theme else None)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": "automatic" in theme})
    picture = base64.b64encode(page.locator(".chart .name").first.screenshot()).decode()
    darkest, lightest = page.evaluate(
        """async (source) => {
          const image = Object.assign(new Image(), { src: `data:image/png;base64,${source}` });
          await image.decode();
          const paper = new OffscreenCanvas(image.width, image.height).getContext("2d");
          paper.drawImage(image, 0, 0);
          const { data } = paper.getImageData(0, 0, image.width, image.height);
          const greens = data.filter((_, i) => i % 4 === 1);
          return [Math.min(...greens), Math.max(...greens)];
        }""",
        picture,
    )
    assert lightest - darkest > 150


def test_a_finding_on_two_columns_links_to_both_and_charts_neither(opened):
    plain = record()
    gap = finding(plain.components[0], "gap", kind="leakage", regions=())
    page = opened(replace(plain, findings=(replace(gap, features=("creatinine", "age")),)))
    assert page.locator(".finding .chart, .headline .chart").count() == 0
    assert set(page.locator(".finding .notice a").all_inner_texts()) == {"creatinine", "age"}


def test_a_paradox_without_a_region_gives_no_count():
    trend = finding(creatinine(), "trend", kind="paradox", regions=())
    page = html.render(record(findings=(trend,)))
    assert "412" not in page and "the whole range of values" in page


def test_methods_claim_only_what_was_done():
    some = analysed()
    failed = tuple(replace(c, reading=Reading(False, "Timed out.")) for c in some.components)
    assert "read 2 of the 3 components" in html.render(some)
    assert "read no component" in html.render(replace(some, components=failed))
    assert "None could be tested" in html.render(record(control=Control(tests=0)))


def test_a_model_leads_to_its_charts_whatever_the_filter(opened):
    page = opened(record())
    page.fill("#search", "no such name")
    page.get_by_role("link", name="See its 3 charts").click()
    expect(page.locator(".component").first).to_be_in_viewport()


def test_every_link_leads_somewhere():
    page = html.render(analysed())
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r' id="([^"]+)"', page))


def test_names_and_replies_stay_text(opened):
    page = opened(saying(HOSTILE))
    assert page.title() == f"Audit of {HOSTILE}"
    assert page.locator("script").count() == 1 and page.locator("img, b").count() == 0
    assert page.locator(".finding h3").first.inner_text() == HOSTILE


@pytest.mark.parametrize(
    "name", ["Serum creatinine on the third day, in full " * 4, "W" * 90, "血" * 40]
)
def test_long_names_fit_a_phone(opened, name):
    audit = saying(name)
    wide = [levels(f"{name}{i}", *(f"{name}{j}" for j in range(9))) for i in range(2)]
    more = (component(*wide), component(*wide, levels("y", name, "b"), quantity=CHANCE))
    page = opened(replace(audit, components=audit.components + more), width=375)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    spilled = """[...document.querySelectorAll(".component .chart text")].filter((text) => {
        const [box, svg] = [text, text.ownerSVGElement].map((e) => e.getBoundingClientRect());
        return box.left < svg.left - 8 || box.right > svg.right + 8 || box.bottom > svg.bottom + 2;
    }).map((text) => text.textContent)"""
    assert page.evaluate(spilled) == []
    assert page.locator(".component .chart text").first.bounding_box()["height"] >= 11


def test_printing_opens_every_finding(opened):
    page = opened(analysed())
    page.evaluate("onbeforeprint = () => { printed = all('.finding[open]').length }")
    assert page.pdf().startswith(b"%PDF")
    assert page.evaluate("printed") == 3
    assert page.locator(".finding[open]").count() == 2  # The refuted one is folded again.


def test_the_notebook_view_works_in_its_own_frame(opened):
    page = opened(analysed(), draw=lambda audit: f"<meta charset=utf-8>{html.notebook(audit)}")
    frame = page.frame_locator("iframe")
    frame.locator(".component").get_by_role("link", name="Title ordinary").click()
    frame.locator(".finding[open]", has_text="Title ordinary").wait_for(timeout=5000)
    assert page.locator("h1").count() == 0


def test_a_model_without_rows_or_findings_claims_nothing():
    plain = record()
    bare = replace(plain.models[0], metrics={}, calibration=())
    page = html.render(record(cohort=Cohort("model.json"), models=(bare,), findings=()))
    assert "Not scored" in page and "No patients’ data were given" in page
    assert "does not show that it is sound" in page and "false-discovery" not in page


@pytest.mark.parametrize("path", ["/home/ann/secret/cohort.csv", r"C:\secret\cohort.csv"])
def test_files_are_named_without_their_folders(path):
    page = html.render(record(provenance=Provenance("2027-01-02", {"data": path})))
    assert "data: cohort.csv" in page and "secret" not in page


def test_only_the_report_of_a_batch_links_to_its_index():
    batched = record(provenance=Provenance("2027-01-02", inputs={"batch": "ab"}))
    assert "../index.html" in html.render(batched)
    assert "../index.html" not in html.notebook(batched) + html.render(record())


def test_200_components_make_a_small_page():
    values = creatinine()
    many = tuple(replace(values, id=f"c{i}") for i in range(200))
    assert len(html.render(record(components=many, findings=())).encode()) < 1_500_000
