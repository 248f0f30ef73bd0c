"""The entry point: one parser, and one place where errors become exit codes."""

import argparse
import atexit
import gc
import io
import logging
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from gam_audit import __version__
from gam_audit.errors import AuditError, Exit

# In the order of the help. Each is named for its command, and `run` holds `demo` too.
_MODULES = "run decide dictionary prompts ask review network batch diff repair"


def parser(command: str = "") -> argparse.ArgumentParser:
    """The parser of every command, or only of the one named, which is quicker to make."""
    root = argparse.ArgumentParser(
        prog="gam-audit",
        description="Find and explain anomalies in interpretable clinical models.",
        epilog="Exit codes: 0 done, 1 findings at or above --fail-on, 2 bad input, "
        "3 finished but a part failed, 4 a fault in gam-audit.",
    )
    root.add_argument("--version", action="version", version=f"gam-audit {__version__}")
    commands = root.add_subparsers(title="commands", required=True, metavar="COMMAND")
    modules = _MODULES.split()
    for name in [command] if command in modules else modules:
        # Imported here, so that a broken installation too ends as a crash and not as a failed gate.
        import_module(f"{__package__}.{name}").register(commands)
    return root


def main(argv: Sequence[str] | None = None) -> int:
    try:
        _set_up_streams()
        _collect_less()
        _multiply_on_one_thread()
        argv = sys.argv[1:] if argv is None else argv
        args = parser(*argv[:1]).parse_args(argv)
        return int(args.command(args))
    except (AuditError, OSError) as error:
        return _end(Exit.BAD_INPUT, f"gam-audit: {error}")
    except KeyboardInterrupt:
        return _end(Exit.INTERRUPTED, "gam-audit: interrupted.")
    # Not just Exception: a panic in a Rust library is none, nor is a library's sys.exit(1).
    except BaseException as error:
        if isinstance(error, SystemExit) and error.code in (Exit.DONE, Exit.BAD_INPUT):
            raise  # From argparse, which has said why.
        return _end(Exit.CRASHED, f"{traceback.format_exc()}gam-audit: failed unexpectedly.")


def _set_up_streams() -> None:
    """Redirected text is UTF-8 everywhere. A terminal shows an escape for a letter it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    progress = logging.getLogger("gam_audit")
    progress.handlers = [logging.StreamHandler()]
    progress.setLevel(logging.INFO)
    progress.propagate = False


def _collect_less() -> None:
    """The libraries make many objects that last: tracing them took a tenth of a short command."""
    gc.set_threshold(30_000)
    atexit.register(gc.freeze)


def _multiply_on_one_thread() -> None:
    """Our matrices are small, so more threads only spin, on cores that the boosting needs."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy reads it when it is imported.


def _end(code: Exit, message: str) -> int:
    with suppress(OSError):  # Whoever was reading may have gone.
        print(message, file=sys.stderr)
    return code
