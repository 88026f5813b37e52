"""Prompts that every game uses: yes or no, and a roll of the die."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voice_host.dialogue.prompt import (
    REPLY_SECONDS,
    Ambiguous,
    Choice,
    Meaning,
    Miss,
    Offer,
    Play,
    Prompt,
    Refuse,
    Strength,
    Tell,
    offer,
)
from voice_host.engine.actions import DIE, Teach, UseDice
from voice_host.language.phrases import Phrasebook, Phrases, meant
from voice_host.locales.en.normalise import words
from voice_host.locales.en.small_talk import opening_yes_or_no
from voice_host.locales.en.spoken import number_words
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.lines import Line, line

IMPOSSIBLE_ROLLS = [str(value) for value in (0, *range(7, 21))]


def yes_or_no(
    phrases: Phrasebook, kind: str, ask: Sequence[Line], yes: Meaning, no: Meaning, *more: Offer
) -> Prompt:
    choices = [offer(phrases("table.yes"), yes), offer(phrases("table.no"), no), *more]

    def read(heard: Transcript) -> tuple[Meaning, Strength]:
        """ "No thanks, we know the rules"."""
        said = words(heard.text)
        meant = opening_yes_or_no(said) if heard.confidence >= 0.5 else None
        return Miss(talk=len(said) > 4) if meant is None else yes if meant else no, Strength.WEAK

    return Prompt(kind, ask, line("table.help_yes_no"), choices, again=ask[-1], reader=read)


def own_die(phrases: Phrasebook, ask: Line, name: Sequence[str], rolled: Callable[[int], Meaning]) -> Prompt:
    def said(values: list[str]) -> Phrases:
        return phrases("table.rolled", value=values) + phrases("table.name_rolled", name=name, value=values)

    choices = [offer(said([number_words(value)]), rolled(value)) for value in DIE]
    choices += [
        Choice(said(IMPOSSIBLE_ROLLS), Refuse(line("table.no_such_roll"))),
        Choice(phrases("table.roll"), Refuse(line("table.your_dice"))),
    ]
    return Prompt("die", [ask], line("table.help_die"), choices, easier=line("table.easier_die"))


def hosts_die(phrases: Phrasebook, ask: Line, name: Sequence[str], rolled: Meaning) -> Prompt:
    choices = [
        offer(
            phrases("table.roll") + phrases("table.name_rolls", name=name).meant("table.roll", name=name),
            rolled,
        ),
        Choice(phrases("table.yes").wording + phrases("table.go"), rolled),
        Choice(phrases("table.rolled", value=map(str, DIE)), Refuse(line("table.my_dice"))),
    ]
    return Prompt("roll", [ask], line("table.help_roll"), choices, easier=line("table.easier_roll"))


def which_dice(phrases: Phrasebook) -> Prompt:
    mine, yours = Play(UseDice(own=False)), Play(UseDice(own=True))
    choices = [
        offer(phrases("table.hosts_dice", "table.you") + phrases("table.option", number="1"), mine),
        offer(phrases("table.own_dice", "table.us") + phrases("table.option", number="2"), yours),
        Choice(phrases("table.yes", "table.roll", "table.skip"), mine),
        Choice(phrases("table.no"), yours),
    ]
    return Prompt(
        "dice", [line("table.ask_dice")], line("table.help_dice"), choices, easier=line("table.easier_dice")
    )


def change_dice(phrases: Phrasebook, own: bool | None) -> list[Choice]:
    if own is None:
        return [
            Choice(phrases("table.own_dice"), Play(UseDice(own=True))),
            Choice(phrases("table.hosts_dice"), Play(UseDice(own=False))),
        ]
    now, other = ("table.own_dice", "table.hosts_dice") if own else ("table.hosts_dice", "table.own_dice")
    return [
        Choice(phrases(other), Play(UseDice(not own))),
        Choice(phrases(now), Refuse(line("table.same_dice"))),
    ]


def dice_chosen(action: UseDice) -> Line:
    return line("table.own_dice_chosen" if action.own else "table.hosts_dice_chosen")


def lesson(phrases: Phrasebook, ask: Line) -> Prompt:
    yes, no = Play(Teach(wanted=True)), Play(Teach(wanted=False))
    more = (
        Choice(phrases("table.teach") + meant("table.rules"), yes),
        Choice(phrases("table.skip", "table.go") + meant("table.no_lesson"), no),
    )
    return yes_or_no(phrases, "lesson", [ask], yes, no, *more)


def not_started(phrases: Phrasebook) -> Choice:
    about_play = phrases("table.score", "table.whose_turn", "table.who_is_next", "table.where_am_i")
    return Choice(about_play, Tell(line("table.not_started")))


def follow_up(phrases: Phrasebook, prompt: Prompt, asking: Ambiguous) -> Prompt:
    """A check-back, or a question for a missing part. It takes a reply, a no, or simply the next command."""
    no = phrases("table.no")
    declines = any(isinstance(each, Choice) and no[0] in each.phrases for each in asking.options)
    cancel = [] if declines else [Choice(no, Tell(line("session.not_that")))]
    behind = [replace(each, offered=False) if isinstance(each, Choice) else each for each in prompt.choices]
    listening = replace(prompt.listening, seconds=prompt.listening.seconds or REPLY_SECONDS)
    asked = replace(
        prompt,
        kind="check_back",
        choices=[*asking.options, *cancel, *behind],
        listening=listening,
        outcomes=(),
    )
    hints = prompt.hints or Hints()
    return replace(asked, hints=replace(hints, likely=tuple(asked.replies)))
