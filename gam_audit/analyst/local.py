"""The embedded model: llama.cpp's server in a child process, on loopback.

A process of its own keeps a model that crashes or runs out of memory from taking the fit with it,
and can be stopped in the middle of a reply.

The default, Qwen3.5-4B at 4 bits (Apache 2.0), is small enough for a laptop and free to use in a
hospital. The tests run SmolLM2-135M-Instruct in its place, which proves only the plumbing.
"""

from __future__ import annotations

import logging
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from gam_audit.analyst.settings import LlmSettings
from gam_audit.errors import AuditError, InputError, MissingExtraError

DEFAULT = "local"
REPOSITORY = "ggml-org/Qwen3.5-4B-GGUF"
FILE = "Qwen3.5-4B-Q4_K_M.gguf"
REVISION = "8d43d974efc48399cb58957ad49c8b26bf5a109c"
WINDOW = 8192

log = logging.getLogger(__name__)


def is_embedded(settings: LlmSettings) -> bool:
    """With a server's address, even a name that ends in .gguf is that server's to resolve."""
    name = (settings.llm or "").strip().lower()
    return not settings.llm_url and (name == DEFAULT or name.endswith(".gguf"))


def identity(model: str) -> str:
    """What tells these weights from any others, without reading gigabytes."""
    if model.lower() == DEFAULT:
        return f"{REPOSITORY}/{FILE}@{REVISION}"
    path = Path(model).expanduser()
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise InputError(f"Cannot read the language model {path}: {error.strerror}.") from None
    if magic != b"GGUF":
        raise InputError(f"{path} is not a GGUF model. Was its download cut short?")
    stat = path.stat()
    return f"{path.resolve()} {stat.st_size} {stat.st_mtime_ns}"


def name_of(model: str) -> str:
    """The model's name for a report, which should not show the user's folders."""
    return Path(FILE if model.lower() == DEFAULT else model).stem


def require() -> None:
    if not (find_spec("xllamacpp") and find_spec("huggingface_hub")):
        raise MissingExtraError("An embedded language model", "local")


@contextmanager
def serve(model: str) -> Iterator[tuple[str, str]]:
    """Start the model, fetching the default one if need be; yield its base URL and key."""
    path = _download() if model.lower() == DEFAULT else Path(model).expanduser()
    key = secrets.token_urlsafe()
    with subprocess.Popen(
        [sys.executable, "-m", __name__, str(path), name_of(model)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "LLAMA_API_KEY": key},
        text=True,
    ) as child:
        try:
            address = next((line for line in child.stdout or () if line.startswith("http")), None)
            if address is None:
                raise AuditError(
                    f"llama.cpp could not load {path.name}: "
                    "it is damaged, of an unknown architecture, or too large for this machine."
                )
            yield f"{address.strip()}/v1", key
        finally:
            child.kill()


def _download() -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    kept = try_to_load_from_cache(REPOSITORY, FILE, revision=REVISION)
    if isinstance(kept, str):
        return Path(kept)
    log.info("Downloading %s (3 GB, once) from Hugging Face", FILE)
    try:
        return Path(hf_hub_download(REPOSITORY, FILE, revision=REVISION))
    except Exception as error:  # The hub's errors share no base class with its transports'.
        raise AuditError(
            f"Could not download {FILE} from {REPOSITORY} ({type(error).__name__}). "
            "Fetch it another way and give its path to --llm."
        ) from error


def _run(path: str, name: str) -> None:
    import joblib
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = path
    params.model_alias = {name}
    params.n_ctx = WINDOW
    params.verbosity = 0
    # llama.cpp crawls if it has more threads than cores, as it would in a container.
    cores = int(os.environ.get("OMP_NUM_THREADS") or joblib.cpu_count(only_physical_cores=True))
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = cores
    # Other users of this machine can reach loopback too.
    params.api_keys = [os.environ["LLAMA_API_KEY"]]
    params.ui = params.endpoint_slots = False
    # The default keeps up to 8 GB of old prompts, and ours never come twice.
    params.cache_ram_mib = 0
    # On a CPU, thinking aloud would take minutes per component.
    params.enable_reasoning = 0
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.sampling.seed = 0
    params.sampling.temp = 0.3
    # Small models repeat whole sentences. This penalty spares JSON keys and short quotations.
    params.sampling.dry_multiplier = 0.8
    params.sampling.dry_allowed_length = 6
    server = xllamacpp.Server(params)
    print(server.listening_address, flush=True)
    # The pipe closes when the parent ends, however it ends.
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    _run(*sys.argv[1:])
