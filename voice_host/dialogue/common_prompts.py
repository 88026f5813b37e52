"""Prompts that every game uses: yes or no, and a roll of the die."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import structs

from voice_host.engine.actions import DIE, Teach, UseDice
from voice_host.language.phrases import Phrasebook, Phrases, meant
from voice_host.locales.en.normalise import words
from voice_host.locales.en.small_talk import opening_yes_or_no
from voice_host.locales.en.spoken import number_words
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.lines import Line, line
from voice_host.understanding.prompt import (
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


def shall_i(phrases: Phrasebook, ask: Line, then: Meaning) -> Ambiguous:
    return Ambiguous(
        ask, [offer(phrases("table.yes"), then), offer(phrases("table.no"), Miss(declined=True))]
    )


def advising(phrases: Phrasebook, advice: Line, move: Meaning) -> Ambiguous:
    """Advice that ends in an offer to make the move, so that "do that" means something."""
    return replace(shall_i(phrases, advice, move), unasked=True)


def own_die(
    phrases: Phrasebook,
    ask: Line,
    name: Sequence[str],
    rolled: Callable[[int], Meaning],
    others: Sequence[Sequence[str]] = (),
) -> Prompt:
    """`others`: the ways to name each player whose die is not wanted yet."""

    def said(values: list[str], who: Sequence[str]) -> Phrases:
        if not who:
            return phrases("table.rolled", value=values)
        return phrases("table.name_rolled", name=who, value=values).meant(
            "table.rolled", name=who, value=values
        )

    def own(values: list[str]) -> Phrases:
        return Phrases(phrases("table.rolled", value=values)) + said(values, name)

    choices = [offer(own([number_words(value)]), rolled(value)) for value in DIE]
    choices += [
        Choice(own(IMPOSSIBLE_ROLLS), Refuse(line("table.no_such_roll"))),
        Choice(phrases("table.roll"), Refuse(line("table.your_dice"))),
    ]
    for who in others:
        faces = meant("table.rolled", name=who, value=map(str, DIE))
        choices.append(Choice(faces, Refuse(line("table.other_die", name=name[0]), complete=True)))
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
        Choice(phrases("table.teach", "table.newcomer") + meant("table.rules"), yes),
        Choice(phrases("table.skip", "table.go") + meant("table.no_lesson"), no),
    )
    return yes_or_no(phrases, "lesson", [ask], yes, no, *more)


def not_started(phrases: Phrasebook) -> Choice:
    about_play = phrases(
        "table.score", "table.whose_turn", "table.who_is_next", "table.where_am_i", "table.stop_now"
    )
    return Choice(about_play, Tell(line("table.not_started")))


def follow_up(phrases: Phrasebook, prompt: Prompt, asking: Ambiguous) -> Prompt:
    """A check-back, or a question for a missing part. It takes a reply, a no, or simply the next command."""
    no = phrases("table.no")
    declines = any(isinstance(each, Choice) and no[0] in each.phrases for each in asking.options)
    cancel = [] if declines else [Choice(no, Miss(declined=True))]
    behind = [
        structs.replace(each, offered=False) if isinstance(each, Choice) else each for each in prompt.choices
    ]
    listening = replace(prompt.listening, seconds=prompt.listening.seconds or REPLY_SECONDS)
    asked = replace(
        prompt,
        kind="check_back",
        choices=[*asking.options, *cancel, *behind],
        listening=listening,
        outcomes=(),
    )
    hints = prompt.hints or Hints()
    # Asked about one answer, people as often give another as say no.
    answers = hints.likely if prompt.question else ()
    return replace(asked, hints=replace(hints, likely=(*asked.replies, *answers)))
