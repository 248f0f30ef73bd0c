"""Serving a study, and the links that lead to it."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable

from gam_audit.errors import InputError
from gam_audit.review.settings import HOST, PORT
from gam_audit.review.store import Store
from gam_audit.review.terminal import aligned


def links(store: Store) -> str:
    """A line for each reviewer. It has the public address, or else the one last served at."""
    base = (store.design.settings.url or store.address or f"http://{HOST}:{PORT}").rstrip("/")
    return aligned(
        [[r.name, f"{base}/r/{r.token}" if r.token else "(revoked)"] for r in store.reviewers()]
    )


def serve(store: Store, host: str, port: int, ready: Callable[[str], None]) -> None:
    """Answer requests until interrupted. `ready` is given the address once it can be reached."""
    import waitress

    from gam_audit.review.app import LARGEST_POST, create_app

    # A short queue is normal whenever two reviewers click at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = waitress.create_server(
            create_app(store),
            host=host,
            port=port,
            ident="gam-audit",
            max_request_body_size=LARGEST_POST,
            # Each browser keeps several connections open.
            connection_limit=800,
            asyncore_use_poll=True,
            # Requests take turns at the store anyway, and slow clients are buffered.
            threads=1,
        )
    except (OSError, OverflowError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "that is not an address of this machine"
        raise InputError(
            f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
        ) from None
    if host not in (HOST, "localhost", "::1"):
        logging.getLogger(__name__).warning(
            "Other machines can reach this server, and links and answers travel unencrypted. "
            "Put a TLS proxy in front of it."
        )
    name = f"[{host}]" if ":" in host else host
    # A name with several addresses gets several sockets, and then there is no one effective port.
    address = f"http://{name}:{getattr(server, 'effective_port', port)}"
    store.listen_at(address)
    ready(address)
    # The loop of waitress spins while a worker is sending, and would keep that worker waiting 5 ms.
    sys.setswitchinterval(0.0002)
    server.run()
