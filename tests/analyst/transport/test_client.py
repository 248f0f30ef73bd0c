import json
import os
import signal
import socket
import socketserver
import stat
import threading
import time
from contextlib import contextmanager, suppress
from itertools import pairwise

import pytest

from benchmarks.llm.server import MODEL, Response, Server, completion, nothing_surprising
from gam_audit.analyst import cache
from gam_audit.analyst.client import FAILURES_IN_A_ROW, Client
from gam_audit.analyst.preview import preview
from gam_audit.analyst.prompts import Prompts
from gam_audit.analyst.settings import LlmSettings

VALID = {"description": "Risk rises.", "findings": []}


def error(status, message="No.", headers=None, **fields):
    return Response({"error": {"message": message, **fields}}, status, headers or {})


def for_lab01(*responses, forever=False):
    """A script that gives these responses about one feature, and otherwise answers well."""
    left = list(responses)

    def script(call):
        if "lab01" in call.text and left:
            return left[0] if forever else left.pop(0)
        return nothing_surprising(call)

    return script


def about_lab01(server):
    return [call for call in server.calls if "lab01" in call.text]


def test_each_component_is_asked_once_and_then_the_summary(ask, server):
    record = ask()
    assert [call.summary for call in server.calls] == [False, False, False, True]
    assert all(c.reading.examined for c in record.components)
    analysis = record.analysis
    assert (analysis.llm, analysis.host, analysis.stopped) == (MODEL, server.host, None)
    assert analysis.summary == "A scripted summary."
    assert (analysis.calls, analysis.prompt_tokens, analysis.completion_tokens) == (4, 4000, 200)


def test_a_compatible_server_gets_only_fields_that_all_servers_know(ask, server):
    ask()
    call = server.calls[0]
    assert call.path == "/v1/chat/completions"
    assert call.body.keys() == {"model", "messages", "response_format", "max_tokens"}


def test_a_rerun_pays_for_nothing(ask, server):
    first, second = ask(), ask()
    assert len(server.calls) == 4
    assert (second.analysis.calls, second.analysis.cached, second.analysis.llm) == (0, 4, MODEL)
    assert [c.reading for c in second.components] == [c.reading for c in first.components]
    assert stat.S_IMODE(cache.folder().stat().st_mode) == 0o700


def test_another_model_server_prompt_or_cohort_is_asked_afresh(ask, audit_of, tmp_path):
    ask()
    (tmp_path / "system.j2").write_text("Be brief.")
    with Server() as other:
        assert ask(llm_url=other.url).analysis.calls == 4
    assert ask(llm="another").analysis.calls == 4
    assert ask(prompts=tmp_path).analysis.calls == 3
    assert ask(audit_of(about="Children.")).analysis.calls == 4


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"model": "m", "reply": {}}', b"\xff\x00"])
def test_a_damaged_cache_entry_is_asked_again(ask, damage):
    ask()
    next(cache.folder().iterdir()).write_bytes(damage)
    assert (ask().analysis.calls, ask().analysis.calls) == (1, 0)


def test_the_same_request_made_twice_at_once_is_paid_for_once(server, audit_of):
    record, server.latency = audit_of(1), 0.05
    request = Prompts().component(record, record.components[0])
    with Client(LlmSettings(llm="any", llm_url=server.url)) as client:
        answers = [future.result() for future in [client.ask(request) for _ in range(4)]]
    assert len(server.calls) == 1
    assert sum(answer.cached for answer in answers) == 3


def test_calls_fill_the_allowed_concurrency_and_never_pass_it(ask, server, audit_of):
    together = threading.Barrier(4, timeout=20)

    def script(call):
        if not call.summary:
            together.wait()
        return nothing_surprising(call)

    server.script = script
    assert not ask(audit_of(12), llm_concurrency=4).unexamined
    assert server.peak == 4


def test_a_rate_limit_spaces_the_calls(ask, server, audit_of):
    ask(audit_of(9), llm_rate=1200)
    # Ten calls leave 0.05 s apart; the first may be slow to arrive.
    assert server.span > 0.2


def test_a_budget_stops_the_calls_and_a_rerun_goes_on(ask, audit_of):
    record = ask(audit_of(10), llm_budget=12_000)
    assert 3000 < record.analysis.prompt_tokens + record.analysis.completion_tokens <= 12_000
    assert "budget of 12,000" in record.analysis.stopped
    assert ask(audit_of(10)).analysis.calls == len(record.unexamined) + 1


def test_a_budget_holds_when_the_server_counts_no_tokens(ask, server, audit_of):
    server.script = lambda call: Response({**completion(VALID), "usage": None})
    assert "budget" in ask(audit_of(10), llm_budget=20_000).analysis.stopped
    assert len(server.calls) == 2


