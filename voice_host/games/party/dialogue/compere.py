"""Hosting the party game."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf

from msgspec import structs

from voice_host.dialogue import common_prompts, enrolment, pace
from voice_host.dialogue.clock import Timer, duration
from voice_host.dialogue.compere import Display, Item, Lasting, Secrecy, for_me
from voice_host.dialogue.house_rules import timed, undid_house_rule
from voice_host.engine.actions import Action, Members, Roll, SetTime, Teach
from voice_host.engine.match import Step
from voice_host.engine.people import Recall
from voice_host.games.party.dialogue import teams, terms
from voice_host.games.party.dialogue.careers import needs, performer, standing, step, task, team
from voice_host.games.party.dialogue.performing import Performing, hourglass
from voice_host.games.party.dialogue.setting_up import SettingUp
from voice_host.games.party.rules.play import RULES
from voice_host.games.party.rules.position import (
    HOURGLASSES,
    LADDER,
    SETTING_UP,
    TEAMS,
    UNDER_WAY,
    Brief,
    DrawTerm,
    DropOut,
    Go,
    Party,
    Perform,
    Phase,
    PlayOn,
    Shift,
    Stop,
    SwapTerm,
)
from voice_host.language.names import COLOURS, ways_to_name
from voice_host.language.phrases import Phrases, meant
from voice_host.ports.effects import Chime
from voice_host.ports.lines import Line, line
from voice_host.quiz import members, question, remarks, setup, verdicts
from voice_host.quiz.cards import Answer, Overrule
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.quiz.records import tally
from voice_host.quiz.rings import pick_ring, ring_question
from voice_host.quiz.turn_quizmaster import TurnQuizmaster
from voice_host.understanding.prompt import Choice, Form, Meaning, Offer, Play, Prompt, Tell

LONGEST_LIKELY_HOURGLASS, TURN_SECONDS = 240, 60
_UNDONE = setup.UNDONE | {
    Shift: "table.undid_correction",
    Brief: "party.undid_brief",
    SwapTerm: "party.undid_swap",
    Go: "party.undid_go",
    Stop: "party.undid_call",
    PlayOn: "party.undid_call",
    Perform: "party.undid_result",
}


class PartyCompere(TurnQuizmaster[Party]):
    turn_commands = ("quiz.hint",)
    rules = RULES
    titles_only = True

    def opening(self, names: Sequence[str]) -> list[Action]:
        return [*self.rolling(), *enrolment.given(names)]

    def prompt(self, party: Party) -> Prompt:
        phrases = self.phrases
        if party.phase in SETTING_UP:
            return SettingUp(self.context, party).prompt(self.same_players())
        if party.term:
            return Performing(self.context, party).prompt()
        if party.draw and party.phase is Phase.RULING:
            right, wrong = Play(Answer(right=True)), Play(Answer(right=False))
            return question.ruling_prompt(phrases, party.draw.card, team(party), right, wrong)
        if party.draw:
            prompt = ring_question(
                phrases,
                party.draw,
                party.ring,
                options=bool(party.options),
                name=team(party),
                knowledge=self.context.content.kit(Knowledge),
            )
            return question.for_a_team(phrases, party.draw.card, prompt)
        if party.phase is Phase.PICK_RING:
            return pick_ring(phrases, team(party), team(party, party.picker), self.luck.die(party.rolls))
        name = ways_to_name(party.players, party.turn)
        if party.own_dice:
            return common_prompts.own_die(
                phrases, line("party.ask_die", name=team(party)), name, lambda value: Play(Roll(value))
            )
        return common_prompts.hosts_die(
            phrases, line("party.ask_roll", name=team(party)), name, Play(Roll(self.luck.die(party.rolls)))
        )

    def commands(self, party: Party) -> list[Offer]:
        phrases, seats = self.phrases, party.seats
        named = [members.roll_call(party, seat) for seat in seats if party.other_names(seat)]
        choices: list[Offer] = [
            Choice(phrases("table.rules", "table.teach", "table.newcomer"), Tell(*_lesson(party))),
            Choice(phrases("table.who_plays"), Tell(*enrolment.roll_call(party.present), *named)),
        ]
        choices += [
            Choice(phrases(name), Tell(line(name, time=duration(party.seconds))))
            for name in phrases.starting("party.rule_")
        ]
        if party.phase is not Phase.OVER:
            choices += self.dice_choices(party)
            choices += self._times(party) + self.quiz_choices(party)
            choices += self.house_choices(party) + teams.choices(self, party) if party.teams else []
            choices += SettingUp(self.context, party).stand_in_choices() if party.teams else []
        if party.phase in SETTING_UP:
            return [*choices, common_prompts.not_started(phrases), *question.no_verdict_choices(phrases)]
        choices += [
            Choice(
                phrases("table.score", "table.where_is_everyone"),
                Tell(*(standing(party, seat) for seat in seats)),
            ),
            Choice(
                phrases("table.whose_turn"),
                Tell(line("table.turn", name=team(party)), standing(party, party.turn)),
            ),
            Choice(
                phrases("table.where_am_i", "party.what_we_need"),
                for_me(self.context, party, lambda seat: Tell(standing(party, seat))),
            ),
            *(
                Choice(
                    phrases("table.where_is", name=ways_to_name(party.players, seat)),
                    Tell(standing(party, seat)),
                )
                for seat in seats
            ),
        ]
        choices.append(self.who_is_next(party, party.turn))
        choices.append(Choice(phrases("session.time_left"), Tell(self._estimate(party))))
        if party.term:
            doing = line(
                "party.performing",
                name=team(party),
                performer=performer(party),
                task=task(party, party.turn, party.teams[party.turn].space),
            )
            kind = terms.unsealed(party.term).kind
            about = [line("party.kind", kind=line(f"party.kind_{kind}"))] if kind else []
            choices.append(Choice(phrases("party.who_performs"), Tell(doing, *about)))
        if party.phase in UNDER_WAY:
            return choices  # Here "overruled" would be about this task, not the last.
        if not party.judged:
            return choices + question.no_verdict_choices(phrases)
        asked = party.judged.before
        card, name = asked.draw.card if asked.draw else None, ways_to_name(party.players, asked.turn)
        choices += self.no_answer_yet(party)
        return choices + question.verdict_choices(
            phrases, card, party.judged.right, name, between=not party.draw and not party.term
        )

    def _estimate(self, party: Party) -> Line:
        rounds = min(
            (len(LADDER) - party.teams[seat].space) / self.accuracy(party, seat) for seat in party.seats
        )
        turns = len(party.yet_to_play or party.seats) if party.house.closing else rounds * len(party.seats)

        def played(state: Party) -> int:
            return state.rolls + len(state.terms)

        return pace.estimate(self.context.sitting, party, played, turns, TURN_SECONDS)

    def _times(self, party: Party) -> list[Offer]:
        """In people's own words, a few minutes are for the hourglass, and more are for the evening."""

        def set_to(seconds: int, most: float) -> Meaning:
            return self.attempt(party, SetTime(seconds)) if seconds <= most else self.limiting(party, seconds)

        phrases = self.phrases
        return [
            timed(phrases("party.set_hourglass"), 1, partial(set_to, most=inf)),
            timed(Phrases(phrases("table.set_time")), 1, partial(set_to, most=max(HOURGLASSES))),
            timed(meant("table.set_time"), 1, partial(set_to, most=LONGEST_LIKELY_HOURGLASS)),
        ]

    def same_players(self) -> Meaning | None:
        """People who did not play in teams are dealt into two."""
        names, last = self.context.last_players, self.context.last_time
        if last and {
            name for seat in last.seats for name in last.members[seat] or [last.players[seat].name]
        } == set(names):
            return Play(
                *enrolment.seated(last.present), *(Members(last.members[seat]) for seat in last.seats)
            )
        if len(names) < 2 * min(TEAMS):
            return super().same_players()
        return Play(*enrolment.given(COLOURS[:2]), Members(tuple(names[::2])), Members(tuple(names[1::2])))

    def coming_and_going(self, party: Party) -> list[Offer]:
        return members.choices(self, party)

    def cannot_see(self, party: Party) -> Form:
        """It takes away nobody's own mime, unless it is the reply to who would rather not."""
        form = super().cannot_see(party)
        if party.phase is not Phase.STAND_INS:
            return form
        return structs.replace(form, make=partial(teams.blind_with_stand_ins, self, party), personal=False)

    def follow(self, party: Party, start: Party) -> Action | None:
        if party.phase not in (*SETTING_UP, Phase.OVER):
            for seat in party.seats:
                if start.members_at(seat) and not party.members[seat]:
                    return DropOut(seat)
        if party.phase is Phase.ROLL and party.house.auto_roll and not party.own_dice:
            return Roll(self.luck.die(party.rolls))
        if party.phase is Phase.DRAW and party.ring:
            return self.draw(party.ring, party.pile, self.audience(party))
        if party.phase is Phase.TERM:
            return terms.draw(
                self.context.content.kit(terms.Tasks).cards,
                party,
                self.context.history,
                self.luck,
                family=self._for_family(party),
            )
        if party.term and party.phase in (Phase.BRIEFING, Phase.BRIEFED):
            newly = self.audience(party).needs_care and not self._for_family(start)
            if newly and not terms.unsealed(party.term).family:
                return SwapTerm(for_child=True)
        return self.withdraw_unfit(party, start)

    def _for_family(self, party: Party) -> bool:
        return self.context.settings.family or self.audience(party).needs_care

    def announce(self, before: Party, action: Action, after: Party) -> Iterator[Item]:
        yield from self.confirm(before, action, after)
        yield from teams.confirm(before, action, after)
        yield from self._announce(before, action, after)
        yield from remarks.playoff_news(
            before.playoff, after.playoff, {seat: team(after, seat) for seat in after.seats}
        )
        if after.phase is Phase.OVER:
            winners = [team(after, seat) for seat in after.winners]
            won = "furthest_on" if after.playoff else "winner"
            yield from (
                Chime.STARTING,
                line("party.shared_win" if len(winners) > 1 else f"party.{won}", name=winners),
            )
            yield from remarks.last_words(
                {team(after, seat): tally(after.tallies, seat) for seat in after.seats}
            )

    def _announce(self, before: Party, action: Action, after: Party) -> Iterator[Item]:
        if isinstance(action, Members) and action.names:  # The host may have dealt the teams itself.
            yield members.roll_call(after, len(before.members))
            return
        yield from setup.announce_shared(action, team(after) if after.players else "", after.ring)
        match action:
            case Recall():
                if names := [name for name in after.spared if not before.house.needs.of(name).stand_ins]:
                    yield line("party.stand_ins_for", names=names)
            case Stop(slip=True):
                yield line("party.slip")
            case Teach(wanted=True):
                yield from (*_lesson(after), line("table.lesson_commands"))
            case Roll(value):
                yield line(
                    "party.rolled_unasked"
                    if before.house.auto_roll and not before.own_dice
                    else "party.rolled",
                    value=value,
                )
            case Brief():
                yield from Performing(self.context, after).secret()
            case SwapTerm(for_child=True):
                yield line("party.not_for_child")
            case SwapTerm():
                yield line("party.swapped")
            case Answer(right) if before.draw:
                yield from verdicts.announce_answer(
                    before.draw.card,
                    action,
                    team(before),
                    ruled=before.phase is Phase.RULING,
                    section="party",
                )
                yield from _career(before, right, after)
            case Perform(guessed):
                yield Chime.RIGHT if guessed else Chime.WRONG
                yield line(
                    "party.guessed"
                    if guessed
                    else "party.fouled"
                    if before.phase is Phase.FOUL
                    else "party.not_guessed"
                )
                yield from _career(before, guessed, after)
            case Overrule() if before.judged:
                asked, right = before.judged.before, not before.judged.right
                if asked.draw:
                    yield from verdicts.overruled(right, team(asked), "party")
                else:
                    yield from (
                        *verdicts.verdict(right),
                        line("party.task_counts" if right else "party.task_void", name=team(asked)),
                    )
                yield from _career(asked, right, after)

    def recap(self, party: Party) -> list[Line]:
        if party.phase in SETTING_UP:
            return (
                [] if party.phase is Phase.NAMES else [*enrolment.roll_call(party.present), *self.still_set()]
            )
        return [*(standing(party, seat) for seat in party.seats), line("table.turn", name=team(party))]

    def undone(self, step: Step[Party]) -> Line:
        name = team(step.before) if step.before.players else ""
        return undid_house_rule(step.actions[0]) or line(
            _UNDONE.get(type(step.actions[0]), "table.undid_choice"), name=name
        )

    def timer(self, party: Party) -> Timer | None:
        return hourglass(party) if party.phase is Phase.PERFORMING else None

    def secrecy(self, party: Party) -> Secrecy:
        told = party.phase in (Phase.BRIEFED, *UNDER_WAY)
        # The last term too, since an undo can bring its task back.
        drawn = (party.term, party.judged.before.term if party.judged else None)
        return Secrecy(
            terms.unsealed(party.term).term if party.term and told else "",
            lambda text: any(terms.unsealed(term).is_hinted_by(text) for term in drawn if term),
            keeper=(party.performer(party.turn) or party.name_of(party.turn)) if party.term else "",
        )

    def movers(self, party: Party, actions: Sequence[Action]) -> Sequence[int]:
        # Anyone may call a foul.
        return () if isinstance(actions[0], Stop) else super().movers(party, actions)

    def display(self, party: Party, last_step: Sequence[Action]) -> Display:
        display = super().display(party, last_step)
        if not party.term:
            return display
        spent = self.context.clock if party.phase in (Phase.GUESS, Phase.FOUL) else 0
        task = {
            "performing": True,
            "performer": party.performer(party.turn),
            "kind": terms.unsealed(party.term).kind,
            "stand_in": party.stand_in(party.turn, party.task),
            "seconds_to_come": round(party.seconds - spent),
        }
        return Display({**display.stage, **task}, display.handy)

    def lasting(self, before: Party, action: Action, after: Party) -> Lasting:
        if not isinstance(action, DrawTerm):
            return super().lasting(before, action, after)
        cards, task = self.context.content.kit(terms.Tasks).cards, action.id.rpartition("-")[2]
        pile = terms.for_task(cards, task, family=self._for_family(before))
        return Lasting(lambda history: history.asking(action.id, pile))


def _lesson(party: Party) -> list[Line]:
    return [line("party.lesson_career"), line("party.lesson_tasks", time=duration(party.seconds))]


def _career(asked: Party, success: bool, after: Party) -> Iterator[Item]:
    seat, name = asked.turn, team(asked)
    was, now = asked.teams[seat].space, after.teams[seat].space
    if now == len(LADDER) or asked.playoff:
        return
    if not success:
        yield line("party.stays", name=name, step=step(after, seat))
    elif LADDER[now][0] != LADDER[was][0]:
        yield line(f"party.promoted_{LADDER[now][0]}", name=name)
        yield line("party.next_up", needs=needs(after, seat))
    else:
        yield line("party.one_closer", name=name, needs=needs(after, seat))
    if after.phase is not Phase.OVER and tally(after.tallies, seat).asked > tally(asked.tallies, seat).asked:
        names = {each: team(after, each) for each in after.seats}
        yield from remarks.remark(names, seat, tally(asked.tallies, seat), tally(after.tallies, seat))
