"""Asking who is playing, and reading the names back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from voice_host.dialogue.common_prompts import yes_or_no
from voice_host.engine.actions import Action, Enrol, Members, Player, Seat
from voice_host.language.names import (
    COLOURS,
    confusable,
    free_colour,
    is_a_name,
    is_bare_list,
    marked_names,
    names_in,
    plain_names,
    seat,
    ways_to_name,
)
from voice_host.language.phrases import Phrasebook, Phrases, meant
from voice_host.locales.en.normalise import words
from voice_host.locales.en.small_talk import is_thinking
from voice_host.locales.en.vocabulary import FIRST_NAMES, pattern
from voice_host.ports.hearing import COMMAND_CONFIDENCE, Hints, Transcript
from voice_host.ports.lines import Line, line
from voice_host.understanding.prompt import (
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
    Strength,
    offer,
)

NAME_CONFIDENCE = 0.2
LIST_PAUSE_SECONDS = 1.2
"""People look round the table between names."""


def given(names: Sequence[str]) -> list[Action]:
    return seated(seat(names)) if names else []


def seated(players: tuple[Player, ...]) -> list[Action]:
    return [Enrol(players), Seat()]


def _names(heard: Transcript, *, teams: bool = False) -> tuple[list[str], Strength]:
    """Words that are all written as names are, or known as such, need less of the classifier."""
    if heard.confidence < NAME_CONFIDENCE:
        return [], Strength.WEAK
    if isinstance(heard, Claim):
        return marked_names(heard.text, heard.whole, heard.values if teams else ()), Strength.GOOD
    names = [] if is_thinking(words(heard.text)) else names_in(heard.text)
    plain = all(
        name.lower() in FIRST_NAMES or (len(names) > 1 and name[0].isupper() and name in heard.text)
        for name in names
    )
    return names, Strength.GOOD if names and plain else Strength.WEAK


def _names_other_team(text: str, teams: Sequence[Player], at: int) -> bool:
    said = f" {' '.join(words(text))} "
    named = [seat for seat, team in enumerate(teams) if f" {' '.join(words(team.name))} " in said]
    return bool(named) and at not in named


def members(
    phrases: Phrasebook,
    teams: Sequence[Player],
    so_far: Sequence[Sequence[str]],
    unsaid: Sequence[tuple[str, ...]],
    *more: Choice,
) -> Prompt:
    """`unsaid`: the members of the remaining teams, if the table skips the question."""
    at, taken = len(so_far), [name.casefold() for names in so_far for name in names]

    def read(heard: Transcript) -> tuple[Meaning, Strength]:
        names, strength = _names(heard)
        if isinstance(heard, Claim) and names and _names_other_team(heard.whole, teams, at):
            return Refuse(line("table.this_team_first", name=teams[at].called), complete=True), strength
        if len(names) > 1 and len({*taken, *map(str.casefold, names)}) < len({*taken}) + len(names):
            return Refuse(line("table.in_two_teams")), strength
        if len(names) > 1:
            return Play(Members(tuple(names))), strength
        return Miss(line("table.team_of_one") if names else None), Strength.WEAK

    skip = offer(phrases("table.skip", "table.no", "table.usual"), Play(*map(Members, unsaid)))
    ask = [line("table.ask_members", name=teams[at].called)]
    return Prompt(
        "members",
        ask,
        line("table.help_members"),
        [skip, *more],
        reader=read,
        reads="table.names",
        hints=Hints(free=True),
        listening=Listening(pause=LIST_PAUSE_SECONDS),
    )


def colours(players: Sequence[Player], table: Sequence[Player] = ()) -> list[Line]:
    return [
        line("table.colour", name=each.name, colour=each.colour, seat=seat)
        for seat, each in enumerate(table or players, 1)
        if each.colour and each in players
    ]


def roll_call(players: Sequence[Player]) -> list[Line]:
    if not players:
        return [line("table.not_started")]
    return [
        line("table.players", names=[each.name for each in players]),
        *colours(players),
        line("table.tell_me"),
    ]


class Enrolment:
    def __init__(
        self,
        phrases: Phrasebook,
        allowed: range,
        ask_teams: Line | None = None,
        same_players: Meaning | None = None,
        ask: Line | None = None,
    ) -> None:
        self._same_players, self._teams = same_players, bool(ask_teams)
        self._heard = "table.teams_heard" if ask_teams else "table.names_heard"
        self._phrases, self._allowed, self._asking = (
            phrases,
            allowed,
            ask or ask_teams or line("table.ask_names"),
        )

    def prompt(self, players: tuple[Player, ...], same_again: Play | None = None) -> Prompt:
        return self._read_back(players) if players else self._ask(same_again)

    def _ask(self, same_again: Play | None) -> Prompt:
        phrases = self._phrases
        choices = [offer(phrases("table.skip", "table.colours"), self._enrol(COLOURS[:2]))]
        alone = Choice(phrases("table.alone"), self._enrol(COLOURS[:1]))
        counted = [
            Choice(phrases("table.headcount", number=str(count)), self._enrol(COLOURS[:count]), number=count)
            for count in range(1, 13)
        ]
        choices += [alone, *counted]
        keyed = [each for each in counted[1:] if each.number in self._allowed]
        if self._teams:
            keyed = [
                structs.replace(each, phrases=phrases("table.teams", number=str(each.number)))
                for each in keyed
            ]
        choices.append(Choice(phrases("table.yes", "table.no", "table.roll"), Miss()))
        ask = [self._asking]
        if same_again and isinstance(last := same_again.actions[0], Enrol):
            choices.append(offer(phrases("table.same_again"), same_again))
            ask.append(line("table.or_same", names=[each.name for each in last.players]))
        if self._same_players:
            choices.append(Choice(phrases("table.same_players"), self._same_players))
            if not same_again and isinstance(self._same_players, Play):
                ask.append(line("table.or_same_players"))
        return Prompt(
            "names",
            ask,
            line("table.help_names"),
            choices,
            again=self._asking,
            easier=line("table.easier_names"),
            reader=self._read,
            reads="table.names",
            spare=[*keyed, alone] if 1 in self._allowed else keyed,
            hints=Hints(free=True),
            listening=Listening(pause=LIST_PAUSE_SECONDS),
        )

    def _read(self, heard: Transcript) -> tuple[Meaning, Strength]:
        names, strength = _names(heard, teams=self._teams)
        later = pattern("introduced_afterwards").search(heard.text)
        if later and names[-1:] == [later["name"]] and later["name"] in names[:-1]:
            names.pop()  # "Ann, Ben and Cy. I'm Ann, by the way" adds nobody.
        if (
            is_bare_list(heard.text)
            and heard.confidence >= COMMAND_CONFIDENCE
            and all(each in heard.text for each in names)
        ):
            strength = Strength.CERTAIN  # "Skip and Will", with capitals, holds no command.
        elif self._teams and is_bare_list(heard.text):
            strength = Strength.GOOD  # Any word can name a team.
        return (self._enrol(names), strength) if names else (Miss(), Strength.WEAK)

    def _enrol(self, names: Sequence[str]) -> Meaning:
        if len(names) > max(self._allowed):
            return Refuse(line("table.too_many", count=len(names), most=max(self._allowed)))
        return Play(Enrol(seat(names)))

    def _read_back(self, players: tuple[Player, ...]) -> Prompt:
        phrases, names = self._phrases, [player.name for player in players]

        def changed(new: list[str]) -> Meaning:
            return self._enrol(new) if new != names else Refuse(line("table.same_names"))

        def add(text: str) -> Meaning | None:
            return changed(names + more) if (more := plain_names(text)) else None

        def start_again(text: str) -> Meaning | None:
            return changed(new) if len(new := plain_names(pattern("leading_no").sub("", text))) > 1 else None

        def start_again_marked(marked: str) -> Meaning | None:
            return changed(new) if len(new := marked_names(marked, marked)) > 1 else None

        def rename(at: int, text: str) -> Meaning | None:
            return (
                changed([*names[:at], " ".join(new), *names[at + 1 :]])
                if (new := plain_names(text))
                else None
            )

        def is_really(at: int, text: str) -> Meaning | None:
            """ "Ann is Anna", but not "Ann is late"."""
            named = is_a_name(text) or confusable(text, names[at])
            return rename(at, text) if named else None

        more: list[Offer] = [
            Opener(phrases("table.and").meant("table.add"), add),
            Opener(Phrases(phrases("table.no")), start_again),
            Opener(meant("table.names"), start_again_marked),
        ]
        for at in range(len(players)):
            name = (*ways_to_name(players, at), *phrases("table.seat", number=str(at + 1)))
            more += [
                Choice(
                    phrases("table.drop", name=name).meant("table.remove", name=name),
                    changed(names[:at] + names[at + 1 :]),
                ),
                Choice(phrases("table.give_colour", name=name), rename(at, free_colour(names)) or Miss()),
                Opener(
                    phrases("table.rename_to", name=name).meant("table.rename", name=name),
                    partial(rename, at),
                ),
                Opener(Phrases(phrases("table.is_really", name=name)), partial(is_really, at)),
            ]
        enough = len(players) in self._allowed
        yes = Play(Seat()) if enough else Refuse(line("table.too_few", fewest=min(self._allowed)))
        heard = line(self._heard if len(names) > 1 else "table.name_heard", names=names)
        # The invitation comes first, so that a "no" can only be about the names.
        ask = [line("table.tell_me"), heard, *colours(players)]
        prompt = yes_or_no(
            phrases, "confirm_names", [*ask, line("table.names_right")], yes, Play(Enrol(())), *more
        )
        choices = prompt.choices if enough else [Choice(phrases("table.yes"), yes), *prompt.choices[1:]]
        return replace(
            prompt,
            choices=choices,
            help=line("table.help_check_names"),
            again=line("table.names_right_again"),
            hints=Hints(("yes", "no"), free=True),
        )