def test_a_budget_holds_when_concurrent_replies_all_run_to_their_limit(ask, server, audit_of):
    usage = {"prompt_tokens": 1500, "completion_tokens": 4000}
    server.latency = 0.05
    server.script = lambda call: Response({**completion(VALID), "usage": usage})
    spent = ask(audit_of(10), llm_budget=30_000).analysis
    assert 20_000 < spent.prompt_tokens + spent.completion_tokens <= 30_000


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{json.dumps(VALID)}\n```",
        f"Here {{it}} is: {json.dumps(VALID)} Anything else?",
        f'<think>{{"description": "A draft.", "findings": []}}</think>{json.dumps(VALID)}',
        [{"type": "thinking", "thinking": []}, {"type": "text", "text": json.dumps(VALID)}],
        {**VALID, "confidence": 0.9},
    ],
)
def test_a_reply_is_found_among_fences_prose_and_reasoning(ask, server, content):
    server.script = for_lab01(Response(completion(content, reasoning_content="{}")))
    assert ask().components[1].reading.text == "Risk rises."
    assert len(about_lab01(server)) == 1


FAULTS = {
    "refusal": (Response(completion(None, refusal="I cannot help.")), "refused"),
    "cut off": (Response(completion('{"description": "Ri', "length")), "cut off"),
    "filtered": (Response(completion(None, "content_filter")), "content filter"),
    "prose": (Response(completion("All is well.")), "no JSON"),
    "empty": (Response(completion("")), "no JSON"),
    "only reasoning": (Response(completion(f"<think>{json.dumps(VALID)}")), "no JSON"),
    "no findings field": (Response(completion({"description": "Fine."})), "findings"),
    "bad finding": (Response(completion({**VALID, "findings": [{"kind": "odd"}]})), "findings.0"),
    "half a character": (Response(completion({**VALID, "description": "\ud83d"})), "form"),
    "no choices": (Response({"choices": []}), "other than a chat completion"),
    "a web page": (Response(b"<html>Sign in</html>"), "other than a chat completion"),
    "dropped": (Response(status=None), "broke off"),
    "server error": (error(500, "Oops."), "500: Oops"),
    "bad gateway": (Response(b"<h1>Bad\ngateway</h1>", 502), "502"),
    "rate limit": (error(429, "Slow down."), "429: Slow down"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_passes_is_retried(ask, server, fault):
    server.script = for_lab01(FAULTS[fault][0])
    assert not ask().unexamined
    assert len(about_lab01(server)) == 2


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_stays_is_not_examined_and_not_cached(ask, server, fault):
    response, reason = FAULTS[fault]
    server.script = for_lab01(response, forever=True)
    record = ask()
    assert [c.title for c in record.unexamined] == ["lab01"]
    assert reason in record.unexamined[0].reading.text
    assert record.analysis.summary
    assert record.to_json()
    server.script = nothing_surprising
    assert ask().analysis.calls == 1


def test_a_second_try_has_more_room_or_is_told_what_was_wrong(ask, server):
    server.script = for_lab01(FAULTS["cut off"][0])
    assert ask().analysis.prompt_tokens == 5000
    server.script = for_lab01(FAULTS["no findings field"][0])
    ask(llm="another")
    calls = about_lab01(server)
    assert [call.body["max_tokens"] for call in calls] == [4000, 16000, 4000, 4000]
    assert "findings: Field required" in calls[-1].text


def test_a_prompt_cut_to_the_servers_window_is_not_examined(ask, server):
    server.script = for_lab01(Response(completion(VALID, tokens=256)), forever=True)
    assert "context window" in ask().unexamined[0].reading.text


def test_a_prompt_that_a_filter_rejects_is_not_sent_again(ask, server):
    server.script = for_lab01(error(400, code="content_filter"), forever=True)
    assert "content filter" in ask().unexamined[0].reading.text
    assert len(about_lab01(server)) == 1


def test_a_server_that_hangs_times_out(ask, server, audit_of):
    server.latency = 1
    assert "in time" in ask(audit_of(1), llm_timeout=0.02).unexamined[0].reading.text


@contextmanager
def serving(*replies):
    """A server that sends each caller the next reply's pieces, 0.02 s apart, and notes when."""
    calls = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(1 << 16)
            calls.append(call := [time.monotonic(), None])
            with suppress(ConnectionError):
                for piece in replies[min(len(calls), len(replies)) - 1]:
                    self.request.sendall(piece)
                    time.sleep(0.02)
                call[1] = "whole"

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{running.server_address[1]}", calls
        finally:
            running.shutdown()


@pytest.mark.parametrize("start", [b"x-wait: ", b"content-length: 9999\r\n\r\n"])
def test_the_timeout_hangs_up_on_a_server_that_trickles_its_headers_or_body(ask, audit_of, start):
    with serving([b"HTTP/1.1 200 OK\r\n" + start, *[b" "] * 500]) as (url, calls):
        record = ask(audit_of(1), llm_url=url, llm_timeout=0.25)
    assert "in time" in record.unexamined[0].reading.text
    assert {sent for _, sent in calls} == {None}


def busy(until):
    """From a server whose clock is decades behind ours."""
    head = "HTTP/1.1 429 Busy\r\ndate: Sun, 06 Nov 1994 08:49:37 GMT\r\nconnection: close\r\n"
    return [f"{head}retry-after: {until}\r\ncontent-length: 0\r\n\r\n".encode()]


@pytest.mark.parametrize(
    "hour_later",
    ["Sun, 06 Nov 1994 09:49:37 GMT", "Sunday, 06-Nov-94 09:49:37 GMT", "Sun Nov  6 09:49:37 1994"],
)
def test_retry_after_may_be_a_date_in_any_of_its_three_forms(ask, audit_of, hour_later):
    with serving(busy(hour_later)) as (url, _):
        assert "3600 s" in ask(audit_of(1), llm_url=url).analysis.stopped


def test_a_date_is_waited_for_and_one_that_is_unreadable_or_past_is_not(ask, audit_of):
    dates = ["Sun, 06 Nov 1994 08:49:38 GMT", "soon", "Sun, 06 Nov 1994 08:00:00 GMT"]
    with serving(*map(busy, dates)) as (url, calls):
        assert "429" in ask(audit_of(1), llm_url=url).unexamined[0].reading.text
    assert (len(calls), calls[1][0] - calls[0][0] >= 1) == (8, True)


def test_retry_after_is_honoured(ask, server):
    server.script = for_lab01(error(429, headers={"retry-after": "0.2"}))
    ask()
    [(first, second)] = pairwise(about_lab01(server))
    assert second.started - first.ended >= 0.2


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (error(401, "Incorrect key sk-secret."), "rejected the key in GAM_AUDIT_API_KEY"),
        (error(403, "The key sk-secret may not."), "403"),
        (error(429, type="insufficient_quota"), "quota"),
        (error(429, code="insufficient_quota"), "quota"),
        (error(404, "No such\nmodel."), "does not serve any: No such model"),
        (error(429, headers={"retry-after": "3600"}), "3600 s"),
    ],
)
def test_a_fatal_fault_stops_the_calls_at_once(ask, server, monkeypatch, response, reason):
    monkeypatch.setenv("GAM_AUDIT_API_KEY", "sk-secret")
    server.script = lambda call: response
    record = ask(llm_concurrency=1)
    assert len(server.calls) == 1
    assert reason in record.analysis.stopped
    assert len(record.unexamined) == 3
    assert b"sk-secret" not in record.to_json()


def test_an_unreachable_server_stops_the_calls(ask):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        record = ask(llm_url=f"http://{host}")
    assert record.analysis.stopped.startswith(f"Cannot reach {host}")
    assert len(record.unexamined) == 3


def test_a_server_that_fails_every_call_is_given_up_on(ask, server, audit_of):
    server.script = lambda call: error(400, "Not today.")
    assert "Not today" in ask(audit_of(30), llm_concurrency=1).analysis.stopped
    assert len(server.calls) == FAILURES_IN_A_ROW


def test_cached_replies_still_count_after_a_stop(ask, server, audit_of):
    server.script = for_lab01(error(400), forever=True)
    ask()
    server.script = lambda call: error(401)
    assert [c.title for c in ask(llm_concurrency=1).unexamined] == ["lab01"]


def test_a_failure_never_replaces_an_answer(ask, server):
    answered = ask()
    server.script = lambda call: error(401)
    assert not ask(answered, llm="another").unexamined


def test_a_missing_summary_is_said(ask, server):
    server.script = lambda call: Response(completion(VALID))
    record = ask()
    assert not record.unexamined
    assert record.analysis.stopped.startswith("No summary")


@pytest.mark.parametrize(
    ("rejects", "message"),
    [
        (lambda b: "max_tokens" in b, "Use 'max_completion_tokens' instead of 'max_tokens'."),
        (lambda b: "max_tokens" in b, "max_tokens is too large for this model."),
        (lambda b: "json_schema" in b.get("response_format", {}), "json_schema is unsupported."),
        (lambda b: "response_format" in b, "Unknown field: response_format."),
        (lambda b: len(b["messages"]) > 1, "System role not supported."),
    ],
)
def test_a_field_that_the_server_rejects_is_given_up_for_good(ask, server, rejects, message):
    server.script = lambda c: error(400, message) if rejects(c.body) else nothing_surprising(c)
    assert not ask(llm_concurrency=1).unexamined
    assert [rejects(call.body) for call in server.calls[-4:]] == [False] * 4


def test_ctrl_c_keeps_the_replies_under_way_and_a_rerun_asks_for_the_rest(ask, server, audit_of):
    def script(call):
        if "lab02" in call.text:
            os.kill(os.getpid(), signal.SIGINT)
            threading.Event().wait(0.3)
        return nothing_surprising(call)

    server.script = script
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    with pytest.raises(KeyboardInterrupt):
        ask(audit_of(6), llm_concurrency=1)
    assert len(server.calls) < 6
    server.script = nothing_surprising
    assert not ask(audit_of(6)).unexamined
    assert len(server.calls) == 7


def test_a_dry_run_shows_every_word_and_the_host_and_sends_nothing(ask, server, audit_of):
    settings = LlmSettings(llm="any", llm_url=server.url)
    shown = preview(audit_of(), settings)
    assert not server.calls
    assert server.host in shown.splitlines()[-1]
    ask()
    assert all(m["content"] in shown for call in server.calls for m in call.body["messages"])
    assert "0 prompts" in preview(audit_of(), settings)
