"""Which language model reads the components, if any."""

from pathlib import Path

from gam_audit.options import Options


class LlmSettings(Options):
    """The language model."""

    llm: str | None = None
    """A model name, "local" or a .gguf file. Without it nothing leaves this machine."""
    llm_url: str | None = None
    """The base URL of an OpenAI-compatible server."""
    prompts: Path | None = None
    """A folder of templates that replace the built-in prompts."""
