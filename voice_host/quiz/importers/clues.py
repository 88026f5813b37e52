"""Which of two columns is asked. Jeopardy! calls its clue the answer, and the reply the question."""

import re
from collections.abc import Sequence

from voice_host.quiz.importers.records import Unreadable
from voice_host.quiz.importers.shapes import asks, length, share

_REPLY = re.compile(r"(?i)(?:who|what|where)(?: (?:is|are|was|were)|['’]s) (.+?) ?\??")
_POINTS = re.compile(r"(?i)\b(this|these)\b|^(he|she|his|her|it['’]s)\b")


def unasked(reply: str) -> str:
    """ "Who is Nemo?" as Nemo."""
    return found[1] if (found := _REPLY.fullmatch(reply)) else reply


def are_replies(column: Sequence[str]) -> bool:
    return share(_REPLY.fullmatch, column) > 0.7


def is_turned(questions: Sequence[str], answers: Sequence[str], *, show: bool, answers_first: bool) -> bool:
    """Whether the answers are what should be asked. `show`: other columns are those of a game board."""
    if share(asks, questions) <= 0.2 and share(asks, answers) > 0.5:
        return not (are_replies(answers) and (show or _as_clues(questions, answers) >= 1))
    asked = share(asks, questions) > 0.2
    if asked and not are_replies(questions):
        return False
    lead, pointing = _as_clues(answers, questions), share(_POINTS.search, answers) > 0.5
    if lead <= 1:
        return pointing and show
    # Flashcards also ask "What is...?" and answer at length, so those need a second sign.
    signs = show + pointing + answers_first
    if signs > 1 or (not asked and (show or pointing) and lead > 1.5):
        return True
    if answers_first or (asked and pointing):
        raise Unreadable(
            "may have its clues under answer, as Jeopardy! has; name them with --question COLUMN"
        )
    return False


def _as_clues(clues: Sequence[str], replies: Sequence[str]) -> float:
    """How many times longer they are than what the replies name."""
    return length(clues) / max(length([unasked(reply) for reply in replies]), 1)
