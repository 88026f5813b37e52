"""Asking a question card, taking the answer, and the table's say over the verdict."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from voice_host.dialogue.common_prompts import shall_i, yes_or_no
from voice_host.language.phrases import Phrasebook, Phrases, meant
from voice_host.locales.en.cross_references import sums_up
from voice_host.locales.en.normalise import words
from voice_host.locales.en.options import split_option
from voice_host.locales.en.small_talk import answer_trimmings
from voice_host.locales.en.sounds import likeness
from voice_host.locales.en.spoken import number_words, ordinal, spelled
from voice_host.locales.en.vocabulary import entries, pattern
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.lines import Either, Line, line
from voice_host.quiz.cards import Answer, AskTable, Card, Draw, Overrule, ThrowOut
from voice_host.quiz.judging.judge import Basis, Verdict, judge
from voice_host.quiz.judging.key import AnswerKey
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.quiz.judging.resemblance import core, form_words
from voice_host.understanding.prompt import (
    Ambiguous,
    Choice,
    Claim,
    Listening,
    Meaning,
    Miss,
    Offer,
    Opener,
    Play,
    Prompt,
    Refuse,
    Shown,
    Strength,
    Tell,
    offer,
)

ANSWER_SECONDS = 30.0
ANSWER_PAUSE_SECONDS = 0.8
DECOY_LIKENESS = 0.75
MakeMove = Callable[[Answer | AskTable, str], Meaning]
"""From what the player has done, and the answer or option on the card that it was taken for."""
_STRENGTHS = {Basis.EXACT: Strength.CERTAIN, Basis.LISTED: Strength.GOOD, Basis.KNOWN: Strength.FAIR}


def about(card: Card, name: str, /, **values: object) -> Line:
    """A line that holds some of a card's words, and so needs its pronunciations."""
    return Line(name, values, card.say)


def options_read(draw: Draw, *, options: bool) -> tuple[str, ...]:
    """A pack's question that makes no sense without its options gets them in any game."""
    card = draw.card
    needs_options = pattern("needs_options").search(card.question) or card.answer in ("True", "False")
    needs_options = needs_options or any(map(sums_up, draw.order))
    reads = draw.reads_options(options) or (card.wrong and needs_options and card.id.startswith("pk-"))
    return draw.order if reads else ()


