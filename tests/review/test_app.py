import re
from dataclasses import replace

import pytest

from benchmarks.review.simulation import audit
from gam_audit.components.axis import Region
from gam_audit.components.component import Reading
from gam_audit.components.finding import Account
from gam_audit.review import packet, phases
from gam_audit.review.app import LARGEST_POST, create_app
from gam_audit.review.study import Note
from tests.report import samples
from tests.review.doing import note, rate, write


class Visitor:
    def __init__(self, store, name="Ana"):
        self.store, self.client = store, create_app(store).test_client()
        self.reviewer = next(r for r in store.reviewers() if r.name == name)
        self.home = f"/r/{self.reviewer.token}"

    def post(self, path, headers=None, **fields):
        data = {"csrf": self.reviewer.csrf} | fields
        return self.client.post(self.home + path, data=data, headers=headers)

    def everything(self, folder):
        """Every byte that this reviewer can get now, less their own two secrets."""
        name = self.reviewer.name
        stage = self.store.stage(name)
        paths = [f"/{stage}/{i + 1}" for i in range(len(self.store.done(name, stage)))]
        replies = [self.client.get(self.home + path) for path in ["", *paths]]
        assert {reply.status_code for reply in replies} == {200}
        texts = [f"{reply.headers}{reply.text}" for reply in replies]
        texts += [f.name + f.read_text("utf-8") for f in packet.write(self.store, folder, [name])]
        return [re.sub(f"{self.reviewer.token}|{self.reviewer.csrf}", "", text) for text in texts]


def test_while_writing_the_bytes_served_do_not_depend_on_what_the_audit_found(study, tmp_path):
    found = samples.analysed()
    noted = [replace(c, notes=("A pile at 3.5.",)) for c in found.components]
    silent = replace(samples.record(), findings=())
    assert Visitor(study(replace(found, components=tuple(noted)))).everything(
        tmp_path / "a"
    ) == Visitor(study(silent)).everything(tmp_path / "b")


def test_while_grading_the_bytes_served_do_not_depend_on_who_wrote_what(study, tmp_path):
    def seen(by_machine, by_person, author, **finding):
        record = audit(2)
        found = replace(record.findings[0], regions=by_machine.regions, by_llm=None)
        found = replace(found, **{author: Account(by_machine.text)}, **finding)
        parts = tuple(replace(c, reading=Reading(True, author)) for c in record.components)
        store = study(replace(record, findings=(found,), components=parts))
        write(store, "Ben", {"c0": [by_person]})
        phases.close(store, force=True)
        grading = Visitor(store).everything(tmp_path / author)
        phases.close(store, force=True)
        return grading + Visitor(store).everything(tmp_path / author)

    first, second = note("Dialysis starts here", low=60, high=80), note("A unit error")
    one_way = seen(first, second, "by_llm", status="refuted", title="Title", facts=("Fact",))
    assert one_way == seen(second, first, "by_tests", status="supported", severity="high")
    assert "Dialysis starts here." in "".join(one_way)


def test_each_reviewer_has_their_own_order_and_the_seed_fixes_it(study):
    def order(store, name):
        return [rating.item for rating in store.ratings(name)]

    first, again, other = (study(audit(9), quick=True, seed=seed) for seed in (1, 1, 2))
    assert order(first, "Ana") == order(again, "Ana")
    assert order(first, "Ben") != order(first, "Ana") != order(other, "Ana")
    assert first.reviewers()[0].token != again.reviewers()[0].token


def test_a_plain_form_saves_and_moves_on_and_is_there_on_return(study):
    ana = Visitor(store := study())
    fields = {"text-0": "Odd\r\nhere", "missing-0-0": "on", "text-3": "Also"}
    fields |= {"low-0-0": "7.5", "high-0-0": "9"}
    assert ana.post("/writing/1", **fields).location == f"{ana.home}/writing/2"
    [saved] = store.writings("Ana", 1)
    feature = store.design.charts[saved.chart].axes[0].feature
    assert saved.notes == (
        Note("Odd\nhere", (Region(feature, 7.5, 9, missing=True),)),
        Note("Also"),
    )
    assert 'value="7.5"' in ana.client.get(f"{ana.home}/writing/1").text
    assert f'href="{ana.home}/writing/2">Continue' in ana.client.get(ana.home).text


