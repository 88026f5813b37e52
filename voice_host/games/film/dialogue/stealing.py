"""Hosting steals. A try needs a player and an answer, which may come together or in either order."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs

from voice_host.dialogue.clock import Timer
from voice_host.dialogue.common_prompts import shall_i
from voice_host.dialogue.compere import Context, Item
from voice_host.dialogue.house_rules import HouseCompere
from voice_host.engine.actions import Action
from voice_host.games.film.dialogue.announcing import reward
from voice_host.games.film.dialogue.places import player
from voice_host.games.film.rules.position import (
    AllowSteals,
    Buzz,
    Film,
    HoldKey,
    NoSteal,
    OverruleSteal,
    PassSteal,
    Steal,
    Stolen,
    TrySteal,
    Variant,
)
from voice_host.games.film.rules.steals import thieves
from voice_host.language.names import people, seat_named, ways_to_name
from voice_host.language.phrases import Phrasebook, Phrases, meant
from voice_host.locales.en.normalise import words
from voice_host.locales.en.vocabulary import pattern, word_set
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.lines import Either, Line, line
from voice_host.quiz import question, verdicts
from voice_host.quiz.cards import Answer, AskTable, Overrule, ThrowOut
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.understanding.prompt import (
    Choice,
    Claim,
    Meaning,
    Offer,
    Opener,
    Play,
    Prompt,
    Refuse,
    Strength,
    Tell,
)

SPOKEN_SECONDS, TYPED_SECONDS = 7, 20
ASKING_SECONDS = 4
"""With no board the clock runs on while the host speaks."""


def timer(steal: Steal) -> Timer | None:
    return None if steal.until is None else Timer(steal.until, then=NoSteal(timed=True), shown=False)


def follow(context: Context[Film], film: Film, steal: Steal) -> Action | None:
    if not thieves(film) or steal.seat not in (None, *thieves(film)):
        return NoSteal()
    if steal.until is not None:
        return None
    seconds = TYPED_SECONDS if context.typed else SPOKEN_SECONDS
    if steal.seat is not None and steal.answer:
        seconds = TYPED_SECONDS  # The table is talking it over.
    return HoldKey(context.clock + seconds + (ASKING_SECONDS if Variant.NO_BOARD in film.variants else 0))


class Stealing:
    """The prompts while the key is held back."""

    def __init__(self, compere: HouseCompere[Film], film: Film) -> None:
        assert film.steal and film.draw
        self._compere, self._phrases, self._context = compere, compere.phrases, compere.context
        self._film, self._steal, self._draw = film, film.steal, film.draw
        self._thieves = thieves(film)
        self._names = Either([player(film, seat) for seat in self._thieves])

    def prompt(self) -> Prompt:
        if not self._steal.answer:
            return self._answer()
        return self._who() if self._steal.seat is None else self._ruling(self._steal.seat)

    def _attempt(self, *actions: Action) -> Meaning:
        """A refusal is kept short, since the clock is running."""
        meaning = self._compere.attempt(self._film, *actions)
        return structs.replace(meaning, complete=True) if isinstance(meaning, Refuse) else meaning

    def _nobody(self, number: int) -> list[Choice]:
        """Whatever shows that the table wants to get on ends the wait, and so brings the key."""
        phrases, move_on = self._phrases, Play(NoSteal())
        others = phrases("table.no", "table.skip", "quiz.pass", "quiz.last_answer", "quiz.tell_more")
        return [
            Choice(phrases("film.nobody"), move_on, offered=True, number=number),
            Choice(others + Phrases(phrases("table.roll")), move_on, tappable=False),
        ]

    def _passes(self) -> list[Choice]:
        """Whoever is known to pass does so only for themselves."""
        film, phrases, speaker = self._film, self._phrases, self._context.speaker
        choices = [
            Choice(
                phrases("quiz.passes", name=ways_to_name(film.players, seat)), self._attempt(PassSteal(seat))
            )
            for seat in film.seats
        ]
        if speaker is not None:
            choices.append(Choice(phrases("quiz.pass"), self._attempt(PassSteal(speaker)), tappable=False))
        return choices

    def _buzzes(self, name: str) -> list[Choice]:
        return [
            Choice(
                self._phrases(name, name=ways_to_name(self._film.players, seat)), self._attempt(Buzz(seat))
            )
            for seat in self._film.seats
        ]

    def _who(self) -> Prompt:
        choices: list[Offer] = [
            structs.replace(each, offered=isinstance(each.meaning, Play))
            for each in self._buzzes("film.it_was")
        ]
        if self._context.speaker is not None:
            mine = self._attempt(Buzz(self._context.speaker))
            choices.append(Choice(self._phrases("film.it_was_me"), mine))
        else:
            choices.append(Choice(self._phrases("film.it_was_me"), Refuse(line("film.name_please"))))
        return Prompt(
            "thief",
            [line("film.ask_thief")],
            line("film.help_thief", names=self._names),
            [*choices, *self._passes(), *self._nobody(len(self._thieves) + 1)],
        )

    def _ruling(self, seat: int) -> Prompt:
        name, right, wrong = player(self._film, seat), Play(TrySteal(True)), Play(TrySteal(False))
        return question.ruling_prompt(self._phrases, self._draw.card, name, right, wrong)

    def _question(self, seat: int | None) -> Prompt:
        """The same question, with its answers taken as that player's steal."""

        def play(action: Answer | AskTable, _: str) -> Meaning:
            if isinstance(action, Answer) and not action.heard:
                return Play(NoSteal()) if seat is None else self._attempt(PassSteal(seat))
            tried = TrySteal(action.right, action.heard) if isinstance(action, Answer) else TrySteal(None)
            if seat is None or seat == self._steal.seat:
                return Play(tried)
            return self._attempt(Buzz(seat), tried)

        return question.question_prompt(
            self._phrases,
            self._draw,
            line("film.ask_steal"),
            options=bool(self._film.options),
            name="",
            knowledge=self._context.content.kit(Knowledge),
            play=play,
        )

    def _speaker(self) -> int | None:
        """Whose an answer is that comes with no name."""
        if self._context.speaker is not None:
            return self._context.speaker
        # Aloud, it may as well be a second try by the player who missed.
        return self._thieves[0] if self._context.typed and len(self._thieves) == 1 else None

    def _answer(self) -> Prompt:
        film, seat = self._film, self._steal.seat
        asked = self._question(self._speaker())
        options = [each for each in asked.offered if each.label]
        # The options are left to the keys and the voice, since a button must say whose answer it is.
        unnamed = [
            structs.replace(each, offered=False, tappable=not isinstance(each.meaning, Play))
            if isinstance(each, Choice)
            else each
            for each in asked.choices
        ]
        order = question.options_read(self._draw, options=bool(film.options))
        spare = [structs.replace(each, number=order.index(each.label) + 1) for each in options]
        if not order:
            spare = [Choice(self._phrases("quiz.ask_table"), Play(TrySteal(None)), number=2)]
        ask = line("film.ask_steal") if seat is None else line("film.go_on", name=player(film, seat))
        hints = asked.hints or Hints()
        cues = [self._phrases("film.nobody")[0]]
        cues += [self._phrases("film.says", name=player(film, each))[0] for each in self._thieves]
        return replace(
            asked,
            kind="steal",
            ask=[ask],
            again=ask,
            help=line("film.help_steal", names=self._names, name=self._names.items[0]),
            easier=None,
            choices=[
                *self._passes(),
                *self._nobody(len(order) + 1),
                *self._by_name(options),
                *self._buzzes("film.buzz"),
                Choice(self._phrases("film.i_steal"), self._my_buzz(), tappable=False),
                *unnamed,
            ],
            spare=spare,
            reader=partial(self._read, asked),
            hints=replace(hints, phrases=(*hints.phrases, *cues)),
            outcomes=(),
        )

    def _my_buzz(self) -> Meaning:
        seat = self._speaker()
        return Tell(line("film.name_first")) if seat is None else self._attempt(Buzz(seat))

    def _by_name(self, options: list[Choice]) -> Iterator[Offer]:
        for seat in self._thieves:
            name = ways_to_name(self._film.players, seat)
            for option in options:
                tried = TrySteal(option.label == self._draw.card.answer, option.label)
                yield Choice(
                    self._phrases("film.steal_with", name=name[:1], answer=option.label),
                    self._attempt(Buzz(seat), tried),
                )
            if not options:
                yield Opener(self._phrases("film.says", name=name), partial(self._typed_for, seat))

    def _typed_for(self, seat: int, text: str) -> Meaning:
        return self._judged(self._question(seat), Transcript(text))[0]

    def _read(self, asked: Prompt, heard: Transcript) -> tuple[Meaning, Strength]:
        """ "Ben says Jaws" is Ben's, whoever says it. "Simon Says Die" is a title."""
        plain = self._judged(asked, heard)
        found = pattern("relayed").match((heard.whole if isinstance(heard, Claim) else "") or heard.text)
        if not found or not word_set("first_person").isdisjoint(who := words(found["who"])):
            return plain
        if plain[1] is Strength.CERTAIN and found["who"] in heard.text:
            return plain
        seat = seat_named(who, people(self._film), spoken=heard.spoken)
        meaning, strength = self._judged(self._question(seat), replace(heard, text=found["answer"]))
        # With a name in front, there is no doubt that it is meant for the host.
        sure = seat is not None and strength is not Strength.WEAK
        return meaning, Strength.CERTAIN if sure else strength

    @staticmethod
    def _judged(asked: Prompt, heard: Transcript) -> tuple[Meaning, Strength]:
        assert asked.reader
        return asked.reader(heard)


