import logging

import pytest

from benchmarks.llm.server import Response, Server
from gam_audit.analyst.analyse import check
from gam_audit.analyst.endpoint import resolve
from gam_audit.analyst.settings import LlmSettings
from gam_audit.errors import InputError


def test_nothing_of_openais_reaches_another_host(ask, server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: secret\nAuthorization: Bearer secret")
    ask()
    assert "secret" not in str(server.calls)
    monkeypatch.setenv("GAM_AUDIT_API_KEY", " theirs\n")
    ask(llm="another")
    assert server.calls[-1].headers["authorization"] == "Bearer theirs"


def test_openai_base_url_gets_the_key_and_is_shown(ask, server, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "paired")
    monkeypatch.setattr(logging.getLogger("gam_audit"), "propagate", True)
    with caplog.at_level(logging.INFO, "gam_audit"):
        ask(llm_url=None)
    assert server.calls[0].headers["authorization"] == "Bearer paired"
    assert server.host in caplog.text


def test_without_llm_nothing_is_sent_whatever_the_environment_holds(ask, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "paired")
    assert ask(llm=None, llm_url=None).analysis is None
    assert not server.calls


def test_prompts_follow_neither_a_redirect_nor_a_proxy_off_loopback(ask, server, monkeypatch):
    with Server() as other:
        monkeypatch.setenv("http_proxy", f"http://{other.host}")
        monkeypatch.setenv("no_proxy", "")
        server.script = lambda call: Response(b"", 307, {"location": other.url})
        assert "redirects" in ask().analysis.stopped
        assert not other.calls


def test_an_azure_deployment_gets_its_version_and_key_header(ask, server, monkeypatch):
    monkeypatch.setenv("GAM_AUDIT_API_KEY", "azure")
    path = "/openai/deployments/d/chat/completions?api-version=2024-10-21"
    ask(llm_url=f"http://{server.host}{path}")
    assert (server.calls[0].path, server.calls[0].headers["api-key"]) == (path, "azure")


@pytest.mark.parametrize(
    ("typed", "url", "variable"),
    [
        (None, "https://api.openai.com/v1", "OPENAI_API_KEY"),
        ("https://eu.api.openai.com/v1/", "https://eu.api.openai.com/v1", "OPENAI_API_KEY"),
        ("http://api.openai.com/v1", "http://api.openai.com/v1", "GAM_AUDIT_API_KEY"),
        ("https://api.openai.com.test", "https://api.openai.com.test/v1", "GAM_AUDIT_API_KEY"),
        (" http://localhost:11434 ", "http://localhost:11434/v1", "GAM_AUDIT_API_KEY"),
        (
            "https://x.openai.azure.us.test",
            "https://x.openai.azure.us.test/v1",
            "GAM_AUDIT_API_KEY",
        ),
        *(
            (f"https://x.{host}", f"https://x.{host}/openai/v1", "AZURE_OPENAI_API_KEY")
            for host in ("openai.azure.com", "openai.azure.us", "cognitiveservices.azure.us")
        ),
    ],
)
def test_an_address_is_completed_and_matched_with_its_own_key(typed, url, variable):
    endpoint = resolve(LlmSettings(llm="any", llm_url=typed))
    assert (endpoint.url, endpoint.key_variable) == (url, variable)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"llm": "any"}, "needs a key in OPENAI_API_KEY"),
        ({"llm_url": "http://localhost/v1"}, "--llm"),
        ({"llm": "any", "llm_url": "localhost:8000"}, "must be a URL"),
        ({"llm": "any", "llm_url": "http://localhost:port"}, "must be a URL"),
        ({"llm": "any", "llm_url": "http://me:pw@localhost"}, "no password"),
        ({"llm": "any", "llm_url": "http://localhost/v1?key=pw"}, "no password"),
        ({"llm": "absent.gguf"}, "Cannot read"),
        ({"llm": "any", "llm_url": "http://localhost", "prompts": "absent"}, "templates"),
    ],
)
def test_what_is_sure_to_fail_is_refused_before_the_fit(options, message):
    with pytest.raises(InputError, match=message):
        check(LlmSettings(**options))


def test_a_cache_that_cannot_be_written_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GAM_AUDIT_CACHE", str(tmp_path / "file"))
    with pytest.raises(InputError, match="GAM_AUDIT_CACHE"):
        check(LlmSettings(llm="any", llm_url="http://localhost"))