def question_prompt(
    phrases: Phrasebook,
    draw: Draw,
    intro: Line,
    *,
    options: bool,
    name: Line | str,
    knowledge: Knowledge,
    play: MakeMove = lambda action, _: Play(action),
) -> Prompt:
    card = draw.card
    order, removed = options_read(draw, options=options), draw.removed(options)
    key = AnswerKey.of(card, knowledge, order)
    read_out = [_option(card, place, text) for place, text in enumerate(order, 1)]
    left = [said for said, text in zip(read_out, order, strict=True) if text not in removed]
    ask = [intro]
    if card.description:
        ask.append(about(card, "quiz.frame", description=card.description))
    ask.append(about(card, "quiz.question", question=card.question))
    asking = [*ask, *read_out, line("quiz.how_options" if order else "quiz.how_outright")]
    if draw.hints:
        asking = [_hint(draw, removed), *ask[-1:], *left]

    no_options = "quiz.photo_has_no_options" if card.frame and options else "quiz.no_options"
    passes = Phrases(phrases("quiz.passes", name=name) if name and isinstance(name, str) else ())
    choices: list[Offer] = []
    for place, text in enumerate(order, 1):
        option = phrases(
            "quiz.place", number=number_words(place), ordinal=ordinal(place), letter=chr(96 + place)
        )
        choices += [
            Choice(
                option.first,
                play(Answer(text == card.answer, f"{option[0]}, {text}"), text),
                text not in removed,
                text,
            ),
            Choice(
                phrases("quiz.repeat_option", option=option).meant("quiz.repeat_option", number=str(place)),
                Tell(read_out[place - 1]),
            ),
            Choice(
                phrases("quiz.spell_option", option=option).meant("quiz.spell_option", number=str(place)),
                spell(card, text),
            ),
        ]
    if card.answer in ("True", "False"):
        choices += [
            Choice(phrases(f"table.{word}"), play(Answer(card.answer == meant, meant), meant))
            for word, meant in (("yes", "True"), ("no", "False"))
        ]
    choices += [
        offer(phrases("quiz.pass") + passes, play(Answer(right=False), "")),
        Choice(meant("quiz.thinking") + meant("quiz.denial"), Miss(talk=True, thinking=True)),
        Choice(meant("quiz.hedge"), Ambiguous(line("quiz.which"))),
        Choice(phrases("quiz.ask_table"), play(AskTable(), "")),
        Choice(phrases("quiz.throw_out"), Play(ThrowOut())),
        Choice(phrases("quiz.options"), Tell(*left or [line(no_options)])),
        Choice(phrases("quiz.question"), Tell(*ask[1:])),
        Opener(phrases("quiz.spell"), partial(_spell_from, card, " ".join((card.text, *order)))),
        Opener(phrases("quiz.what_is_a"), lambda _: Tell(line("quiz.ask_someone"))),
        Opener(Phrases(phrases("quiz.what_is")), partial(_asking_about, " ".join((card.text, *order)))),
    ]
    # The right answer is never hinted alone, nor in a telling place.
    candidates = (*_decoy(card), *draw.order) if card.wrong else ()
    spoken_places = [
        f"{label} {number_words(place)}".strip()
        for place in range(1, len(order) + 1)
        for label in ("number", "")
    ]
    return Prompt(
        "answer",
        asking,
        line("quiz.help_options" if order else "quiz.help_outright"),
        choices,
        again=line("quiz.again", name=name),
        easier=line("quiz.easier_options", places=Either(spoken_places[::2]))
        if order
        else line("quiz.easier_outright"),
        reader=partial(_read_answer, key, ask[-1], play),
        reads="quiz.answer",
        listed=key.lists,
        hints=Hints(
            likely=tuple(f"number {at}, {text}" for at, text in enumerate(order, 1)) if order else candidates,
            phrases=(*key.accepted, *card.wrong, *_decoy(card), *entries("lead_ins"), *spoken_places),
            respellings=card.say,
            free=not card.wrong,
        ),
        listening=Listening(seconds=ANSWER_SECONDS, pause=ANSWER_PAUSE_SECONDS),
        question=card.id,
        question_text=card.question,
        shown=Shown(
            [text for text in (card.description, card.question) if text],
            card.image,
            notes=asking[:1] if draw.hints else (),
        ),
        outcomes=[Play(Answer(right=True, heard=card.answer)), Play(Answer(right=False, heard="that"))],
    )


def _asking_about(said_aloud: str, asked: str) -> Meaning | None:
    """ "What are boars?" is no answer. Only what has been read out counts, so that it gives nothing away."""
    subject = " ".join(words(pattern("around_subject").sub("", asked)))
    was_read = subject and f" {subject.removesuffix('s')}" in f" {' '.join(words(said_aloud))}"
    return Tell(line("quiz.ask_someone")) if was_read else None


def _decoy(card: Card) -> list[str]:
    """The near miss that a hinted recogniser would take for the answer. More would cost right answers."""
    nearest = max(card.near_misses, key=partial(likeness, card.answer), default="")
    return [nearest] if nearest and likeness(card.answer, nearest) >= DECOY_LIKENESS else []


def _hint(draw: Draw, removed: Sequence[str]) -> Line:
    card = draw.card
    if draw.hints_a_letter:
        letter, sounds = spelled("".join(form_words(card.answer))[:1])
        return Line("quiz.hint_letter", {"letter": letter}, sounds)
    return about(card, "quiz.hint_not", option=removed[-1]) if removed else line("quiz.hint_options")