def while_held(phrases: Phrasebook, film: Film) -> list[Offer]:
    """The verdict can be disputed, but nothing that would tell the key is on offer."""
    name = ways_to_name(film.players, film.turn)
    return question.verdict_choices(phrases, None, False, name, between=False)


def disputes(phrases: Phrasebook, film: Film, stolen: Stolen) -> list[Offer]:
    """A bare "overrule" is about the steal. The miss before it is overruled by its player's name."""
    missed = ways_to_name(film.players, stolen.before.turn)
    named = [way for way in phrases("quiz.was_right", name=missed) if any(each in way for each in missed)]
    thief = ways_to_name(film.players, stolen.seat)
    verdict = ["quiz.was_wrong", "quiz.was_right"]
    disputed, agreed = verdict if stolen.right else reversed(verdict)
    already = line("quiz.already_right" if stolen.right else "quiz.already_wrong")
    asking = shall_i(phrases, line("quiz.how_to_dispute"), Play(OverruleSteal()))
    return [
        Choice(phrases("quiz.overrule") + phrases(disputed, name=thief), Play(OverruleSteal())),
        Choice(phrases(agreed, name=thief), Tell(already)),
        Choice(Phrases(named) + meant("quiz.was_right", name=missed), Play(Overrule())),
        Choice(phrases("quiz.misheard"), asking, tappable=False),
    ]


