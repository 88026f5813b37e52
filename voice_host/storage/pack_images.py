"""A pack's pictures. They are copied under names that give no answer away."""

import re
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from voice_host.errors import UserError, cause
from voice_host.quiz.cards import Card
from voice_host.quiz.importers.entry import clean
from voice_host.storage import folders

MOST_BYTES = 15 * 2**20
_KINDS = {
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"(?s)RIFF....WEBP",
}


def stored(home: Path, name: str) -> Path | None:
    """A name comes from a save or a pack on the shelf, and either could have been edited."""
    path = home / "packs" / "images" / name
    return (
        path
        if re.fullmatch(rf"[0-9a-f]{{32}}\.({'|'.join(_KINDS)})", name) and not path.is_symlink()
        else None
    )


def with_images(cards: list[Card], folder: Path, home: Path, notices: list[str]) -> list[Card]:
    """A question whose picture cannot be used is kept without it."""
    names = {"": ""}
    for given in dict.fromkeys(card.image for card in cards if card.image):
        try:
            data, kind = _read(folder.resolve(), given)
        except (OSError, ValueError, RuntimeError) as error:
            notices.append(f"The image {clean(given)[:80]} is left out ({cause(error)}).")
            names[given] = ""
            continue
        names[given] = f"{sha256(data).hexdigest()[:32]}.{kind}"
        try:
            folders.write_whole(home / "packs" / "images" / names[given], data)
        except OSError as error:
            raise UserError(
                f"The pack's images cannot be stored ({cause(error)}); check the disk."
            ) from error
    return [replace(card, image=names[card.image]) for card in cards]


def _read(folder: Path, given: str) -> tuple[bytes, str]:
    path = (folder / given.replace("\\", "/")).resolve()
    if not path.is_relative_to(folder) or not path.is_file():
        raise ValueError("it is not a file in the pack's folder")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"it is larger than {MOST_BYTES // 2**20} MB")
    data = path.read_bytes()
    for kind, start in _KINDS.items():
        if re.match(start, data):
            return data, kind
    raise ValueError("it is not PNG, JPEG, GIF or WebP")