def _option(card: Card, place: int, text: str) -> Line:
    name = "quiz.numeric_option" if text[:1].isdigit() else "quiz.option"
    return about(card, name, number=number_words(place), option=text.rstrip("."))


def _read_answer(
    key: AnswerKey, question: Line, play: MakeMove, heard: Transcript
) -> tuple[Meaning, Strength]:
    judgement = judge(key, heard)
    if judgement.basis is Basis.UNSETTLED_DATE:
        return play(AskTable(), ""), Strength.GOOD
    if judgement.basis is Basis.FILM:
        named = key.names_the_film(core(answer_trimmings(words(heard.text))[-1]))
        return Tell(line("quiz.that_film" if named else "quiz.not_that_film"), question), Strength.FAIR
    if judgement.verdict is Verdict.UNSURE:
        return _asking_again(key, heard, judgement.basis), Strength.WEAK
    text = " ".join(heard.text.split()).strip(" .?!")
    place, rest = split_option(words(text))
    if place is not None and not rest and judgement.basis is Basis.LISTED:
        text = f"{text}, {judgement.taken_as}"
    answer = Answer(judgement.verdict is Verdict.RIGHT, text)
    move = play(answer, judgement.taken_as)
    if isinstance(move, Play):
        move = Play(*move.actions, taken_as=judgement.taken_as)
    return move, _STRENGTHS.get(judgement.basis, Strength.WEAK)


def _asking_again(key: AnswerKey, heard: Transcript, doubt: Basis) -> Meaning:
    match doubt:
        case Basis.WHICH:
            return Ambiguous(line("quiz.which"))
        case Basis.OTHER_WORDS:
            return Ambiguous(line("quiz.not_an_option" if key.options else "quiz.other_words"))
        case Basis.NOT_AN_OPTION:
            return Miss(line("quiz.not_an_option"))
        case Basis.NO_SUCH_OPTION if len(words(heard.text)) > 1:
            return Miss(line("quiz.not_an_option" if key.options else "quiz.no_options"))
    return Miss(talk=doubt is Basis.TALK)


def spell(card: Card, text: str) -> Tell:
    letters, sounds = spelled(text)
    return Tell(
        about(card, "quiz.spelling_of", text=text), Line("quiz.spelling", {"letters": letters}, sounds)
    )


def _spell_from(card: Card, said_aloud: str, wanted: str) -> Meaning:
    """Only from what has been read out, so that spelling gives nothing away."""
    tokens = re.findall(r"[\w'’-]+", said_aloud)
    spans = [" ".join(tokens[at : at + size]) for size in (1, 2, 3) for at in range(len(tokens))]
    sounds = dict(card.say)
    score, text = max(
        (max(likeness(wanted, span), likeness(wanted, sounds.get(span, span))), span) for span in spans
    )
    return spell(card, text) if score >= 0.6 else Tell(line("quiz.cannot_spell"))


def ruling_prompt(phrases: Phrasebook, card: Card, name: str, right: Play, wrong: Play) -> Prompt:
    """The table hears the key, and says which of the two moves is made."""
    reveal = about(card, "quiz.reveal", answer=card.answer)
    return yes_or_no(
        phrases,
        "ruling",
        [reveal, line("quiz.ask_ruling", name=name)],
        right,
        wrong,
        Choice(phrases("quiz.was_right", name=name), right),
        Choice(phrases("quiz.was_wrong", name=name), wrong),
        Choice(phrases("quiz.throw_out"), Play(ThrowOut())),
        Choice(phrases("quiz.last_answer"), Tell(reveal)),
    )


