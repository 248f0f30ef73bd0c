"""The pages that reviewers use.

The secret in a link is the only credential, and every task is found by its place in that
reviewer's own list, so no address or field can name anyone else's work.
"""

from __future__ import annotations

import logging
from functools import lru_cache
from hmac import compare_digest
from urllib.parse import urlsplit

from flask import Flask, jsonify, redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug import Response
from werkzeug.exceptions import BadRequest, Forbidden, HTTPException, NotFound

from gam_audit.report.pages import environment
from gam_audit.review import forms, phases, views
from gam_audit.review.database import StorageError
from gam_audit.review.packet import ANSWERS
from gam_audit.review.store import RefusedError, Store
from gam_audit.review.study import MOST_NOTES, Item, Note, Reviewer, Stage

LARGEST_POST = 128 * 1024

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def create_app(store: Store) -> Flask:
    pages = _Pages(store)
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_POST
    task = "/r/<token>/<any(writing, grading, guessing):stage>/<int:position>"
    app.add_url_rule("/", view_func=_entrance)
    app.add_url_rule("/r/<token>", view_func=pages.home)
    app.add_url_rule("/r/<token>/lock", view_func=pages.lock, methods=["POST"])
    app.add_url_rule(task, view_func=pages.task)
    app.add_url_rule(task, view_func=pages.save, methods=["POST"])
    for error in (HTTPException, RefusedError, StorageError):
        app.register_error_handler(error, _refusal)
    app.after_request(_secured)
    return app


class _Pages:
    def __init__(self, store: Store) -> None:
        self.store, self.design = store, store.design
        self._figure = lru_cache(maxsize=2048)(self._draw)

    def home(self, token: str) -> str:
        reviewer = self._holder(token)
        stage = self.store.stage(reviewer.name)
        return self._render(
            "home.html",
            reviewer,
            stage=stage,
            done=self.store.done(reviewer.name, stage) if stage else [],
            stages=phases.stages(self.store),
            phase=self.store.phase,
        )

    def task(self, token: str, stage: Stage, position: int) -> ResponseReturnValue:
        reviewer = self._holder(token)
        if self.store.stage(reviewer.name) != stage:
            return redirect(f"/r/{token}", 303)
        context: dict[str, object] = {
            "stage": stage,
            "position": position,
            "done": self._done(reviewer, stage, position),
        }
        if stage == "writing":
            [writing] = self.store.writings(reviewer.name, position)
            chart = self.design.charts[writing.chart]
            context |= {
                "writing": writing,
                "notes": (*writing.notes, *[Note("")] * MOST_NOTES)[:MOST_NOTES],
                "markers": views.controls(chart),
                "svg": self._figure(chart.id, None),
            }
            return self._render("write.html", reviewer, shown=chart, **context)
        [rating] = self.store.ratings(reviewer.name, position)
        item = self.store.item(rating.item)
        context |= {"rating": rating, "item": item, "svg": self._figure(item.chart, item)}
        return self._render("rate.html", reviewer, shown=self.design.charts[item.chart], **context)

    def save(self, token: str, stage: Stage, position: int) -> ResponseReturnValue:
        reviewer, form = self._poster(token), request.form
        last = len(self._done(reviewer, stage, position))
        if stage == "writing":
            [saved] = self.store.writings(reviewer.name, position)
            chart, limit = self.design.charts[saved.chart], self.design.settings.max_length
            writing, problems = forms.writing(form, saved, chart, limit)
            fields = {"revision": self.store.write(writing)}
            if problems:
                raise BadRequest(problems[0])
        else:
            self.store.rate(forms.rating(form, *self.store.ratings(reviewer.name, position)))
            [rating] = self.store.ratings(reviewer.name, position)
            fields = {name: getattr(rating, name) for name in ANSWERS[stage]}
        if _wants_json():
            return jsonify(done=self.store.done(reviewer.name, stage)[position - 1], fields=fields)
        return redirect(
            f"/r/{token}" + (f"/{stage}/{position + 1}" if position < last else ""), 303
        )

    def lock(self, token: str) -> ResponseReturnValue:
        reviewer = self._poster(token)
        if not reviewer.locked:
            self.store.lock(reviewer.name)
        return redirect(f"/r/{token}", 303)

    def _holder(self, token: str) -> Reviewer:
        if reviewer := self.store.holder(token):
            return reviewer
        raise NotFound("This link does not work. Check that it is whole, or ask for a new one.")

    def _poster(self, token: str) -> Reviewer:
        reviewer = self._holder(token)
        if _from_elsewhere() or not compare_digest(
            request.form.get("csrf", "").encode(), reviewer.csrf.encode()
        ):
            raise Forbidden("This answer did not come from your review page. Open your link again.")
        return reviewer

    def _done(self, reviewer: Reviewer, stage: Stage, position: int) -> list[bool]:
        done = self.store.done(reviewer.name, stage)
        if not 1 <= position <= len(done):
            raise NotFound("There is no such page in your list. Open your link again.")
        return done

    def _draw(self, chart: str, item: Item | None) -> Markup:
        regions = item.note.regions if item else ()
        return views.figure(self.design.charts[chart], regions, interactive=item is None)

    def _render(self, template: str, reviewer: Reviewer, **context: object) -> str:
        home = f"/r/{reviewer.token}"
        return views.render(template, self.design, reviewer=reviewer, home=home, **context)


def _from_elsewhere() -> bool:
    """Browsers that send neither header, or hide the origin, are left to the form's own secret."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site != "same-origin"
    return request.origin not in (None, "null") and urlsplit(request.origin).netloc != request.host


def _wants_json() -> bool:
    return request.headers.get("Accept") == "application/json"


def _entrance() -> str:
    return _message("To take part, open the personal link that you were sent.")


def _refusal(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        words, status = error.description or error.name, error.code or 500
    elif isinstance(error, RefusedError):
        words, status = str(error), 409
    else:
        logging.getLogger(__name__).error("%s", error)
        words, status = "The server cannot reach its answers. Please tell the coordinator.", 503
    return jsonify(error=words) if _wants_json() else _message(words), status


def _message(words: str) -> str:
    return environment("gam_audit.review").get_template("message.html").render(words=words)


def _secured(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
