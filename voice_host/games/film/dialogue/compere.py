"""Hosting the film board game: which prompt belongs to which position."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from voice_host.dialogue import common_prompts, enrolment, pace
from voice_host.dialogue.clock import Timer, duration
from voice_host.dialogue.compere import Display, Item, for_me
from voice_host.dialogue.house_rules import timed, undid_house_rule
from voice_host.dialogue.register import stored_needs
from voice_host.engine.actions import Action, Roll, SetTime, TimeUp
from voice_host.engine.house_rules import Join
from voice_host.engine.match import Step
from voice_host.games.film.dialogue import announcing, commentary, house_rules, moving, stealing
from voice_host.games.film.dialogue.explaining import rule_choices
from voice_host.games.film.dialogue.places import answerer, member, player, position, standing, tokens
from voice_host.games.film.dialogue.setting_up import SettingUp
from voice_host.games.film.dialogue.swapping import swap_prompt
from voice_host.games.film.rules.board import Board
from voice_host.games.film.rules.play import RULES, moves
from voice_host.games.film.rules.position import (
    SETTING_UP,
    Buzz,
    Film,
    LayBoard,
    Move,
    PassSteal,
    Phase,
    Stage,
    Variant,
)
from voice_host.language.names import ways_to_name
from voice_host.ports.lines import Line, line
from voice_host.quiz import members, question
from voice_host.quiz.aids import SetLevel
from voice_host.quiz.audience import Audience, audience
from voice_host.quiz.cards import Answer
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.quiz.rings import pick_ring, ring_question
from voice_host.quiz.turn_quizmaster import TurnQuizmaster
from voice_host.understanding.prompt import Choice, Meaning, Offer, Play, Prompt, Refuse, Tell

QUESTION_SECONDS = 40


class FilmCompere(TurnQuizmaster[Film]):
    turn_commands = ("film.skip_turn", "quiz.hint")
    rules = RULES

    def opening(self, names: Sequence[str]) -> list[Action]:
        return [LayBoard(self.context.content.kit(Board)), *self.rolling(), *enrolment.given(names)]

    def prompt(self, film: Film) -> Prompt:
        phrases = self.phrases
        match film.phase:
            case _ if film.phase in SETTING_UP:
                return SettingUp(self, film).prompt()
            case _ if film.newcomer is not None:
                return house_rules.offer_tokens(phrases, film, film.newcomer)
            case Phase.MOVE:
                return moving.which_way(
                    phrases, film, full=self.context.settings.chatty or not film.questions
                )
            case Phase.JUMP:
                return moving.where_to(phrases, film)
            case Phase.STEAL:
                return stealing.Stealing(self, film).prompt()
            case Phase.SWAP:
                return swap_prompt(phrases, film)
            case Phase.PICK_RING if not film.solo:
                return pick_ring(
                    phrases, player(film), player(film, film.left), self.luck.die(film.questions)
                )
            case Phase.ANSWER if film.draw:
                prompt = ring_question(
                    phrases,
                    film.draw,
                    film.ring,
                    options=bool(film.options),
                    name=answerer(film),
                    knowledge=self.context.content.kit(Knowledge),
                    chosen=_chose_ring(film),
                )
                prompt = commentary.noting_guesses(prompt)
                return (
                    question.conferring(phrases, prompt)
                    if Variant.TEAMS in film.variants and film.confer
                    else prompt
                )
            case Phase.RULING if film.draw:
                right, wrong = Play(Answer(right=True)), Play(Answer(right=False))
                return question.ruling_prompt(phrases, film.draw.card, player(film), right, wrong)
        return self._roll(film)

    def _roll(self, film: Film) -> Prompt:
        phrases, name = self.phrases, ways_to_name(film.players, film.turn)
        others = [ways_to_name(film.players, seat) for seat in film.seats if seat != film.turn]
        again = film.again and not film.solo
        if film.own_dice:
            key = {Phase.ROLL_OFF: "film.ask_opening_die", Phase.PICK_RING: "film.ask_final_die"}.get(
                film.phase
            )
            ask = line(key or ("film.ask_die_again" if again else "film.ask_die"), name=player(film))
            prompt = common_prompts.own_die(phrases, ask, name, lambda value: Play(Roll(value)), others)
        else:
            ask = line("film.ask_roll_again" if again else "film.ask_roll", name=player(film))
            prompt = common_prompts.hosts_die(phrases, ask, name, Play(Roll(self.luck.die(film.rolls))))
        not_theirs = [way for ways in others for way in ways]
        out_of_turn = Choice(
            phrases("table.name_rolls", name=not_theirs).meant("table.roll", name=not_theirs),
            Refuse(line("table.not_their_turn", name=player(film))),
        )
        return replace(prompt, choices=[*prompt.choices, out_of_turn, moving.too_early(phrases)])

    def commands(self, film: Film) -> list[Offer]:
        phrases = self.phrases
        choices: list[Offer] = [
            Choice(phrases("table.rules", "table.teach", "table.newcomer"), Tell(*announcing.lesson(film))),
            Choice(phrases("table.who_plays"), Tell(*enrolment.roll_call(film.present))),
        ]
        choices += rule_choices(self.context.content, film)
        if film.phase is not Phase.OVER:
            choices += self.dice_choices(film)
            setting_up = SettingUp(self, film)
            choices += [*setting_up.variant_choices(), *setting_up.several_variants()]
            choices.append(
                timed(phrases("table.finish_in", "table.set_time"), 60, partial(self.limiting, film))
            )
            choices += self.quiz_choices(film) + house_rules.choices(self, film)
            choices += self.house_choices(film) if film.phase is not Phase.NAMES else []
            choices.append(Choice(moving.directions(phrases), Refuse(line("film.no_move_now"))))
        if film.phase in SETTING_UP:
            return [*choices, common_prompts.not_started(phrases), *question.no_verdict_choices(phrases)]
        choices += self._status(film)
        if film.steal:
            return [*choices, *self.no_answer_yet(film), *stealing.while_held(phrases, film)]
        if film.judged and (asked := film.judged.before).draw:
            name = ways_to_name(film.players, asked.turn)
            choices += self.no_answer_yet(film)
            if film.stolen:
                choices += stealing.disputes(phrases, film, film.stolen)
                return choices + question.about_last_card(phrases, asked.draw.card)
            return choices + question.verdict_choices(
                phrases, asked.draw.card, film.judged.right, name, between=not film.draw
            )
        return choices + question.no_verdict_choices(phrases)

    def _status(self, film: Film) -> list[Choice]:
        phrases = self.phrases
        turn = announcing.winner(film) if film.phase is Phase.OVER else line("table.turn", name=player(film))
        choices = [
            Choice(phrases("table.score"), Tell(*_leaders(film), *self._score(film))),
            Choice(phrases("table.what_rolled"), Tell(_rolled(film))),
            Choice(phrases("table.whose_turn"), Tell(turn)),
            self.who_is_next(film, film.turn),
            Choice(
                phrases("table.where_am_i"),
                for_me(self.context, film, lambda seat: Tell(*position(film, seat), standing(film, seat))),
            ),
            Choice(
                phrases("film.what_i_need"),
                for_me(self.context, film, lambda seat: Tell(*tokens(film, seat))),
            ),
            Choice(
                phrases("table.where_is_everyone"),
                Tell(*((position(film, seat) or [standing(film, seat)])[0] for seat in film.seats)),
            ),
            Choice(phrases("session.time_left"), Tell(self._estimate(film))),
            Choice(phrases("film.centre"), Refuse(line("film.way_to_centre"))),
        ]
        for seat in film.seats:
            name = ways_to_name(film.players, seat)
            choices += [
                Choice(
                    phrases("table.where_is", name=name), Tell(*position(film, seat), standing(film, seat))
                ),
                Choice(phrases("film.what_they_need", name=name), Tell(*tokens(film, seat))),
            ]
        return choices

    def _estimate(self, film: Film) -> Line:
        here = [seat for seat in film.seats if seat not in film.house.away]
        shares = [self.accuracy(film, seat) for seat in here]
        if film.house.closing or film.time_up:
            questions = float(len(film.yet_to_play or here))
        elif film.for_points:
            questions = film.tokens_left * len(here) / sum(shares)
        else:
            turns = (film.answers_needed(seat) / share for seat, share in zip(here, shares, strict=True))
            questions = len(here) * min(turns)
        return pace.estimate(
            self.context.sitting, film, lambda each: each.questions, questions, QUESTION_SECONDS
        )

    def _score(self, film: Film) -> list[Line]:
        seats = film.seats
        if film.phase is Phase.OVER:
            return [
                announcing.winner(film),
                *(standing(film, seat) for seat in seats if seat not in film.winners),
            ]
        if not film.solo and not film.for_points and not any(figure.tokens for figure in film.figures):
            return [line("film.no_tokens", names=[each.called for each in film.present])]
        left = (
            [line("film.tokens_left", count=film.tokens_left)] if Variant.OUTER_TRACK in film.variants else []
        )
        return [*(standing(film, seat) for seat in seats), *left]

    def limiting(self, film: Film, seconds: int) -> Meaning:
        if Variant.NO_BOARD in film.variants:
            return self.attempt(film, SetTime(seconds))
        return super().limiting(film, seconds)

    def extending(self, film: Film, seconds: int) -> Meaning:
        if Variant.NO_BOARD in film.variants:
            return self.attempt(film, SetTime((film.seconds or 0) + seconds))
        return super().extending(film, seconds)

    def coming_and_going(self, film: Film) -> list[Offer]:
        """Where members answer in turn, it is people who come and go, and not teams."""
        return (
            members.choices(self, film)
            if film.in_rotation and film.members
            else super().coming_and_going(film)
        )

    def joining(self, film: Film, join: Join) -> Meaning:
        if Variant.TEAMS not in film.variants or join.after is None:
            return super().joining(film, join)
        # Such a team's members are not kept, so the team itself takes on a child's level.
        team, level = film.name_of(join.after), audience(film, join.after).level
        if stored_needs(self.context.settings, join.player.name).level == "child" and level != "child":
            return self.attempt(film, SetLevel(team, "child", film.house.needs.of(team).level))
        return Tell(line("film.joins_team", name=join.player.name, team=film.players[join.after].called))

    def audience(self, film: Film) -> Audience:
        return audience(film, film.turn, member(film))

    def timer(self, film: Film) -> Timer | None:
        return stealing.timer(film.steal) if film.steal else self._agreed_time(film)

    def _agreed_time(self, film: Film) -> Timer | None:
        if (
            Variant.NO_BOARD not in film.variants
            or not film.seconds
            or film.phase in (*SETTING_UP, Phase.ROLL_OFF, Phase.OVER)
        ):
            return None
        return Timer(
            film.seconds,
            {left: line("film.time_left", time=duration(left)) for left in (300, 60) if left < film.seconds},
        )

    def follow(self, film: Film, start: Film) -> Action | None:
        if film.steal:
            return stealing.follow(self.context, film, film.steal)
        timer = self._agreed_time(film)
        if timer and not film.time_up and self.context.clock >= timer.seconds - 0.001:
            return TimeUp()
        hosts_roll = film.phase is Phase.ROLL_OFF or (film.phase is Phase.PICK_RING and film.solo)
        hosts_roll = hosts_roll or (film.phase is Phase.ROLL and film.house.auto_roll)
        if hosts_roll and not film.own_dice:
            return Roll(self.luck.die(film.rolls))
        if film.phase is Phase.MOVE and len(moves(film)) == 1:
            return Move(moves(film)[0])
        if film.phase is Phase.DRAW and film.ring:
            return self.draw(film.ring, film.pile, self.audience(film))
        return self.withdraw_unfit(film, start)

    def announce(self, before: Film, action: Action, after: Film) -> Iterable[Item]:
        return (
            *self.confirm(before, action, after),
            *house_rules.confirm(before, action, after),
            *stealing.announce(before, action, after),
            *announcing.announce(before, action, after),
            *commentary.remark(self.context, before, action, after),
            *announcing.what_follows(before, action, after),
            *commentary.finale(self.context, after),
        )

    def recap(self, film: Film) -> list[Line]:
        if film.phase is Phase.NAMES:
            return []
        if film.phase in SETTING_UP:
            return [*enrolment.roll_call(film.present), *self.still_set()]
        moved = [_rolled(film)] if film.phase is Phase.MOVE else []
        asked = [line("table.turn", name=player(film))] if film.draw and _chose_ring(film) else []
        if film.steal and film.draw:
            card = film.draw.card
            asked = [question.about(card, "film.missed", name=player(film), question=card.text)]
        return [*self._score(film), *moved, *asked]

    def movers(self, film: Film, actions: Sequence[Action]) -> Sequence[int]:
        if isinstance(actions[0], Buzz | PassSteal):
            return [actions[0].seat]
        if film.steal and film.steal.seat is not None:
            return [film.steal.seat]
        return super().movers(film, actions)

    def display(self, film: Film, last_step: Sequence[Action]) -> Display:
        shown = super().display(film, last_step)
        if film.steal:
            return replace(shown, handy=["quiz.overrule"])
        stage = dict(shown.stage)
        if film.judged and film.stolen:
            thief = {"name": film.players[film.stolen.seat].name, "right": film.stolen.right, "steal": True}
            stage["verdict"] = stage["verdict"] | thief
        if film.phase is Phase.ANSWER and member(film):
            stage["member"] = member(film)
        return replace(shown, stage=stage)

    def undone(self, step: Step[Film]) -> Line:
        return undid_house_rule(step.actions[0]) or announcing.undone(step)


def _rolled(film: Film) -> Line:
    return line("film.has_rolled" if film.roll else "table.no_roll_now", name=player(film), value=film.roll)


def _leaders(film: Film) -> list[Line]:
    best = [seat for seat, score in film.scores.items() if score == max(film.scores.values())]
    alone = len(best) == 1 and not film.solo and film.phase is not Phase.OVER
    return [line("film.leads", name=player(film, best[0]))] if alone else []


def _chose_ring(film: Film) -> bool:
    on_board = Variant.NO_BOARD not in film.variants and film.figure.stage is Stage.TRACK and not film.playoff
    return on_board and not film.in_rotation