def announce(before: Film, action: Action, after: Film) -> Iterator[Item]:
    if isinstance(action, AllowSteals):
        yield line("film.steals_on" if action.on else "film.steals_off")
    elif isinstance(action, Answer) and after.steal and before.draw:
        yield from verdicts.verdict(False)
        yield _miss(before, action)
    elif isinstance(action, PassSteal):
        yield line("film.passes_steal", name=player(before, action.seat))
    elif isinstance(action, OverruleSteal) and after.stolen:
        yield from verdicts.overruled(after.stolen.right, player(after, after.stolen.seat))
        if not after.stolen.right:
            yield line("film.steal_back")
        yield from _outcome(after.stolen, after)
    elif before.steal and not after.steal and before.draw:
        card = before.draw.card
        if isinstance(action, Buzz | TrySteal) and after.stolen:
            yield from _verdict(
                after.stolen, ruled=bool(before.steal.answer and before.steal.seat is not None)
            )
            yield from _outcome(after.stolen, after)
        elif not (isinstance(action, ThrowOut) and action.spoilt):
            # However the wait ends, the table hears the key.
            yield question.about(card, "film.unstolen", answer=card.answer)


def _miss(asked: Film, answer: Answer) -> Line:
    assert asked.draw
    if not answer.heard:
        return line("film.open_pass")
    if verdicts.names_one_of(answer, asked.draw.card.wrong):
        return line("film.open_wrong")
    return question.about(
        asked.draw.card, "film.open_heard", wrong=line("film.open_wrong"), heard=answer.heard
    )


def _verdict(stolen: Stolen, *, ruled: bool) -> Iterator[Item]:
    held, name = stolen.before, player(stolen.before, stolen.seat)
    assert held.draw and held.steal and held.steal.answer
    card, answer = held.draw.card, Answer(stolen.right, held.steal.answer.heard)
    if stolen.right and not ruled:
        yield from verdicts.verdict(True)
        yield question.about(card, "film.stolen", name=name, answer=card.answer)
    else:
        yield from verdicts.announce_answer(card, answer, name, ruled=ruled)


def _outcome(stolen: Stolen, after: Film) -> Iterator[Item]:
    held, name = stolen.before, player(after, stolen.seat)
    if not stolen.right:
        yield line("film.now_barred", name=name)
    elif not held.for_points and held.ring in held.figures[stolen.seat].tokens:
        yield line("film.for_glory", name=name)
    else:
        yield reward(held, stolen.seat, after)
