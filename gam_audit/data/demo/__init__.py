"""The demo: SUPPORT2's baseline measurements and death in hospital.

Knaus WA et al., Ann Intern Med 1995;122:191. Data from hbiostat.org/data, courtesy of the
Vanderbilt University Department of Biostatistics.
"""

from pathlib import Path

DATA = Path(__file__).with_name("support2.csv")
DICTIONARY = Path(__file__).with_name("dictionary.csv")
OPTIONS: dict[str, object] = {
    "data": DATA,
    "dictionary": DICTIONARY,
    "target": "hospdead",
    "about": (
        "Seriously ill adults in five US teaching hospitals, 1989 to 1994 (the SUPPORT study). "
        "Physiology was recorded on the third study day; the outcome is death in hospital. "
        "Source: Knaus et al., Ann Intern Med 1995;122:191. Data from hbiostat.org/data, "
        "courtesy of the Vanderbilt University Department of Biostatistics."
    ),
}


def copy_to(folder: Path) -> list[Path]:
    """Copy the table and its dictionary, never over a file of the user's."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = {folder / file.name: file for file in (DATA, DICTIONARY)}
    for path, file in copies.items():
        with path.open("xb") as copy:
            copy.write(file.read_bytes())
    return list(copies)
