"""A study behind nginx and TLS, configured by the very block that the manual prints."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.review.simulation import audit, serving
from gam_audit.review import phases, server
from tests.review.doing import DESK, drag

MANUAL = Path(__file__).parents[2] / "docs" / "review.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SELF_SIGNED = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout review.key -out review.crt"

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


@contextmanager
def proxy(folder, public, private):
    folder.mkdir()
    subprocess.run(["openssl", *SELF_SIGNED.split()], cwd=folder, check=True, capture_output=True)
    [block] = re.findall(r"```nginx\n(.+?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    ours = {"443": f"127.0.0.1:{public}", "8765": str(private), "/etc/ssl": str(folder)}
    block = re.sub("|".join(ours), lambda found: ours[found[0]], block)
    scratch = [
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    ]
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log info; events {}"
        f"http {{ access_log access.log; {' '.join(scratch)} {block} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as nginx:
        try:
            # It writes its id once it listens.
            while not (folder / "nginx.pid").exists():
                assert nginx.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.05)
            yield
        finally:
            nginx.terminate()


def test_a_reviewer_goes_through_a_study_over_tls_and_no_log_holds_the_link(
    study, device, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as free:
        public = free.getsockname()[1]
    store = study(audit(1), reviewers="Ana", url=f"https://127.0.0.1:{public}")
    home = server.links(store).split()[1]
    with serving(tmp_path / "study0") as (app, port), proxy(tmp_path / "nginx", public, port):
        page = device(home, DESK | {"ignore_https_errors": True})
        page.get_by_role("link", name="Begin").click()
        page.wait_for_url(f"{home}/writing/1")
        drag(page, 0.2, 0.3)
        page.keyboard.type("A dip")
        page.locator("#next").click()
        page.wait_for_url(home)
        phases.close(store)
        for position in (1, 2):
            page.goto(f"{home}/grading/{position}")
            page.keyboard.type("43")
            expect(page.locator("#saved")).to_have_text("Saved")
        page.goto(home)
        # A plain form and its redirect, which must keep to the public address.
        page.get_by_role("button", name="Lock my ratings").click()
        page.get_by_role("link", name="Begin").click()
        page.wait_for_url(f"{home}/guessing/1")

        app.kill()
        page.keyboard.press("1")
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert store.writings("Ana")[0].notes[0].text == "A dip"
    assert [(r.anomaly, r.explanation) for r in store.ratings("Ana")] == [(4, 3)] * 2
    logs = [file.read_text() for file in (tmp_path / "nginx").glob("*.log")]
    assert logs and not any(home.rpartition("/")[2] in log for log in logs)
