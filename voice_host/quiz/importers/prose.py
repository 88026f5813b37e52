"""Records from a quiz as people type it: pub quizzes, Aiken, "Q:" and "A:", answers listed at the end."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from anyascii import anyascii

from voice_host.quiz.importers.entry import BadRow
from voice_host.quiz.importers.headings import KEYS, QUESTION, heading
from voice_host.quiz.importers.markup import without_markdown
from voice_host.quiz.importers.records import MOST_QUESTIONS, Cell, Record, too_many
from voice_host.quiz.importers.shapes import LETTERS, asks, label_of, options_within, share, unticked

_NUMBERED = re.compile(r"(?i)(?:q(?:uestion)?\s?)?\(?(\d{1,5})(?:[.:](?!\d)|\)|\s[-–]\s)\s*(.*)")
_FIELD = re.compile(r"[(\[]?([^\W\d_][^\W_]*(?: [^\W_]+){0,2})\s?(?::|\s[-–—=]\s)\s*(.*)")
# Emphasis that shows the answer: on an option, or after the question.
_BOLD_OPTION = re.compile(r"(?:- )?(?:\(?[A-Ha-h][.)] \*\*|\*\*\(?[A-Ha-h][.)] )[^*]+\*\*")
_BOLD_ANSWER = re.compile(r"(?<=\?) +\*\*(\w[^*:]*)\*\*$")
# In order, each puts a way of typing into the form that the reader knows.
_TIDY = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<summary>.{0,30}</summary>", " Answer: "),
        (r"</?details>|\s[(\[]\d+ (?:points?|pts?|marks?)[)\]]", ""),
        (r"^[^\w(\[]+(?=(?:correct )?answer:)", ""),
        (r"\|\|([^|]+)\|\|$", r"\1"),  # A chat's spoiler.
        (rf"^(#* ?)(?:{QUESTION}|otázka) ?(\d+)(?=[.:)]|$)", r"\1Question \2"),
        (r"^q[.)] ", "Q: "),
        (r"^(?:a\d+[.):]|ans(?:wer)?[.)]|(?:the )?(?:correct |right )?answer is:?) (?!.*\?$)", "Answer: "),
        (r"^([a-h])\.(?=\w(?!\.))", r"\1. "),
        (r"(?<=\?) +a: (?!.* b: )", "\nAnswer: "),
        (
            r"(?<=\S)(?<!correct)(?<!right)(?<!\bthe)\s+(?:[-–—]\s+)?([(\[]?(?:correct answer|answer|ans):)",
            r"\n\1",
        ),
        (r"(answer: [^#]*)#([^#]+)#", r"\1\2"),  # MoxQuizz marks the part that will do.
    )
]
_BREAK = re.compile(r"(?i)#.*|[-=*_]{3,}|(round|part|section|kolo|runde|manche|ronda) (\d+|\w+)\b[^?]*")
_ANSWERS = re.compile(
    r"(?i)\W*(.{0,30} )?(answers|answer key|solutions|odpovedi|reponses|antworten|respuestas)\b[^?]{0,30}"
)
_BESIDE = re.compile(r'(.*\?) +(?:[(\[](.+)[)\]]|(\w[^?;|\t"\n]{0,60}))')
_ASIDES = ("other", "category", "level", "tags", "type")


@dataclass
class _Question:
    line: int
    text: str
    number: str = ""
    marked: bool = False
    """By a number or a label, so it is a question even if nothing answers it."""
    options: list[str] = field(default_factory=list)
    counts: bool = False
    """Its options are numbered from 1."""
    answer: str | None = None


class _Reader:
    def __init__(self) -> None:
        self.found: list[_Question] = []
        self._open: _Question | None = None
        self._gap = self._in_answers = False
        self._waiting: dict[str, deque[_Question]] = defaultdict(deque)

    def take(self, at: int, line: str, following: str) -> None:
        if not line:
            self._gap = True
            return
        bulleted = re.fullmatch(r"[-*•+]\s+(?:\[ \]\s*)?(.+)", line)
        line = bulleted[1] if bulleted else line
        titled = line.lstrip("# ")
        numbered, named = _NUMBERED.fullmatch(titled), _FIELD.fullmatch(titled)
        name = heading(named[1]) if named else heading("")
        if self._is_option(line, following):
            assert self._open
            self._open.counts = label_of(line.lstrip("*"))[0].isdigit()
            starred = "*" * line.startswith("*")
            self._open.options.append(starred + label_of(line.lstrip("*"))[1])
        elif _ANSWERS.fullmatch(anyascii(line)) and not numbered and _opens_a_list(following):
            self._open, self._in_answers = None, True
        elif named and (name.role in KEYS[:3] or re.fullmatch(r"(a|answer)( \d+)?|r", name.words)):
            closed = line[0] in "([" and named[2].endswith((")", "]"))
            self._answer(named[2][:-1] if closed else named[2])
        elif label_of(line)[0] == "a" and self._open and self._open.answer is None and not asks(line):
            self._answer(unticked(label_of(line)[1]))
        elif numbered and (titled == line or asks(titled) or not numbered[2] or _answers(following)):
            self._numbered(at, numbered[1], numbered[2])
        elif named and name.role == "question":
            self._start(_Question(at, named[2], marked=True))
        elif re.fullmatch(r"(?i)question \d+", titled):
            self._start(_Question(at, "", titled.split()[1], marked=True))
        elif _BREAK.fullmatch(line) and not asks(line):
            self._open = None
        elif bulleted and self._open and self._open.answer is None and not asks(line):
            self._open.options.append(line)
        elif not (named and name.role in _ASIDES) and name.role != "options":
            self._plain(at, titled)
        self._gap = False

    def _is_option(self, line: str, following: str) -> bool:
        question, (label, text) = self._open, label_of(line.lstrip("*"))
        if not question or question.answer is not None or not label or len(question.options) > 7:
            return False
        count = len(question.options)
        if label not in (LETTERS[count], str(count + 1)):
            return False
        if label.isdigit() and (asks(text) or not asks(question.text) or (count and self._gap)):
            return False
        # A lone "A:" is the answer.
        return bool(count or label_of(following.lstrip("-*• "))[0] in ("b", "2") or options_within(line)[1])

    def _start(self, question: _Question) -> None:
        self.found.append(question)
        self._open = question
        if question.number:
            self._waiting[question.number].append(question)
        if len(self.found) > 2 * MOST_QUESTIONS:
            too_many()

    def _answer(self, text: str) -> None:
        if self._open and self._open.answer is None:
            self._open.answer = text

    def _numbered(self, at: int, number: str, text: str) -> None:
        waiting = self._waiting[number]
        while waiting and waiting[0].answer is not None:
            waiting.popleft()
        if self._in_answers and waiting and (not asks(text) or text.startswith(waiting[0].text)):
            self._open = waiting.popleft()
            self._open.answer = text.removeprefix(self._open.text).lstrip(" :–—").removeprefix("- ") or None
        else:
            self._in_answers = False
            self._start(_Question(at, text, number, marked=True))

    def _plain(self, at: int, line: str) -> None:
        question = self._open
        if question and question.answer == "":
            question.answer = line
        elif (
            question
            and question.answer is None
            and not question.options
            and len(question.text) < 2000
            and (not question.text or not self._gap)
            # A title above an unnumbered question is no part of it.
            and (question.marked or _goes_on(question.text, line))
        ):
            question.text += f"\n{line}"
        else:
            self._start(_Question(at, line))


def _opens_a_list(line: str) -> bool:
    return bool(_NUMBERED.match(line.lstrip("# ")) or _BREAK.fullmatch(line))


def _answers(line: str) -> bool:
    named = _FIELD.fullmatch(line)
    return label_of(line)[0] == "a" or bool(named and heading(named[1]).role in KEYS[:3])


def _tidy(line: str) -> list[str]:
    line = " ".join(re.split("[ \xa0]+", line[:4000].strip().lstrip("> ")))
    line = without_markdown(_BOLD_ANSWER.sub(r" Answer: \1", line)) + "*" * bool(_BOLD_OPTION.fullmatch(line))
    for untidy, replacement in _TIDY:
        line = untidy.sub(replacement, line)
    return line.strip().split("\n")


def _goes_on(text: str, line: str) -> bool:
    if text.partition("\n")[0].endswith("?"):
        return not asks(line) or "\n" not in text
    return text[-1] in ",.:;" or line[0].islower()


def records(lines: list[str]) -> list[Record]:
    """Empty unless most of the questions have answers."""
    parts = [(at, part.strip()) for at, line in enumerate(lines, 1) for part in _tidy(line)]
    reader, filled = _Reader(), iter([part for _, part in parts if part][1:])
    for at, part in parts:
        reader.take(at, part, next(filled, "") if part else "")
    found = list(_records(reader.found))
    answered = sum(not isinstance(fields, BadRow) for _, fields in found)
    return found if answered * 2 >= len(found) else []


def _records(questions: list[_Question]) -> Iterator[Record]:
    unlabelled = not any(each.answer for each in questions)
    # One question may open with 12 Angry Men, but not nearly all.
    counted = len(questions) > 2 and share(lambda each: re.match(r"\d+\s", each.text), questions) > 0.7
    # Words after one question mark are more of the question; after all of them, the answers.
    all_beside = share(_BESIDE.fullmatch, [each.text for each in questions if "?" in each.text]) > 0.9
    for each in questions:
        text, options = re.sub(r"^\d+\s", "", each.text) if counted else each.text, each.options
        if len(options) == 1:  # All on one line, or the answer as a bullet.
            options = options_within(f"a) {options[0]}")[1]
            each.answer = each.options[0] if unlabelled and not options else each.answer
        first, *rest = text.strip().split("\n")
        whole = first.endswith("?") or (first.endswith(".") and asks(first))
        if not options and whole and not any(line.endswith("?") for line in rest):
            if len(rest) > 1 and (each.answer in rest or any(unticked(line) != line for line in rest)):
                text, options = first, rest
            elif len(rest) == 1 and unlabelled and re.fullmatch(r"[^?\t;|]{1,60}", rest[0]):
                text, each.answer = first, rest[0]
        elif (
            unlabelled and not options and (beside := _BESIDE.fullmatch(text)) and not options_within(text)[1]
        ):
            text, each.answer = (
                (beside[1], beside[2] or beside[3]) if beside[2] or all_beside else (text, None)
            )
        if each.counts and each.answer in tuple("12345678") and each.answer not in options:
            each.answer = LETTERS[int(each.answer) - 1]
        fields: dict[str, Cell] = {"question": text, "options": list(map(unticked, options))}
        ticked = [unticked(option) for option in options if unticked(option) != option]
        if each.answer or len(ticked) == 1:
            yield f"line {each.line}", fields | {"answer": each.answer or ticked[0]}
        elif each.marked or asks(text):
            yield f"line {each.line}", BadRow("has no answer")
