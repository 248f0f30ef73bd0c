"""Opening a user's file: its text, its format, and why it could not be read."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gam_audit.errors import InputError

_ENCODINGS = ["utf-8", "windows-1252"]

# It would warn of bytes that `decode` goes on to refuse in its own words.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_text(path: Path) -> str:
    """A text file, however its editor saved it."""
    with explained(path):
        return decode(path.read_bytes())


def decode(raw: bytes, encoding: str | None = None) -> str:
    """The text of a file in Unicode or Windows Western, or else in the encoding named."""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(raw, user_encodings=[encoding] if encoding else _ENCODINGS)
    text = decoded.unicode_markup
    if text is None or decoded.contains_replacement_characters or "\0" in text:
        raise InputError("It is not plain text. Check the file's suffix, or pass --encoding.")
    return text


def format_of(path: Path) -> str:
    """The suffix that says what a file holds, whether or not it is gzipped."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def explained(path: Path, damage: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Say why a file cannot be read. `damage` is what its parser raises at broken content."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except InputError as error:
        reason = str(error)
    except OSError as error:
        reason = f"{error.strerror or 'It is damaged, or not what its name says'}."
    except UnicodeError:
        reason = "Its text is in another encoding. Pass --encoding."
    except MemoryError:
        reason = "It does not fit in memory."
    except damage:
        # The libraries' own messages may quote a row.
        reason = "It is damaged, or not what its name says."
    else:
        return
    raise InputError(f"Cannot read {path}. {reason}") from None
