"""Naming a file that was given where another kind was wanted."""

_BY_FIRST_BYTES = {
    b"RGMH": "an eXtreme Gammon file (.xg or .xgp)",
    b"JavaFIBS": "a JavaFIBS match log",
    b"SQLite format 3": "a database",
    b"PK\x03\x04": "an archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "a rich-text document",
    b"%PDF": "a PDF document",
    b"\x1f\x8b": "an archive",
    b"7z\xbc\xaf": "an archive",
    b"Rar!": "an archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
}


def kind_of(content: bytes) -> str | None:
    """Such as "a PDF document". None for plain text, and for anything else that is not known."""
    if content.startswith(b"{") and b'"BGF"' in content[:200]:
        return "a BGBlitz match"
    return next((kind for start, kind in _BY_FIRST_BYTES.items() if content.startswith(start)), None)
