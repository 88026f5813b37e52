"""Which answer a sentence settles on: "Janeway had Voyager, Kirk had the Enterprise".

Nothing here knows which answer is right, since all that is on the card has the same placeholder.
"""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from voice_host.locales.en.normalise import words
from voice_host.locales.en.small_talk import answer_trimmings
from voice_host.locales.en.vocabulary import EMPTY_WORDS, pattern, word_set
from voice_host.ports.intents import LISTED, Tag
from voice_host.understanding.sentence import Sentence
from voice_host.understanding.tokens import Token

MARKED, ON_CARD, LAST, CONCLUDED, ON_TOPIC = 2.0, 2.0, 0.8, 2.0, 1.6
"""Logits for a candidate: the classifier marks it; the card lists it; no other follows; "so" or "it's"
leads up to it; and its clause takes up the question's words as no other does."""
IN_QUESTION = 4.0
"""Logits against one that only repeats the question."""
TAKES_UP, CONCLUDES, ENDS_ON_IT, ABOUT_THE_TABLE = 1.0, 1.0, 0.8, 1.8
OVER_EARLIER, OVER_LATER = 0.7, 1.5
"""The lead that the best candidate needs over another. People mostly end on their answer."""


class Settled(NamedTuple):
    text: str
    """Empty if nothing is put forward. Guesses between which the speaker has not chosen are all here."""
    start: int = 0
    """Where its part of the sentence begins. A negation before that belongs to the reasoning."""
    attempt: float = 0
    """Logits that the sentence is an attempt at the question, and no aside."""


@dataclass(frozen=True)
class _Candidate:
    tokens: list[Token]
    clause: list[Token]
    marked: bool

    @property
    def listed(self) -> bool:
        return any(token.word == LISTED for token in self.tokens)

    @property
    def lead(self) -> str:
        return " ".join(token.word for token in self.clause[: self.clause.index(self.tokens[0])])

    @property
    def around(self) -> list[Token]:
        return [token for token in self.clause if token not in self.tokens]

    @property
    def is_bare(self) -> bool:
        return all(token.word in word_set("within_names") or token.word == "maybe" for token in self.around)

    @property
    def is_concluded(self) -> bool:
        return bool(pattern("conclusion").search(self.lead))


def settled_on(sentence: Sentence, question: str) -> Settled:
    """By the classifier's marks, weighed with what it cannot see: the question, and capitals."""
    clauses = _clauses(sentence.tokens)
    found = [each for clause in clauses for each in _candidates(sentence, clause)]
    if not any(each.marked or each.listed for each in found):
        concluded = [each for each in found if each.is_concluded and len(clauses) > 1]
        found = concluded[-1:]
    if not found:
        return Settled("")
    if len(clauses) == 1 and _is_one_phrase(sentence):
        return Settled(sentence.text)
    if guesses := _undecided(found):
        return Settled(", ".join(sentence.with_signs(each.tokens) for each in guesses))
    asked = _telling(question)
    scores = [_score(sentence, each, found, asked) for each in found]
    top = scores.index(max(scores))
    needed = [OVER_EARLIER if at <= top else OVER_LATER for at in range(len(found))]
    best = [each for at, each in enumerate(found) if scores[top] - scores[at] < needed[at]]
    commas = [
        token.end for token in sentence.tokens if token.word == "," and token.end <= best[0].tokens[0].start
    ]
    texts = dict.fromkeys(sentence.with_signs(each.tokens) for each in best)
    return Settled(" or ".join(texts), max(commas, default=0), _attempt(sentence, found[top], asked))


def _attempt(sentence: Sentence, candidate: _Candidate, asked: set[str]) -> float:
    """Reasoning takes up the question and ends on its conclusion. An aside is about those at the table."""
    shared = len(_telling(sentence.text) & asked - _telling(sentence.written(candidate.tokens)))
    if len(candidate.tokens) == len(sentence.tokens):
        return 0
    logits = TAKES_UP * min(shared, 2)
    if candidate.is_concluded:
        logits += CONCLUDES
    elif not word_set("at_the_table").isdisjoint(sentence.words):
        logits -= ABOUT_THE_TABLE
    if candidate.tokens[-1] is sentence.tokens[-1]:
        logits += ENDS_ON_IT
    # Any talk may end on a conclusion, so something must tie it to this question.
    return logits if candidate.listed or shared else min(logits, 0)


def _is_one_phrase(sentence: Sentence) -> bool:
    """A few plain words, of which the classifier may mark too few: "the king of the beasts"."""
    said = [token.word for token in sentence.tokens]
    is_plain = sentence.text[1:].islower() and (LISTED not in said or "and" in said)  # Red and white.
    return is_plain and len(said) <= 5 and not sentence.denies


