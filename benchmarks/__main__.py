"""Run a benchmark: `python -m benchmarks NAME ...`. With no name, list them.

A benchmark is a script in a subject's folder. Its docstring gives its method and its usage, and
docs/results.md its figures. The scripts in peers/ run other tools, each in its own environment.
"""

import ast
import runpy
import sys
from pathlib import Path


def benchmarks() -> dict[str, str]:
    """Each name, with the first line of its docstring. Nothing is imported to find them."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("*/*.py")):
        source = path.read_text(encoding="utf-8")
        if path.parent.name != "peers" and 'if __name__ == "__main__":' in source:
            name = f"{path.parent.name}.{path.stem}".removesuffix(".__main__")
            found[name] = (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
    return found


if __name__ == "__main__":
    known = benchmarks()
    del sys.argv[0]
    if not sys.argv:
        print("\n".join(f"{name:21}{summary}" for name, summary in known.items()))
    elif sys.argv[0] in known:
        # Worker processes find their functions through `__main__`, so the script must become it.
        runpy.run_module(f"benchmarks.{sys.argv[0]}", run_name="__main__", alter_sys=True)
    else:
        sys.exit(f"No benchmark is called {sys.argv[0]}. `python -m benchmarks` lists them.")
