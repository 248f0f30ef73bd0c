"""The errors that reach users as one line."""


class AuditError(Exception):
    """A failure whose message says what went wrong and what to do about it."""


class InputError(AuditError, ValueError):
    """A file, option or argument cannot be used."""


class MissingExtraError(AuditError, ImportError):
    """A feature needs packages that the base install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f'{feature} needs the "{extra}" extra. '
            f'In your gam-audit checkout, run: pip install ".[{extra}]"'
        )