def _clauses(tokens: list[Token]) -> list[list[Token]]:
    """ "And" joins two clauses only in a long sentence: in a short one it joins Marx and Engels."""
    openers = word_set("reasoning") | ({"and"} if len(tokens) > 7 else set())
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        if token.word == "," or token.word in openers:
            clauses.append([])
        if token.word != ",":
            clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _candidates(sentence: Sentence, clause: list[Token]) -> list[_Candidate]:
    """What is marked or on the card. Failing that, what the clause ends in."""
    tags = dict(zip(sentence.tokens, sentence.guess.tags, strict=True))
    marked = {token for token in clause if tags[token] in (Tag.VALUE, Tag.MORE)}

    def is_named(at: int) -> bool:
        token = clause[at]
        # Any word that opens a sentence has a capital, so it counts only before the rest of a name.
        opens = not words(sentence.text[: token.start]) and len(clause) > 2
        capital = sentence.text[token.start].isupper() and token.word not in EMPTY_WORDS and not opens
        hyphened = sentence.text[token.end : token.end + 1] == "-"
        return token in marked or token.word == LISTED or capital or hyphened

    # One name goes on over its small words: Marx and Engels, the Declaration of Human Rights.
    named = {at for at in range(len(clause)) if is_named(at)}
    for before, after in pairwise(sorted(named)):
        between = [token.word for token in clause[before + 1 : after]]
        if word_set("within_names").issuperset(between) or (len(between) == 1 and len(sentence.tokens) <= 4):
            named.update(range(before, after))
    places = groupby(range(len(clause)), named.__contains__)
    runs = [[clause[at] for at in run] for within, run in places if within]
    runs = [run for run in runs if any(token in marked or token.word == LISTED for token in run)]
    runs = [part for run in runs for part in _without_remark(run)] or _ending(clause)
    candidates = [_Candidate(run, clause, not marked.isdisjoint(run)) for run in runs]
    return [
        each
        for each in candidates
        if not all(tags[token] is Tag.DENIED for token in each.tokens)
        and (each.marked or not pattern("denial").search(" ".join(token.word for token in each.around)))
    ]


def _without_remark(run: list[Token]) -> list[list[Token]]:
    """ "Jaws with Roy Scheider" puts Jaws forward."""
    parts = [list(part) for apart, part in groupby(run, _sets_apart) if not apart]
    return [part for part in parts if any(token.word == LISTED for token in part)] or [run]


def _sets_apart(token: Token) -> bool:
    return token.word.lstrip("'") in word_set("before_remark")


def _ending(clause: list[Token]) -> list[list[Token]]:
    """The "heart" of "the Scarecrow wants a heart"."""
    last = max(
        (at for at, token in enumerate(clause) if token.word.replace("'", "") in EMPTY_WORDS), default=-1
    )
    return [clause[last + 1 :]] if 0 < len(clause) - last - 1 <= 3 else []


def _undecided(found: list[_Candidate]) -> list[_Candidate]:
    """Guesses side by side, with no conclusion after them: "Poland, Austria, Hungary, one of those"."""
    offered = [each for each in found if each.marked or each.listed]
    bare = [each for each in found if each.is_bare]
    if len(bare) < 3:
        bare = [each for each in bare if each in offered]
    return bare if len(bare) > 1 and offered[-1] in bare else []


def _score(sentence: Sentence, candidate: _Candidate, found: list[_Candidate], asked: set[str]) -> float:
    def telling(tokens: list[Token]) -> set[str]:
        return _telling(" ".join(sentence.written([token]) for token in tokens))

    elsewhere = telling(
        [token for each in found if each.clause is not candidate.clause for token in each.clause]
    )
    offered = [each for each in found if each.marked or each.listed]
    own = telling(candidate.tokens)
    evidence = (
        (MARKED, candidate.marked),
        (ON_CARD, candidate.listed),
        (LAST, not offered or candidate.tokens[0].start >= offered[-1].tokens[0].start),
        (CONCLUDED, candidate.is_concluded),
        (ON_TOPIC, bool(telling(candidate.around) & asked - elsewhere)),
        (-IN_QUESTION, bool(own) and own <= asked and not candidate.listed),
    )
    return sum(logits for logits, holds in evidence if holds)


def _telling(text: str) -> set[str]:
    """Roughly stemmed."""
    return {word.removesuffix("s")[:5] for word in words(text) if word not in EMPTY_WORDS}


def settled_by_rule(sentence: Sentence) -> str:
    """Without the classifier: the last thing said ("Cruise, no, Hanks"), less whatever is denied."""
    hidden = sentence.card_hidden
    start = max((found.end() for found in pattern("change_of_mind").finditer(hidden)), default=0)
    kept = []
    for clause in pattern("clause").finditer(hidden, start):
        denial = pattern("denial").search(hidden, *clause.span())
        if denial and EMPTY_WORDS.issuperset(words(hidden[denial.end() : clause.end()]) or ("_",)):
            return ""  # "Hanks, I doubt it".
        kept.append(sentence.text[clause.start() : denial.start() if denial else clause.end()])
    if not start and "".join(kept) == sentence.text.replace(",", ""):
        # "The poet is Neruda".
        framed = re.fullmatch(r"[^X,]+(?::| is| was| are| were) (X+)\W*", hidden)
        return sentence.text[framed.start(1) :] if framed else sentence.text
    return ",".join(part for part in kept if answer_trimmings(words(part))[-1]).strip()
