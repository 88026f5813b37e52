"""The film game's prompts before the first turn."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from voice_host.dialogue import common_prompts, enrolment
from voice_host.dialogue.house_rules import HouseCompere
from voice_host.engine.actions import Action, Members, SetTime, Teach, UseDice
from voice_host.games.film.dialogue.places import player
from voice_host.games.film.rules.play import RULES
from voice_host.games.film.rules.position import (
    PLAYERS,
    AllowSteals,
    Browse,
    Confer,
    Film,
    Phase,
    Place,
    Shorten,
    Variant,
    Vary,
)
from voice_host.language.names import ways_to_name
from voice_host.language.phrases import Matcher, Phrases
from voice_host.locales.en.durations import seconds_in
from voice_host.locales.en.normalise import words
from voice_host.locales.en.vocabulary import pattern
from voice_host.ports.hearing import Transcript
from voice_host.ports.lines import Either, line
from voice_host.quiz import members, setup
from voice_host.quiz.cards import AskWith
from voice_host.understanding.prompt import Choice, Meaning, Miss, Opener, Play, Prompt, Strength, offer

USUAL_MINUTES = (20, 10, 30)


class SettingUp:
    def __init__(self, compere: HouseCompere[Film], film: Film) -> None:
        self._compere, self._phrases, self._film = compere, compere.phrases, film
        self._last_time = compere.context.last_time

    def prompt(self) -> Prompt:
        phrases, film = self._phrases, self._film
        match film.phase:
            case Phase.NAMES:
                return enrolment.Enrolment(
                    phrases, PLAYERS, same_players=self._compere.same_players()
                ).prompt(film.players, self._same_again())
            case Phase.VARIANTS:
                return self._variants()
            case Phase.CONFER:
                yes, no = Play(Confer(allowed=True)), Play(Confer(allowed=False))
                more = [Choice(phrases("film.confer"), yes), Choice(phrases("film.no_conferring"), no)]
                return common_prompts.yes_or_no(phrases, "confer", [line("film.ask_confer")], yes, no, *more)
            case Phase.MEMBERS:
                return enrolment.members(
                    phrases, film.players, film.members, members.unsaid(film, self._last_time)
                )
            case Phase.TIME:
                return self._time()
            case Phase.ASKING:
                again = self._same_again()
                more = [
                    offer(phrases("table.usual"), self._usual()),
                    offer(phrases("film.variants"), Play(Browse(open=True))),
                ]
                more += [offer(phrases("table.same_again"), again)] if again else []
                more.append(Choice(phrases("table.go"), more[0].meaning))
                return setup.how_to_ask(
                    phrases, more, line("film.shortcuts_again" if again else "film.shortcuts")
                )
            case Phase.DICE:
                dice = common_prompts.which_dice(phrases)
                usual = Choice(
                    phrases("table.usual"), self._finish(film, [UseDice(own=False), Teach(wanted=False)])
                )
                return replace(dice, choices=[*dice.choices, usual])
            case Phase.LESSON:
                return common_prompts.lesson(phrases, line("table.ask_lesson"))
        return self._corner()

    def variant_choices(self) -> list[Choice]:
        """They work all through the set-up, and say why not after it."""
        choices = []
        for variant in Variant:
            said = self._phrases(f"film.{variant.name.lower()}_only")
            said = said.meant(
                "film.with", variant=(like := said + self._phrases(f"film.{variant.name.lower()}_like"))
            )
            choices.append(Choice(said, self._attempt(Vary(variant))))
            choices.append(
                Choice(
                    self._phrases("film.without", variant=said).meant("film.without", variant=like),
                    self._attempt(Vary(variant, on=False)),
                )
            )
        if self._film.phase in (Phase.DICE, Phase.LESSON, Phase.CONFER, Phase.TIME):
            choices.append(Choice(self._phrases("film.variants"), Play(Browse(open=True))))
        return choices

    def several_variants(self) -> list[Opener]:
        """ "No board and teams", "no board, twenty minutes"."""
        named = Matcher(
            (self._phrases(f"film.{variant.name.lower()}_only") + Phrases([variant.value]), variant)
            for variant in Variant
        )

        def read(first: Variant, rest: str) -> Meaning | None:
            actions: list[Action] = [Vary(first)]
            for part in filter(words, pattern("between_variants").split(rest)):
                if variant := named.exact(Transcript(part)):
                    actions.append(Vary(variant))
                elif (seconds := seconds_in(part, unit=60)) is not None:
                    actions.append(SetTime(seconds))
                else:
                    return None
            return self._attempt(*actions)

        return [
            Opener(self._phrases(f"film.{variant.name.lower()}_only"), partial(read, variant))
            for variant in Variant
        ]

    def _attempt(self, *actions: Action) -> Meaning:
        return self._compere.attempt(self._film, *actions)

    def _finish(self, film: Film, actions: list[Action]) -> Play:
        """Adds the corners, if nothing else is left to choose."""
        for action in actions:
            film = RULES.apply(film, action)
        return Play(*actions, *(_spread(film) if film.phase is Phase.CORNERS else ()))

    def _usual(self) -> Play:
        dice = [UseDice(own=False)] if self._film.own_dice is None else []
        return self._finish(self._film, [AskWith(options=True), *dice, Teach(wanted=False)])

    def _same_again(self) -> Play | None:
        film, last = self._film, self._last_time
        if not last or (film.phase is Phase.NAMES and film.players):
            return None
        players = film.players or last.present
        variants = last.variants - ({Variant.SWAPS} if len(players) == 1 else set())
        actions = enrolment.seated(players) if film.phase is Phase.NAMES else []
        actions += [Shorten(on=False)] if film.short and last.for_points else []
        actions += [Vary(variant, on=False) for variant in sorted(film.variants - variants)]
        actions += [Vary(variant) for variant in sorted(variants - film.variants)]
        actions += [Confer(bool(last.confer))] if Variant.TEAMS in variants else []
        actions += [Shorten()] if last.short and not film.short else []
        actions += [AllowSteals()] if last.steals and not film.steals else []
        if last.in_rotation:
            teams = members.as_before(film, last) or [()] * len(players)
            actions += map(Members, teams[len(film.members) :])
        if Variant.NO_BOARD in variants and last.seconds and last.seconds != film.seconds:
            actions.append(SetTime(last.seconds))
        return self._finish(
            film, [*actions, AskWith(bool(last.options)), UseDice(bool(last.own_dice)), Teach(wanted=False)]
        )

    def _variants(self) -> Prompt:
        done = offer(self._phrases("film.variants_done", "table.skip", "table.no"), Play(Browse(open=False)))
        choices = [
            structs.replace(choice, offered=isinstance(choice.meaning, Play))
            for choice in self.variant_choices()
        ]
        ask = [line("film.list_variants"), line("film.ask_variants")]
        return Prompt("variants", ask, line("film.help_variants"), [done, *choices])

    def _time(self) -> Prompt:
        def read(heard: Transcript) -> tuple[Meaning, Strength]:
            seconds = seconds_in(heard.text, unit=60)
            # Before the fixed phrases, which would not see a minus sign.
            return (
                (Miss(), Strength.WEAK)
                if seconds is None
                else (self._attempt(SetTime(seconds)), Strength.CERTAIN)
            )

        choices = [
            offer(self._phrases("film.minutes", count=str(count)), Play(SetTime(count * 60)))
            for count in USUAL_MINUTES
        ]
        choices.append(Choice(self._phrases("table.skip"), choices[0].meaning))
        return Prompt(
            "time",
            [line("film.ask_time")],
            line("film.help_time"),
            choices,
            reader=read,
            reads="table.set_time",
        )

    def _corner(self) -> Prompt:
        phrases, film, corners = self._phrases, self._film, self._film.board.corners
        anywhere = Play(*_spread(film))
        choices = [offer(phrases("film.anywhere", "table.you_choose", "table.skip"), anywhere)]
        for number, (space, side) in enumerate(corners.items(), 1):
            said = phrases("film.named_corner", corner=side.corner) + phrases(
                "film.corner_number", number=str(number)
            )
            choices.append(offer(said + phrases("table.option", number=str(number)), Play(Place(space))))
        for seat, figure in enumerate(film.figures):
            choices.append(
                Choice(
                    phrases("film.same_corner", name=(ways := ways_to_name(film.players, seat))).meant(
                        "film.join", name=ways
                    ),
                    Play(Place(figure.space)),
                )
            )
        advice = common_prompts.advising(phrases, line("film.any_corner_will_do"), anywhere)
        choices.append(Choice(phrases("film.advice"), advice))
        names = [side.corner for side in corners.values()]
        numbered = [line("film.numbered", number=number, place=name) for number, name in enumerate(names, 1)]
        return Prompt(
            "corner",
            [line("film.ask_corner", name=player(film), corners=Either(names))],
            line("film.help_corner", corners=Either(names)),
            choices,
            easier=line("film.easier_way", ways=Either(numbered)),
        )


def _spread(film: Film) -> list[Place]:
    corners = list(film.board.corners)
    return [
        Place(corners[seat % len(corners)])
        for seat in range(len(film.figures), len(film.players))
        if seat in film.seats
    ]
