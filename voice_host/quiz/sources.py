"""Choosing where the questions come from, what they are about and how hard they are. It all lasts."""

from collections import UserList
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from msgspec import structs

from voice_host.dialogue.compere import Context
from voice_host.dialogue.prompt import Ambiguous, Change, Choice, Meaning, Offer, Opener, Refuse, Tell, offer
from voice_host.language.phrases import Matcher, Phrases
from voice_host.locales.en.normalise import words
from voice_host.ports.hearing import Transcript
from voice_host.ports.lines import Either, Joined, Line, line
from voice_host.ports.settings import Settings
from voice_host.quiz.deck import Bank, Deck, is_for_families

TASTES = {
    "quiz.family": {"family": True},
    "quiz.no_family": {"family": False},
    "quiz.no_czech": {"czech": False},
    "quiz.czech": {"czech": True},
    "quiz.recent": {"recent": True},
    "quiz.any_age": {"recent": False},
}
MOST_NAMED_UNASKED, NAMES_AT_A_TIME = 3, 8
LONGEST_REQUEST = 40
"""In words, with the pack's name."""


def deck_of(context: Context) -> Deck:
    return Deck(context.content.kit(Bank), context.history, context.luck, context.settings)


def source(deck: Deck) -> list[Line]:
    names = deck.chosen_packs
    if not names:
        return [line("quiz.from_bank")]
    which = "quiz.from_packs" if deck.alone else "quiz.from_both"
    if len(names) > MOST_NAMED_UNASKED:
        said = [line(which, names=line("quiz.so_many_packs", count=len(names))), line("quiz.may_list_packs")]
    else:
        said = [line(which, names=names)]
    return [*said, *_unchecked(deck)]


def _unchecked(deck: Deck) -> list[Line]:
    """What "family questions" does with a pack that does not say whom its questions suit."""
    if not deck.settings.family:
        return []
    cards = (card for name in deck.chosen_packs for card in deck.bank.packs[name])
    if all(is_for_families(card) or "mature" in card.tags for card in cards):
        return []
    return [line("quiz.unchecked_asked" if deck.alone else "quiz.unchecked_left_out")]


def _kind(settings: Settings) -> list[Line]:
    chosen = {"family": settings.family, "no_czech": not settings.czech, "recent": settings.recent}
    kinds = [settings.level, *(name for name, on in chosen.items() if on)]
    return [
        line("quiz.kind", kinds=[line(f"quiz.kind_{name}") for name in kinds]),
        *(
            line("quiz.kind_for", name=name.title(), kind=line(f"quiz.kind_{level}"))
            for name, level in settings.levels.items()
        ),
    ]


def _with(deck: Deck, **settings: object) -> Deck:
    return replace(deck, settings=structs.replace(deck.settings, **settings))


def _together(lines: list[Line]) -> Line:
    return line("quiz.sentences", sentences=Joined(lines))


def question_choices(context: Context) -> list[Offer]:
    phrases, deck = context.content.phrases, deck_of(context)
    choices: list[Offer] = [
        Choice(phrases(f"quiz.level_{level}"), Change({"level": level}, line(f"quiz.level_{level}")))
        for level in ("easier", "mixed", "harder")
    ]
    for name, taste in TASTES.items():
        caveat = _unchecked(_with(deck, **taste)) if "family" in taste else []
        choices.append(Choice(phrases(name), Change(taste, _together([line(name), *caveat]))))
    choices.append(Choice(phrases("quiz.which_kind"), Tell(*_kind(context.settings), line("quiz.kinds"))))
    return [*choices, *_Packs(context).choices()]


class _Packs:
    """The choices are made anew for every prompt, so only a few packs are listed in them."""

    def __init__(self, context: Context) -> None:
        self._phrases, self._deck = context.content.phrases, deck_of(context)
        self._names = list(self._deck.bank.packs)

    def choices(self) -> list[Offer]:
        phrases, names = self._phrases, self._names
        choices: list[Offer] = [*self._choosing(names[:NAMES_AT_A_TIME])]
        for packs in ("none", "mixed", "alone"):
            meaning = self._choose(packs) if names or packs == "none" else Tell(self._summary())
            choices.append(Choice(phrases(f"quiz.packs_{packs}"), meaning, tappable=bool(names)))
        return [
            *choices,
            Choice(phrases("quiz.which_packs"), self._listing()),
            Opener(Phrases(), self._named_in, whole=True),
            Opener(phrases("quiz.some_pack"), self._unknown),
        ]

    def _choose(self, packs: str, pack: str = "") -> Change:
        chosen = {"packs": packs, "pack": pack}
        return Change(chosen, _together(source(_with(self._deck, **chosen))))

    def _choosing(self, names: list[str]) -> list[Choice]:
        return [
            Choice(self._phrases(f"quiz.pack_{packs}", name=name), self._choose(packs, name))
            for name in names
            for packs in ("alone", "mixed")
        ]

    def _named_in(self, text: str) -> Meaning | None:
        """Any pack can be chosen by name, listed or not."""
        said, known = words(text)[:LONGEST_REQUEST], self._deck.bank.pack_names
        runs = (said[start:end] for end in range(len(said), 0, -1) for start in range(end))
        choices = self._choosing([known[run] for run in runs if run in known])
        return Matcher((each.phrases, each.meaning) for each in choices).exact(Transcript(text))

    def _unknown(self, text: str) -> Meaning | None:
        return Refuse(self._summary()) if text.lower().split()[-1] == "pack" else None

    def _summary(self) -> Line:
        if not self._names:
            return line("quiz.no_packs")
        if len(self._names) > NAMES_AT_A_TIME:
            return line("quiz.no_such_pack")
        return line("quiz.packs", names=Either(self._names), name=self._names[0])

    def _listing(self) -> Meaning:
        if len(self._names) <= NAMES_AT_A_TIME:
            return Tell(self._summary(), *source(self._deck))
        return self._page(0)

    def _page(self, start: int) -> Ambiguous:
        """A few names, which the recogniser and the keys then know, and an offer of more."""
        end = min(start + NAMES_AT_A_TIME, len(self._names))
        names = self._names[start:end]
        said = line(
            "quiz.some_packs" if end < len(self._names) else "quiz.last_packs",
            first=start + 1,
            count=len(self._names),
            names=names,
            name=names[0],
        )
        return Ambiguous(said, _WhenNeeded(partial(self._replies, names, end)))

    def _replies(self, names: list[str], end: int) -> list[Offer]:
        replies: list[Offer] = [
            offer(self._phrases("quiz.pack_alone", name=name), self._choose("alone", name)) for name in names
        ]
        if end < len(self._names):
            replies.append(offer(self._phrases("quiz.more_packs"), self._page(end)))
        return replies


class _WhenNeeded(UserList[Offer]):
    """Each page of names leads to the next, and hardly any of them is ever asked for."""

    def __init__(self, make: Callable[[], list[Offer]]) -> None:
        self._make = make

    @cached_property
    def data(self) -> list[Offer]:  # type: ignore[override]
        return self._make()