def test_typing_normal_in_place_of_an_anomaly_gives_nothing_to_grade(study):
    store = study()
    write(store, "Ana", {"c0": [Note("Normal.")], "c1": [Note("n/a")], "c2": [Note("Too flat")]})
    phases.close(store, force=True)
    assert [c.item.note.text for c in store.authorships() if c.author == "person"] == ["Too flat."]


def test_a_link_reaches_only_its_own_reviewers_answers(study):
    store = study()
    ana, ben = Visitor(store), Visitor(store, "Ben")
    ana.post("/writing/1", reviewer="Ben", **{"text-0": "Only Ana's"})
    assert not any(store.done("Ben", "writing"))
    assert all("Only Ana" not in ben.client.get(f"{ben.home}/writing/{i}").text for i in (1, 2, 3))
    assert ana.post("/writing/1", csrf=ben.reviewer.csrf).status_code == 403


@pytest.mark.parametrize(
    "path", ["/study.db", "/static/study.db", "/r/guess", "/r/None", "{}/report", "{}/writing/0"]
)
def test_there_is_nothing_else_to_fetch(study, path):
    ana = Visitor(study())
    assert ana.client.get(path.format(ana.home)).status_code == 404


def test_grading_cannot_be_seen_or_answered_while_writing(study):
    ana = Visitor(study())
    assert ana.client.get(f"{ana.home}/grading/1").location == ana.home
    assert ana.post("/grading/1", anomaly="4").status_code == 404


def test_a_revoked_link_stops_at_once_and_a_renewed_one_keeps_the_answers(study):
    old = Visitor(store := study(quick=True))
    old.post("/grading/1", anomaly="3", explanation="0")
    store.revoke("ana")
    assert old.client.get(old.home).status_code == old.post("/grading/1").status_code == 404
    store.revoke("Ana", renew=True)
    new = Visitor(store)
    assert "1 of 3 statements done" in new.client.get(new.home).text


@pytest.mark.parametrize(
    ("status", "fields"),
    [
        (403, {"csrf": ""}),
        (403, {"csrf": "é"}),
        (403, {"headers": {"Sec-Fetch-Site": "cross-site"}}),
        (403, {"headers": {"Origin": "https://elsewhere.example"}}),
        (413, {"text-1": "x" * LARGEST_POST}),
        (400, {"text-1": "x" * 401}),
        (400, {"low-0-0": "nan", "high-0-0": "9"}),
        (400, {"low-0-0": "5", "high-0-0": "1e999"}),
        (400, {"low-0-0": "1.500", "high-0-0": "3.000"}),
        (400, {"low-0-0": "5"}),
        (400, {"high-0-0": "5"}),
        (400, {"low-0-0": "700", "high-0-0": "800"}),
        (400, {"low-0-0": "-9", "high-0-0": "-5"}),
        (400, {"low-0-0": "1,200", "high-0-0": "2.5"}),
        (400, {"low-0-0": "<5", "high-0-0": "9"}),
        (400, {"level-0-0": "3"}),
        (409, {"revision": "9" * 30}),
    ],
)
def test_a_bad_post_is_refused_and_saves_nothing(study, status, fields):
    ana = Visitor(store := study())
    assert ana.post("/writing/1", **{"text-0": "Odd"} | fields).status_code == status
    assert not any(store.done("Ana", "writing"))


def test_one_answer_leaves_the_other_alone_and_locking_ends_both(study):
    ana = Visitor(store := study(quick=True))
    assert ana.post("/grading/1", anomaly="5").status_code == 400
    ana.post("/grading/1", anomaly="2")
    assert ana.post("/grading/1", {"Accept": "application/json"}, explanation="0").json["done"]
    assert ana.post("/lock").status_code == 409
    rate(store, "Ana")
    ana.post("/lock")
    assert ana.post("/grading/1", anomaly="1").status_code == 409
    assert "Your part is over" in ana.client.get(ana.home).text


def test_names_and_sentences_stay_text_on_every_page(study, tmp_path):
    text = '</textarea><img src=x onerror="a">{{ 7 * 7 }}'
    store = study(samples.saying(text), reviewers=[text])
    write(store, text, {"c0": [Note(text)]})
    pages = Visitor(store, text).everything(tmp_path)[:-1]
    phases.close(store)
    pages += Visitor(store, text).everything(tmp_path)[:-1]
    assert all("<img" not in page and "{{ 7 * 7 }}" in page for page in pages)
