"""The part of a compere that every game with questions shares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from voice_host.dialogue import common_prompts
from voice_host.dialogue.house_rules import KEYED, HouseCompere, S
from voice_host.dialogue.register import stored_needs
from voice_host.engine.actions import Action
from voice_host.engine.house_rules import AutoRoll, Seated
from voice_host.engine.people import Level
from voice_host.language.phrases import Phrases
from voice_host.ports.history import History
from voice_host.ports.lines import Line, line
from voice_host.quiz import members
from voice_host.quiz.aids import HINTS, Hint, Regroup, Rest, SetHints, SetLevel
from voice_host.quiz.cards import Answer, Draw, Overrule, Pile, ThrowOut
from voice_host.quiz.deck import Audience, Deck, is_from_pack
from voice_host.quiz.sources import TASTES, deck_of, source
from voice_host.understanding.prompt import (
    Ambiguous,
    Change,
    Choice,
    Form,
    Meaning,
    Offer,
    Play,
    Prompt,
    Refuse,
    TakeBack,
    Tell,
    offer,
)

_LEVELS: dict[str, Level] = {
    "quiz.easier_for": "easier",
    "quiz.harder_for": "harder",
    "quiz.mixed_for": "mixed",
    "quiz.child": "child",
}
_TABLE_RULES = ("ruling", "foul")
_EASIEST_FIRST = ("child", "easier", "mixed", "harder")


def audience(state: Seated, seat: int, member: str = "") -> Audience:
    """`member`: who answers for the team. Where it answers as one, the easiest level in it holds."""
    levels = [state.house.needs.of(name).level for name in state.names_at(seat)]
    if member:
        level = state.house.needs.of(member).level or levels[0]
    else:
        level = min(filter(None, levels), key=_EASIEST_FIRST.index, default="")
    return Audience(level, with_child="child" in levels)


class Quizmaster(HouseCompere[S]):
    titles_only = False
    preferences: Sequence[str] = (*_LEVELS, "table.blind")
    keyed: Sequence[str] = (
        "quiz.ask_table",
        "quiz.overrule",
        "quiz.throw_out",
        "quiz.hint",
        "quiz.tell_more",
    )
    house_rules: Sequence[str] = (
        *KEYED,
        *_LEVELS,
        "quiz.set_hints",
        "table.say_roll",
        "table.auto_roll",
        *TASTES,
        *(f"quiz.level_{level}" for level in ("easier", "mixed", "harder")),
    )

    @property
    def deck(self) -> Deck:
        return deck_of(self.context)

    def rolling(self) -> list[Action]:
        """For the opening. A save without it, as from the first release, waits for "roll"."""
        return [] if self.context.settings.say_roll else [AutoRoll(on=True)]

    def audience(self, state: Any, /) -> Audience:
        return audience(state, state.turn)

    def draw(self, ring: int, pile: Pile, audience: Audience) -> Draw:
        return self.deck.draw(ring, pile, audience, titles_only=self.titles_only)

    def amend(self, start: Any, state: Any, /) -> Action | None:
        """A question that was drawn for grown-ups does not stay open when it becomes a child's."""
        if not (start.draw and state.draw and start.draw.card == state.draw.card and state.phase == "answer"):
            return None
        was, now = self.audience(start), self.audience(state)
        if was.needs_care or not now.needs_care or self.deck.is_safe(state.draw.card):
            return None
        return ThrowOut(for_good=False)

    def quiz_choices(self, state: Any) -> list[Offer]:
        phrases = self.phrases
        people = {state.name_of(seat): ways for seat, ways in self.seated(state).items()}
        people |= {name: (name,) for seat in state.seats for name in state.names_at(seat)[1:]}

        def set_level(level: Level, name: str) -> Meaning:
            was = state.house.needs.of(name) or stored_needs(self.context.settings, name)
            if was.level == "child" and level in ("easier", "harder"):
                # Whoever asks for that does not mean a child to hear questions for grown-ups.
                return Refuse(line("quiz.stays_a_child", name=name), complete=True)
            return self.attempt(state, SetLevel(name, level, was.level))

        def rolling(on: bool) -> Meaning:
            if state.own_dice:
                return Change({"say_roll": not on}, line("table.your_dice"))
            return self.attempt(state, AutoRoll(on))

        rolled = state.house.auto_roll and not state.own_dice
        return [
            *(Form(name, {"name": people}, partial(set_level, level)) for name, level in _LEVELS.items()),
            Form(
                "quiz.set_hints",
                {"count": {each: (str(each),) for each in HINTS}},
                lambda count: self.attempt(state, SetHints(count)),
            ),
            Form(
                "quiz.hints_of",
                {"name": self.seated(state)},
                lambda seat: Tell(
                    line("quiz.hints_of", name=state.players[seat].called, count=state.aids.left(seat))
                ),
            ),
            Choice(phrases("quiz.no_hints"), self.attempt(state, SetHints(0))),
            Choice(
                phrases("quiz.hint"),
                self.attempt(state, Hint()) if state.phase == "answer" else Refuse(line("quiz.no_hint_now")),
            ),
            Choice(phrases("table.say_roll"), rolling(on=False)),
            Choice(phrases("table.auto_roll"), rolling(on=True)),
            Choice(
                # Nobody asks for a roll during a question, so there only the word itself is taken for one.
                Phrases(phrases("table.roll")) if state.phase == "answer" else phrases("table.roll"),
                Tell(line("table.rolled_already")) if rolled else Refuse(line("table.no_roll_now")),
                tappable=False,
            ),
        ]

    def no_answer_yet(self, state: Any) -> list[Choice]:
        """ "That was a joke, she hadn't answered": the verdict goes, and a fresh question is offered."""
        phrases, asked = self.phrases, state.judged.before
        if not asked.draw:
            return []

        def offering() -> Prompt:
            prompt, fresh = self.prompt(asked), Play(ThrowOut(for_good=False, spoilt=True))
            replies = [
                Choice(phrases("table.yes", "quiz.throw_out"), fresh),
                Choice(phrases("table.no"), Tell(closes=True)),
            ]
            ask = [line("quiz.taken_back", name=asked.players[asked.turn].called)]
            return replace(prompt, ask=ask, choices=[*replies, *prompt.choices])

        # After another move, an undo would not reach the verdict, and the host asks first.
        replace_it = Play(ThrowOut(answered=True, for_good=False, spoilt=True))
        asking = common_prompts.shall_i(phrases, line("quiz.ask_take_back"), replace_it)
        return [Choice(phrases("quiz.not_an_answer"), TakeBack(Answer, offering, asking), tappable=False)]

    def dice_choices(self, state: Any) -> list[Choice]:
        """Where the host has the dice but waits to be asked, "you roll" may ask it to stop waiting."""
        choices = common_prompts.change_dice(self.phrases, state.own_dice)
        if state.own_dice is not False or state.house.auto_roll:
            return choices
        yes, no = self.attempt(state, AutoRoll(on=True)), Tell(line("table.waits_for_roll"))
        asking = Ambiguous(
            line("table.ask_auto_roll"),
            [offer(self.phrases("table.yes"), yes), offer(self.phrases("table.no"), no)],
        )
        return [Choice(self.phrases("table.hosts_dice"), asking, tappable=False), *choices]

    def staged(self, state: Any, /) -> dict[str, Any]:
        if not state.judged:
            return {}
        asked = state.judged.before
        # A card that has come round again must not have its answer on show.
        shown = asked.draw and not (state.draw and state.draw.card.id == asked.draw.card.id)
        answer = asked.draw.card.answer if shown else ""
        return {
            "verdict": {"name": asked.players[asked.turn].name, "right": state.judged.right, "answer": answer}
        }

    def handy(self, state: Any, last_step: Sequence[Action], /) -> Sequence[str]:
        """A second guest who reaches for Overrule must not turn the verdict back."""
        overruled = any(isinstance(action, Overrule) for action in last_step)
        if state.phase in _TABLE_RULES or self.has_secret(state):  # They would seem to be about this one.
            return ()
        return ("quiz.tell_more", "quiz.hint", *(() if overruled else ("quiz.overrule",)))

    def awaited(self, state: Any, /) -> Sequence[int]:
        return [] if state.phase in _TABLE_RULES else super().awaited(state)

    def recalled(self, before: Any, after: Any, /) -> Iterator[Line]:
        for name in after.names:
            level = after.house.needs.of(name).level
            if level == "child" and before.house.needs.of(name).level != level:
                yield line("quiz.child_known", name=name)

    def confirm(self, before: Any, action: Action, after: Any) -> Iterator[Line]:
        yield from super().confirm(before, action, after)
        match action:
            case SetLevel(name, level):
                yield line(f"quiz.{level}_for_one", name=name)
            case Draw(card) if self.deck.alone and not is_from_pack(card):
                yield line("quiz.own_instead")
            case Regroup():
                yield from members.regrouped(before, after)
            case Rest(name, out):
                yield line("table.sits_out" if out else "table.is_back", name=name)
            case SetHints(count):
                yield line("quiz.hints_set" if count else "quiz.hints_off", count=count)
            case Hint():
                left = after.aids.left(after.turn)
                yield line(
                    {0: "quiz.last_hint", 1: "quiz.one_hint_left"}.get(left, "quiz.hints_left"), count=left
                )

    def lasting(self, action: Action, *, undone: bool) -> dict[str, object]:
        """A level may be given before the names are settled, when the position cannot say what it was."""
        if not (isinstance(action, SetLevel) and undone):
            return super().lasting(action, undone=undone)
        levels = {**self.context.settings.levels, action.name.casefold(): action.was}
        return {"levels": {name: level for name, level in levels.items() if level}}

    def introduce(self, game: str) -> list[Line]:
        return [*super().introduce(game), *(source(self.deck) if self.deck.bank.packs else [])]

    def remember(self, history: History, before: Any, action: Action) -> History:
        if not isinstance(action, Draw):
            return history
        deck, child = self.deck, action.for_child
        pool = deck.pool(before.ring, self.audience(before), titles_only=self.titles_only)
        pile = [card.id for card in pool if action.widened or deck.suits(card, child=child)]
        return history.asking(action.card.id, pile, deck.bank.with_repeats)

    def thrown_out(self, action: Action, after: Any, /) -> frozenset[str]:
        return frozenset(after.pile.thrown_out if isinstance(action, ThrowOut) and action.for_good else ())
