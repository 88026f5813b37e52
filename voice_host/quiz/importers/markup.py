"""Markdown's emphasis and a chat's code fence, which are no part of a quiz."""

import re

# Narrower than Markdown itself, for which 2*3*4 has emphasis and ___ is a rule.
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_])(.{0,1000}?[^\s_])\1(?![\w*])")
_FENCE = re.compile(r"^(?:```|~~~)([\w-]*)[ \t]*\n(.*?)^(?:```|~~~)", re.MULTILINE | re.DOTALL)
_DATA = ("json", "jsonl", "yaml", "yml", "csv", "tsv", "gift", "text", "txt", "markdown", "md")


def without_markdown(line: str) -> str:
    for _ in range(2):  # A title in italics, inside a question in bold.
        line = _EMPHASIS.sub(r"\2", line)
    return line


def unfenced(text: str) -> str:
    """A chat wraps its file in a fence and a few words. A fence inside a question stays."""
    blocks = list(_FENCE.finditer(text)) if 0 < text.count("```") + text.count("~~~") < 100 else []
    inside = sum(len(block[2]) for block in blocks)
    if not blocks or (inside * 2 < len(text) and (len(blocks) > 1 or blocks[0][1].lower() not in _DATA)):
        return text
    # Blank lines stand in for what goes, so that every line keeps its number.
    kept, at = "", 0
    for block in blocks:
        kept += "\n" * text.count("\n", at, block.start(2)) + block[2]
        at = block.end(2)
    return kept + "\n" * text.count("\n", at)