def verdict_choices(
    phrases: Phrasebook, card: Card | None, right: bool, name: Sequence[str], *, between: bool
) -> list[Offer]:
    """What can still be done about the last verdict. `between` questions, "I said" is a protest."""
    agreed, disputed = ("quiz.was_right", "quiz.was_wrong")[:: 1 if right else -1]
    dispute = shall_i(phrases, line("quiz.how_to_dispute"), Play(Overrule()))
    choices: list[Offer] = [
        Choice(phrases("quiz.overrule") + phrases(disputed, name=name), Play(Overrule())),
        Choice(
            phrases(agreed, name=name), Tell(line("quiz.already_right" if right else "quiz.already_wrong"))
        ),
        Choice(phrases("quiz.misheard"), dispute, tappable=False),
        *([Opener(phrases("quiz.i_said"), lambda _: dispute)] if between else []),
    ]
    return [*choices, *about_last_card(phrases, card)] if card else choices


def about_last_card(phrases: Phrasebook, card: Card) -> list[Offer]:
    return [
        Choice(phrases("quiz.throw_out_last", "quiz.throw_out"), Play(ThrowOut(answered=True))),
        Choice(
            phrases("quiz.last_answer"), Tell(answer := about(card, "quiz.last_answer", answer=card.answer))
        ),
        Choice(
            phrases("quiz.last_question", "quiz.question"),
            Tell(about(card, "quiz.last_question", question=card.text), answer),
        ),
        Choice(
            phrases("quiz.tell_more"),
            Tell(about(card, "quiz.more", more=card.more) if card.more else line("quiz.no_more")),
            tappable=bool(card.more),
        ),
        Choice(phrases("quiz.spell_answer"), spell(card, card.answer)),
        Opener(phrases("quiz.spell"), partial(_spell_from, card, " ".join((card.text, card.answer)))),
    ]


def conferring(phrases: Phrasebook, prompt: Prompt) -> Prompt:
    """The team talks it over, naming answers as it goes, so only a final answer counts."""
    cue, hints = phrases("quiz.final_answer")[0], prompt.hints or Hints()
    choices = [
        structs.replace(each, phrases=Phrases([f"{cue}, {each.phrases[0]}"]) + each.phrases)
        if isinstance(each, Choice) and each.offered
        else each
        for each in prompt.choices
    ]
    hints = replace(hints, likely=(*hints.likely, cue), phrases=(*hints.phrases, cue))
    return replace(
        prompt,
        ask=[
            *(each for each in prompt.ask if not each.name.startswith("quiz.how_")),
            line("quiz.how_confer"),
        ],
        choices=choices,
        listening=replace(prompt.listening, seconds=0, cue=cue),
        hints=hints,
    )


def for_a_team(phrases: Phrasebook, card: Card, prompt: Prompt) -> Prompt:
    """A team's first shout is not its answer. So the host checks, unless it is called the final one."""
    reader, cue = prompt.reader, phrases("quiz.final_answer")[0]
    assert reader

    def read(heard: Transcript) -> tuple[Meaning, Strength]:
        meaning, strength = reader(heard)
        whole = (heard.whole if isinstance(heard, Claim) else "") or heard.text
        # Whoever types has the keyboard, and speaks for the team. The "!" of "Mamma Mia!" is no shout.
        shouted = heard.spoken or (whole.endswith("!") and whole not in (card.answer, *card.wrong))
        answer = meaning.actions[0] if isinstance(meaning, Play) else None
        if shouted and isinstance(answer, Answer) and cue not in whole.lower():
            return shall_i(phrases, about(card, "quiz.team_check", text=answer.heard), meaning), strength
        return meaning, strength

    hints = prompt.hints or Hints()
    return replace(prompt, reader=read, hints=replace(hints, phrases=(*hints.phrases, cue)))


def no_verdict_choices(phrases: Phrasebook) -> list[Offer]:
    about_verdicts = (
        "quiz.overrule",
        "quiz.not_an_answer",
        "quiz.throw_out",
        "quiz.throw_out_last",
        "quiz.last_answer",
        "quiz.tell_more",
    )
    disputes = Phrases(phrases("quiz.was_right", "quiz.was_wrong", name="that"))
    disputes += meant("quiz.was_right") + meant("quiz.was_wrong")
    return [Choice(disputes + phrases(*about_verdicts), Refuse(line("quiz.no_verdict")))]
