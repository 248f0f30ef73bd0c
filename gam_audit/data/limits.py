"""The sizes of table that an audit accepts."""

from gam_audit.errors import InputError

MAX_BYTES = 1_500_000_000
MAX_WORKBOOK_BYTES = 100_000_000
MAX_ROWS = 5_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 20_000
MAX_FEATURES = 500
MAX_LEVELS = 1_000
MAX_CLASSES = 20

MIN_ROWS = 50
MIN_PATIENTS = 10
# With one patient in five held out, fewer would leave a single case to score the model on.
MIN_PER_CLASS = 10


def check_size(size: int, most: int) -> None:
    if size > most:
        raise InputError(f"It holds over {most // 10**6:,} MB, the limit for its format.")


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that would not fit in a few gigabytes."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"The table has {rows:,} rows and {columns:,} columns; the limits are {MAX_ROWS:,} "
            f"rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. "
            "Save a sample of the patients, or fewer columns."
        )
