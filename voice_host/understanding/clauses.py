"""Cutting a sentence into clauses that each stand alone, at this prompt or at a later one.

The classifier marks where to cut, since a recogniser's commas cannot be trusted.
"""

from dataclasses import replace
from itertools import groupby, pairwise

from voice_host.locales.en.vocabulary import pattern
from voice_host.ports.intents import PLAYER, Link, Tag
from voice_host.understanding.sentence import Sentence
from voice_host.understanding.tokens import Token

NAMING = ("table.names", "table.add", "table.rename")
"""Their values are people's names."""
_TAKE_A_LIST = ("table.names", "table.order", "table.change_places", "table.reseat", "table.rename")


def saying(sentence: Sentence, text: str) -> Sentence:
    """Other words by the same speaker, heard as well as the whole was."""
    return replace(sentence, heard=replace(sentence.heard, text=text.strip(" ,;"), also=()))


def clauses(sentence: Sentence) -> list[Sentence]:
    found: list[Sentence] = []
    cut = _cut(sentence)
    for text, remarks in cut:
        # "And Kim" needs its first word, but a longer clause is plainer without it.
        bare = pattern("joining_words").sub("", text)
        clause = saying(sentence, bare if found and len(bare.split()) != 1 else text)
        if not clause.words:
            continue
        if found:
            clause = _with_name(clause, _last_person(found[-1]))
        # A cut that was missed in a long sentence may show in a shorter one.
        shorter = len(cut) > 1 and len(clause.tokens) < len(sentence.tokens)
        found += clauses(clause) if shorter else _one_each(clause)
        found += [saying(sentence, each) for each in remarks]
    return found


def _cut(sentence: Sentence) -> list[tuple[str, list[str]]]:
    """Each clause without the remarks in it, and those remarks with the names that they are about."""
    links, tokens = _links(sentence), sentence.tokens
    if all(link is Link.GOES_ON for link in links[1:]):
        return [(sentence.text, [])]
    cut: list[tuple[str, list[str]]] = [("", [])]
    ends = [*(token.start for token in tokens[1:]), len(sentence.text)]
    for link, group in groupby(range(len(tokens)), links.__getitem__):
        places = list(group)
        text = sentence.text[tokens[places[0]].start : ends[places[-1]]]
        if link is Link.STARTS and places[0]:
            cut.append((text, []))
        elif link is Link.REMARK and (remark := _about_a_name(sentence, tokens[places[0]], text)):
            cut[-1][1].append(remark)
        else:
            cut[-1] = (cut[-1][0] + text, cut[-1][1])
    return cut


def _links(sentence: Sentence) -> list[Link]:
    """A child's age is too important to leave to the classifier alone."""
    links = list(sentence.guess.links)
    if Link.REMARK in links or Link.STARTS in links[1:] or sentence.gist not in NAMING:
        return links
    ages = [found.span() for found in pattern("age_remark").finditer(sentence.text)]
    return [
        Link.REMARK if any(start <= token.start < end for start, end in ages) else link
        for token, link in zip(sentence.tokens, links, strict=True)
    ]


def _about_a_name(sentence: Sentence, first: Token, remark: str) -> str | None:
    """ "Who's seven" is about the name before it, and "seven-year-old" about the one after."""
    names = [run for tag, run in sentence.runs if tag in (Tag.VALUE, Tag.WHO, Tag.WHOM)]
    remark = remark.strip(" ,()")
    if opening := pattern("remark_after_name").match(remark):
        before = [run for run in names if run[0].start < first.start]
        rest = remark[opening.end() :] if opening[0] else f" {remark}"
        return sentence.written(before[-1]) + rest if before else None
    after = [run for run in names if run[0].start > first.start]
    return f"{sentence.written(after[0])} is {remark}" if after else None


def _with_name(clause: Sentence, name: str | None) -> Sentence:
    """Puts the name in place of "she" or "him". In "Kim is in and Lee says he isn't", "he" is Lee."""
    text, pronoun = clause.text, pattern("third_person").search(clause.text)
    if not name or not pronoun or name in text or (_last_person(clause) and pronoun[0].lower() != "him"):
        return clause
    return saying(clause, text[: pronoun.start()] + name + text[pronoun.end() :])


def _last_person(clause: Sentence) -> str | None:
    people = (Tag.WHO, Tag.WHOM, Tag.VALUE) if clause.gist in NAMING else (Tag.WHO, Tag.WHOM)
    names = [
        clause.written(run) if tag in people else clause.written([token])
        for tag, run in clause.runs
        for token in run
        if tag in people or (token.word == PLAYER and tag is not Tag.DENIED)
    ]
    return next((name for name in reversed(names) if not pattern("third_person").fullmatch(name)), None)


def _one_each(clause: Sentence) -> list[Sentence]:
    """ "Kim and Lee have arrived" is two requests."""
    if clause.gist in _TAKE_A_LIST or clause.talk > 0.5:
        return [clause]
    wanted = Tag.VALUE if clause.gist == "table.add" else Tag.WHO
    runs = [run for tag, run in clause.runs if tag is wanted]
    # Known players side by side, with no comma heard between them, come as one run.
    names = [part for run in runs for part in ([[each] for each in run] if _all_players(run) else [run])]
    gaps = [clause.text[one[-1].end : two[0].start] for one, two in pairwise(names)]
    if not gaps or not all(pattern("between_people").fullmatch(gap) for gap in gaps):
        return [clause]
    before, after = clause.text[: names[0][0].start], clause.text[names[-1][-1].end :]
    return [saying(clause, before + clause.written(name) + after) for name in names]


def _all_players(run: list[Token]) -> bool:
    return all(token.word == PLAYER for token in run)
