"""Text as editors and spreadsheets save it. Our own JSON and TOML files are UTF-8, and never come here."""

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
LIKELY = (*UNICODE, "cp1252", "cp1250", "iso8859-1")  # Only the last has room for any stray byte.
# Offered only so that Cyrillic, Greek, Hebrew and Arabic are not taken for accented Latin letters.
REFUSED = ("cp1251", "cp1253", "cp1255", "cp1256")


def decode(data: bytes) -> str:
    import chardet  # Slow to load. Unlike charset-normalizer, it tells French from Czech.

    pages = LIKELY + REFUSED
    found = chardet.detect(data, include_encodings=pages, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"  # It names none for text with control characters.
    if encoding not in LIKELY:
        raise ValueError("it is not Unicode, nor in a Western or Central European code page")
    return data.decode(encoding)
