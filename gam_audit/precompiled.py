"""Our templates, kept compiled beside the bytecode of our modules.

Compiling them takes longer than drawing a report does.
"""

import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from gam_audit import __version__


class Precompiled(FileSystemBytecodeCache):
    """In the __pycache__ of the `module` that sets their options, and so trusted as far as it is.

    Jinja compiles afresh a template whose text has changed. Where the folder cannot be used, as in
    a read-only installation, it does so every time.
    """

    def __init__(self, module: str) -> None:
        bytecode = Path(cache_from_source(module))
        pattern = f"{bytecode.stem}.{__version__}.{jinja2.__version__}.%s.jinja"
        super().__init__(str(bytecode.parent), pattern)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)
