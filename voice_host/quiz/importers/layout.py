"""Which columns hold the question, the options and the key. Headings suggest; the contents decide."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from voice_host.quiz.importers.clues import are_replies, is_turned
from voice_host.quiz.importers.entry import LEVELS, BadRow, clean, same
from voice_host.quiz.importers.headings import KEYS, heading
from voice_host.quiz.importers.records import Cell, Sheet, Told, Unreadable, texts
from voice_host.quiz.importers.shapes import (
    NO,
    YES,
    asks,
    is_bare,
    label_of,
    length,
    marks,
    options_within,
    share,
    unlabelled,
    unticked,
)

SAMPLE = 200
_JEOPARDY = re.compile(r"(clue )?value|air ?date|daily double.*|show number")
_STAKE = re.compile(r"\$?[1-9]\d?,?[05]?00(\.00)?")
_COMMAS = re.compile(r",(?!\d{3}\b)")
_QUOTED = re.compile(r"""(?:^\[|,|(?<=['"])\s)\s*(?:"([^"]*)"|'([^']*)')(?=\s*(?:,|\]$)|\s+['"])""")


def listed(cell: Cell, *, commas: bool = False) -> list[str]:
    """One cell may hold a whole list."""
    if isinstance(cell, list) or not cell.strip():
        return texts(cell)
    if quoted := _QUOTED.findall(cell.strip()) if cell.lstrip().startswith("[") else None:
        return [double or single for double, single in quoted]
    text = "|".join(map(clean, cell.splitlines()))
    if "|" in text or ";" in text or not commas:
        return text.split(";" if "|" not in text else "|" if "|" in text.replace("||", "") else "||")
    # The surest cut first: 1,000 and AC/DC are cut only if nothing else is there.
    cuts = options_within(text)[1], text.split(" / "), _COMMAS.split(text), text.split(","), text.split("/")
    return next((cut for cut in cuts if len(cut) > 1), [text])


def _varies_alone(questions: list[str], answers: list[str]) -> bool:
    """As when each option has a row of its own."""
    return len(set(zip(questions, answers, strict=False))) >= max(2 * len(set(questions)), 3)


class Layout:
    def __init__(self, sheet: Sheet, told: Told) -> None:
        self._sheet, self._told = sheet, told
        self.headings = [heading(text) for text in sheet.headings]
        self.roles = [each.role for each in self.headings]
        rows = [cells for _, cells in sheet.rows if not isinstance(cells, BadRow)]
        self._rows = [
            [*cells, *[""] * (len(self.roles) - len(cells))] for cells in rows[:: len(rows) // SAMPLE + 1]
        ]
        self._columns = [
            [text for row in self._rows if (text := clean("|".join(texts(row[at]))[:2000]))]
            for at in range(len(self.roles))
        ]
        self.question, self.key = self._given(told.question)[:1], self._given(told.answer)[:1]
        self.options, self.wrong = self._given(told.options), self._given(told.wrong)
        for at in (*self.question, *self.key, *self.options, *self.wrong):
            self.roles[at] = "given"
        self.ticked = self.flagged = False
        self._correct_roles()
        self.question = self.question or self._find_question()
        if told.question and not self.key and self.headings[self.question[0]].role == "answer":
            self.key = self._filled("question")[:1]
        self._find_answers()
        self.replies = False
        if self.key and not self.options:
            self._face_the_table()
        self._check()

    def named(self, *roles: str) -> list[int]:
        """The columns that are not yet taken, in the order of `roles`."""
        taken = (*self.question, *self.key, *self.options, *self.wrong)
        return [at for role in roles for at, own in enumerate(self.roles) if own == role and at not in taken]

    def options_in(self, cells: Sequence[Cell], columns: Sequence[int] | None = None) -> list[str]:
        columns = self.options if columns is None else columns
        if len(columns) == 1:
            found = listed(cells[columns[0]], commas=True)
        else:
            found = [text for at in columns for text in texts(cells[at]) or [""]]
        return unlabelled([clean(text) for text in found])

    @property
    def numbers_its_options(self) -> bool:
        """As in "1: Paris"."""
        return (
            bool(self.options)
            and share(lambda text: label_of(text)[0] == "1", self._columns[self.options[0]]) == 1
        )

    def _correct_roles(self) -> None:
        names = [each.words for each in self.headings]
        letters = [at for at, name in enumerate(names) if len(name) == 1 and self.roles[at] == "option"]
        if any(map(self._is_list, letters)):  # {"q": ..., "a": [...], "c": 0}
            for at in letters:
                self.roles[at] = "answers" if self._is_list(at) else "right" if names[at] == "c" else ""
        for at, name in enumerate(names):
            if self.roles[at] in ("answer", "") and name and names.count(name) > 1 and "right" in self.roles:
                self.roles[at] = "option"

    def _is_list(self, at: int) -> bool:
        return any(isinstance(row[at], list) for row in self._rows)

    def _given(self, names: str) -> list[int]:
        known = [same(text) for text in self._sheet.headings]
        found = []
        for name in [names] if names and same(names) in known else filter(str.strip, names.split(",")):
            numbers = [str(at + 1) for at in range(len(known))]
            if same(name) not in known + numbers:
                there = ", ".join(self._name(at) for at in range(min(len(known), 12)))
                raise Unreadable(f"has no column {clean(name)[:40]}; it has {there}")
            found.append((known + numbers).index(same(name)) % len(known))
        return found

    def _name(self, at: int) -> str:
        return clean(self._sheet.headings[at])[:40] or str(at + 1)

    def _filled(self, *roles: str) -> list[int]:
        return [at for at in self.named(*roles) if self._columns[at]]

    def _variety(self, at: int) -> float:
        return len(set(self._columns[at])) / max(len(self._columns[at]), 1)

    def _is_numbers(self, at: int) -> bool:
        return share(is_bare, self._columns[at]) == 1

    def _with_twins(self, at: int, roles: Sequence[str]) -> list[int]:
        """Some records of a file may say "answer" and others "correct_answer"."""
        twins = [each for each in self._filled(*roles) if each != at and not self._sheet.grid]
        return [at, *(t for t in twins if not any(texts(row[at]) and texts(row[t]) for row in self._rows))]

    def _find_question(self) -> list[int]:
        def asking(at: int) -> tuple[float, float]:
            return share(asks, self._columns[at]), length(self._columns[at]) * self._variety(at)

        def wordy(*roles: str) -> list[int]:
            return [at for at in self._filled(*roles) if share(is_bare, self._columns[at]) <= 0.5]

        others = wordy("question?", "", "description")
        best = max(others, key=asking, default=None)
        for at in wordy("question") + sorted(wordy("question?"), key=lambda at: -self._variety(at)):
            outdone = best is not None and asking(at)[0] == 0 and asking(at)[1] < 3 and asking(best)[0] > 0.5
            if not outdone:
                return self._with_twins(at, ("question",))
        if best is not None:
            rivals = [at for at in others if at != best]
            if asking(best)[0] >= 0.5 and all(asking(at)[0] < 0.5 for at in rivals):
                return [best]
            # Questions mostly come first, so there it takes less to be believed.
            least, lead = (3, 1.5) if best == min(others) else (4, 2)
            if asking(best)[1] >= least and all(lead * asking(at)[1] <= asking(best)[1] for at in rivals):
                return [best]
        if self._filled("question"):
            raise Unreadable("has bare numbers for questions; name the right column with --question COLUMN")
        raise Unreadable(
            "has no header or column that shows which are the questions; "
            "name one with --question COLUMN, or start from voice-host packs template"
        )

    def _face_the_table(self) -> None:
        question, key = self.question[0], self.key[0]
        show = any(
            _JEOPARDY.fullmatch(self.headings[at].words) or self._is_stakes(at)
            for at in range(len(self.roles))
            if at not in (question, key)
        )
        settled = self._told.question or self._told.answer or self.wrong
        # A program may have put an object's names in alphabetical order.
        ordered = self._sheet.grid or list(self._sheet.headings) != sorted(self._sheet.headings)
        first = key < question and (ordered or length(self._columns[key]) >= 4)
        show = show or (self._sheet.grid and first and "category" in self.roles)
        if not settled and is_turned(
            self._columns[question], self._columns[key], show=show, answers_first=first
        ):
            self.question, self.key = self.key, self.question
        clues, replies = self._columns[self.question[0]], self._columns[self.key[0]]
        # One title may happen to begin so.
        self.replies = are_replies(replies) and (len(replies) > 2 or share(asks, clues) < 0.5)

    def _is_stakes(self, at: int) -> bool:
        return share(_STAKE.fullmatch, self._columns[at]) == 1

    def _fit(self, key: int, columns: Sequence[int]) -> float:
        """The share of keys that are one of these options, or could point at one."""

        def fits(row: Sequence[Cell]) -> bool:
            options, text = self.options_in(row, columns), clean(texts(row[key])[0])
            return sum(map(bool, options)) > 1 and bool(same(text) in map(same, options) or marks(text))

        return share(fits, [row for row in self._rows if texts(row[key])])

    def _find_answers(self) -> None:
        by_label = sorted(self._filled("option"), key=lambda at: self.headings[at].label)
        if not self.key and not self._filled(*KEYS) and [self.headings[at].words for at in by_label] == ["a"]:
            self.key = by_label  # Q and A.
        self.wrong = self.wrong or sorted(self.named("wrong"), key=lambda at: self.headings[at].label)
        if not self.options and not self._told.wrong:
            # An empty column keeps its place, since keys count it.
            columns = sorted(self.named("option"), key=lambda at: self.headings[at].label)
            several = len(self._filled("option")) > 1
            lists = self._filled("options")
            lists = [at for at in lists if self.headings[at] == self.headings[lists[0]]]
            self.options = columns if several else lists or self._filled("option")
        if self._told.keys == "first":
            self.options = self.options or self._filled("answers")[:1] or self._unknown()
            return
        flags = self.named("right") or list(filter(self._is_flags, self._filled("")))
        if not self.options and len(flags) > 1 and all(at - 1 in self._unknown() for at in flags):
            self.options = [at - 1 for at in flags if at - 1 not in flags]
        if not self.key and len(flags) == len(self.options) > 1 and all(map(self._is_flags, flags)):
            self.key, self.flagged = flags, True  # Answer 1, Correct 1, Answer 2, Correct 2.
            return
        if not self.key and not self.options and not self.wrong and self._names_the_right_one():
            self.options = list(filter(self._holds_lists, self._filled("answers")))[:1]
        keys = self.key or self._filled(*KEYS[:3]) or self._filled("answer?")
        if not self.options and not self.wrong:
            self._find_unnamed_options(keys)
        keys = self.key or [at for at in keys if at not in self.options]
        if self.options and not self.key:
            fitting = [at for at in keys or self._unknown() if self._fit(at, self.options) > 0.7]
            # Text is surer than a number, which may be only the points.
            spelt = [at for at in fitting if share(marks, self._columns[at]) < 0.5]
            keys = spelt or (fitting if keys or len(fitting) == 1 else []) or keys
        elif not self.key:
            # "Correct" beside "Answer" may be only a tick or a count, and "Answer format" never varies.
            keys.sort(key=lambda at: (self._is_flags(at), self._is_numbers(at), self._variety(at) <= 0.5, at))
            keys = keys or (self._unknown() if len(self._unknown()) == 1 else [])
        self.key = self.key or (self._with_twins(keys[0], KEYS[:3]) if keys else [])
        if self.key and not self.options and not self.wrong and self.roles[self.key[0]] == "right":
            # To call one answer correct is to say that those listed beside it are not.
            even = [at for (at,) in self._even_lists()]
            self.options = list(filter(self._is_list, even)) if len(even) == 1 else []
        if self.key and not self._told.wrong:
            self.wrong = [at for at in self.wrong if not self._is_about_wrong_answers(at)]

    def _names_the_right_one(self) -> bool:
        return any(
            not {text.lower() for text in self._columns[at]} <= {*YES, *NO} - {"0", "1"}
            for at in self._filled("right")
        )

    def _holds_lists(self, at: int) -> bool:
        return share(lambda text: len(listed(text)) > 1, self._columns[at]) > 0.5

    def _is_about_wrong_answers(self, at: int) -> bool:
        """How many people erred, or what to tell them."""
        if self.options:
            return len(self._columns[at]) > 1 == len(set(self._columns[at]))
        return self._is_numbers(at) and share(re.compile(r"\d").search, self._columns[self.key[0]]) < 0.5

    def _is_flags(self, at: int) -> bool:
        return {text.lower() for text in self._columns[at]} <= {*YES, *NO}

    def _unknown(self) -> list[int]:
        """Columns that may hold answers: not row numbers, levels, or a category."""

        def aside(at: int) -> bool:
            column = self._columns[at]
            if at < self.question[0] and self._is_stakes(at):
                return True
            if at == self.question[0] + 1 == len(self.roles) - 2:
                # Question, category, answer: a category comes in runs, and an explanation is long.
                runs = len(list(groupby(column)))
                grouped = runs == len(set(column)) <= len(column) / 2 and not self._is_flags(at)
                return (
                    grouped
                    and not any(map(marks, column))
                    and length(self._columns[-1]) < 4
                    and self._variety(-1) > 0.8
                )
            if at > self.question[0] and at == len(self.roles) - 1 == self.question[0] + 2:
                varied = self._variety(at - 1) >= 1.5 * self._variety(at)
                points = self._is_numbers(at) and share(is_bare, self._columns[at - 1]) < 0.5
                return (varied or points) and not any(map(marks, column))
            if self.question[0] == len(self.roles) - 2 and self._variety(-1) >= self._variety(at):
                return at < self.question[0]  # Category, question, answer.
            return at < self.question[0] and (
                self._variety(at) <= 0.5 or column == [str(n + 1) for n in range(len(column))]
            )

        found = [at for at in self._filled("") if not {t.lower() for t in self._columns[at]} <= set(LEVELS)]
        return [at for at in found if not aside(at)] or found

    def _find_unnamed_options(self, keys: list[int]) -> None:
        unknown = self._unknown()
        # A key stands at either end, or before an explanation or a category.
        inner = [at for at in unknown[2:] if share(marks, self._columns[at]) == 1]
        for key in keys or [*unknown[::-1][:1], *unknown[:1], *inner[:1]]:
            spare = [at for at in sorted(unknown + self._filled("alternatives")) if at != key]
            lists = [[at] for at in self._filled("answers") + spare if at != key]
            for columns in (*self._series(spare), *self._runs(spare), *lists):
                if self._fit(key, columns) > 0.7 and self._bears_out(key, columns, guessed=not keys):
                    self.options, self.key = columns, self.key or [key]
                    return

    def _series(self, columns: Sequence[int]) -> list[list[int]]:
        """Headings that differ only in a label: "Alt 1", "Alt 2"."""
        found = defaultdict(list)
        for at in columns:
            if self.headings[at].label:
                found[self.headings[at].words[:-1]].append(at)
        return [each for each in found.values() if len(each) > 1]

    def _runs(self, columns: Sequence[int]) -> list[list[int]]:
        runs = [[at for _, at in run] for _, run in groupby(enumerate(columns), lambda e: e[1] - e[0])]
        return [run for run in runs if len(run) > 1]

    def _bears_out(self, key: int, columns: list[int], *, guessed: bool) -> bool:
        """A digit can point at anything, so then the columns themselves must look like options."""
        if share(marks, self._columns[key]) <= 0.7:
            return True
        if len(columns) == 1:
            lists = share(lambda text: "|" in text, self._columns[columns[0]]) > 0.9
            return lists or self.roles[columns[0]] in ("answers", "alternatives")
        sizes = [length(self._columns[at]) for at in columns]
        alike = max(sizes) <= 2.5 * min(sizes) and not (guessed and self._could_be_counts(key, columns))
        return columns in self._series(columns) or (alike and (guessed or not self._asks_numbers(key)))

    def _could_be_counts(self, key: int, columns: list[int]) -> bool:
        return all(share(is_bare, self._columns[at]) > 0.7 for at in (key, *columns))

    def _asks_numbers(self, key: int) -> bool:
        counting = re.compile(r"(?i)\d|\b(how|number|kolik\w*|combien|viele?|cu[aá]nt\w+|plus|minus|times)\b")
        digits = share(is_bare, self._columns[key]) > 0.7
        return digits and share(counting.search, self._columns[self.question[0]]) > 0.5

    def _check(self) -> None:
        names = [self.headings[at].words for at in self._filled("question")]
        if not self._told.question and self.headings[self.question[0]].words in names:
            raise Unreadable(
                "has questions in several columns; name one with --question COLUMN and --answer COLUMN"
            )
        if self._told.answer or (self._told.keys == "first" and self.options):
            return
        if not self.key:
            self.options = self.options or self._unknown()
            ticks = [sum(unticked(each) != each for each in self.options_in(row)) for row in self._rows]
            self.ticked = share(lambda count: count == 1, ticks) > 0.7
            if not self.ticked:
                first = ", or give --keys first if the first option is always right" * bool(self.options)
                raise Unreadable(
                    f"does not show which answers are right; name them with --answer COLUMN{first}"
                )
        elif not self.options:
            self._check_outright(self.key[0])

    def _check_outright(self, key: int) -> None:
        column, name = self._columns[key], self._name(key)
        inline = share(lambda text: options_within(text)[1], self._columns[self.question[0]]) > 0.5
        unused = any(len(run) > 2 for run in self._runs(self._unknown()))
        pointers = share(marks, column) > 0.8 and not inline and (unused or not self._asks_numbers(key))
        asked = self._columns[self.question[0]]
        if not self.wrong and not self._filled("description", "image") and _varies_alone(asked, column):
            raise Unreadable(
                "gives the same question several answers; put each question's options in one row, "
                "or confirm them with --answer COLUMN"
            )
        asking = share(lambda text: text.endswith("?") and asks(text), column) > 0.5
        if asking and len(column) > 1 and not self.replies:
            raise Unreadable(
                f"has questions for answers, in column {name}; "
                "name the columns with --question COLUMN and --answer COLUMN"
            )
        wrong = [text for at in self.wrong for text in self._columns[at]]
        alike = share(lambda text: marks(text[:1]) and len(text.split("|")[0]) < 4, wrong) > 0.5
        if pointers and not alike and (len(column) > 2 or wrong or self._filled("", "answers")):
            raise Unreadable(
                f"has answers that look like options' letters or numbers, in column {name}; "
                f"name the options with --options COLUMNS, or confirm them with --answer COLUMN"
            )
        sizes = {len(cell) for row in self._rows if isinstance(cell := row[key], list)}
        if self.roles[key] == "answers" and not self.wrong and sizes and min(sizes) > 1 and len(sizes) == 1:
            raise Unreadable(
                f"lists several {name} for each question; give --keys first if only the first is right, "
                "or --answer COLUMN if all are"
            )
        full = [at for at in self._filled("alternatives") if len(self._columns[at]) == len(column)]
        if not self.wrong and (series := self._series(self._unknown() + full) or self._even_lists()):
            raise Unreadable(
                f"has columns that may be wrong options, from {self._name(series[0][0])} on; "
                "name them with --wrong COLUMNS, or leave them out with --answer COLUMN"
            )

    def _even_lists(self) -> list[list[int]]:
        """Keywords come in any number, but options come in twos or threes throughout."""
        sizes = {at: {len(listed(row[at])) for row in self._rows} for at in self._filled("")}
        return [[at] for at, each in sizes.items() if len(each) == 1 and min(each) > 1]

    def one_column_has_commas(self, at: int) -> bool:
        """Wrong answers in one cell, as opposed to one wrong answer such as "Paris, Texas"."""
        plural = self.headings[at].words.endswith("s") or self.roles[at] == "given"
        answers = self._columns[self.key[0]] if self.key else []
        lists = share(lambda text: len(_COMMAS.findall(text)) >= (1 if plural else 2), self._columns[at])
        return lists > 0.7 > share(_COMMAS.search, answers)
