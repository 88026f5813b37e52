"""What the host says as each thing happens in the film game."""

from collections.abc import Iterator

from voice_host.dialogue.clock import duration
from voice_host.dialogue.compere import Item
from voice_host.engine.actions import Action, Roll, SetTime, Teach, TimeUp
from voice_host.engine.match import Step
from voice_host.games.film.dialogue.places import direction, place, player
from voice_host.games.film.rules.play import moves
from voice_host.games.film.rules.position import (
    SHORT_TOKENS,
    AllowSteals,
    Buzz,
    Confer,
    Film,
    GiveTurn,
    Jump,
    Move,
    NoSteal,
    NoSwap,
    OverruleSteal,
    PassSteal,
    Phase,
    Place,
    Put,
    SetToken,
    Stage,
    Swap,
    TrySteal,
    Variant,
    Vary,
)
from voice_host.ports.effects import Chime
from voice_host.ports.lines import Line, line
from voice_host.quiz import remarks, setup, verdicts
from voice_host.quiz.cards import Answer, Overrule, ThrowOut
from voice_host.quiz.rings import ring_name


def lesson(film: Film) -> list[Line]:
    if film.for_points:
        return [
            line("film.lesson_no_board" if Variant.NO_BOARD in film.variants else "film.lesson_outer_track")
        ]
    return [
        line("film.lesson_goal"),
        line("film.lesson_turn"),
        line("film.short_on" if film.short else "film.lesson_end"),
    ]


def announce(before: Film, action: Action, after: Film) -> Iterator[Item]:
    yield from setup.announce_shared(action, player(after) if after.players else "", after.ring)
    match action:
        case Teach(wanted=True):
            yield from (*lesson(after), line("table.lesson_commands"))
        case Vary(variant, on):
            yield line(f"film.{variant.name.lower()}_on" if on else "film.variant_off")
        case Confer(allowed):
            yield line("film.confer_on" if allowed else "film.confer_off")
        case SetTime(seconds):
            yield line("table.time_set", time=duration(seconds))
        case TimeUp():
            yield line("film.time_up" if after.phase is Phase.OVER else "film.last_round")
        case Swap(seat, take, give):
            yield line(
                "film.swapped",
                name=player(before),
                other=player(before, seat),
                take=ring_name(take),
                give=ring_name(give),
            )
        case NoSwap():
            yield from _outcome(before, True, after)
        case Place() if after.phase is not Phase.CORNERS:
            starts = [
                line(
                    "film.starts_on",
                    name=player(after, seat),
                    corner=after.board.corners[figure.space].corner,
                )
                for seat, figure in enumerate(after.figures)
                if seat in after.seats
            ]
            yield line("film.placed", starts=starts)
            if not after.solo:
                yield line("film.roll_off")
        case Roll(value):
            yield from _roll(before, value, after)
        case Move() | Jump():
            yield from _arrival(before, action, after)
        case OverruleSteal():
            pass  # It is announced with the steals, as is a miss that opens one.
        case Answer(right) if not after.steal:
            assert before.draw
            yield from verdicts.announce_answer(
                before.draw.card, action, player(before), ruled=before.phase is Phase.RULING
            )
            yield from _outcome(before, right, after)
        case Overrule():
            assert before.judged
            asked, right = before.judged.before, not before.judged.right
            yield from verdicts.overruled(right, player(asked))
            if before.stolen and before.stolen.right:
                yield line("film.steal_back")
            yield from _outcome(asked, right, after) if right else _taken_back(asked)
            if after.phase is Phase.MOVE:
                yield line("film.still_moving", name=player(after), roll=after.roll)


def what_follows(before: Film, action: Action, after: Film) -> Iterator[Item]:
    yield from remarks.playoff_news(
        before.playoff, after.playoff, {seat: player(after, seat) for seat in after.seats}
    )
    if after.phase is Phase.OVER:
        yield from (Chime.STARTING, winner(after))
    if (
        after.phase is Phase.DRAW
        and not after.playoff
        and after.figure.stage in (Stage.FIRST, Stage.SECOND)
        and not isinstance(action, ThrowOut)
    ):
        yield line(
            "film.first_step" if after.figure.stage is Stage.FIRST else "film.second_step", name=player(after)
        )


def _roll(before: Film, value: int, after: Film) -> Iterator[Line]:
    if before.phase is not Phase.ROLL_OFF:
        unasked = before.house.auto_roll and not before.own_dice
        if before.phase is Phase.PICK_RING:
            key = "film.final_die"
        elif unasked:
            key = "film.rolls_again" if before.again else "film.rolls"
        else:
            key = "film.rolled"
        if unasked:
            yield line("film.i_roll")
        yield line(key, name=player(before), value=value)
        return
    yield line("film.opening_roll", name=player(before), value=value)
    if after.phase is not Phase.ROLL_OFF:
        yield line("film.begins", name=player(after))
    elif not after.opening_rolls:
        yield line("film.tied", names=[player(after, seat) for seat in after.contenders])


def _arrival(before: Film, action: Move | Jump, after: Film) -> Iterator[Line]:
    figure, name = after.figures[before.turn], player(before)
    if figure.space in after.board.corners:
        key = "film.on_corner" if figure.needs else "film.stops_on_corner"
        yield line(key, name=name, place=place(after, figure.space))
    elif isinstance(action, Jump):
        yield line("film.jumped", name=name, space=figure.space + 1)
    elif len(moves(before)) == 1:
        yield line("film.forced", direction=direction(action.steps), place=place(after, figure.space))


def _outcome(asked: Film, right: bool, after: Film) -> Iterator[Item]:
    was, now, name = asked.figure, after.figures[asked.turn], player(asked)
    assert asked.ring is not None
    if asked.playoff:
        return
    if not right:
        if was.stage is not Stage.TRACK:
            yield line("film.stays", name=name)
    elif asked.for_points:
        yield reward(asked, asked.turn, after)
    elif after.phase in (Phase.OVER, Phase.SWAP):
        return
    elif was.stage is not Stage.TRACK:
        yield line("film.reaches_centre" if now.stage is Stage.CENTRE else "film.steps_in", name=name)
    elif asked.ring in was.tokens:
        yield line("film.extra_turn")
    else:
        yield reward(asked, asked.turn, after)


def reward(asked: Film, seat: int, after: Film) -> Line:
    """The token or the card that a seat has just won."""
    assert asked.ring is not None
    now, name, ring = after.figures[seat], player(asked, seat), ring_name(asked.ring)
    if asked.for_points:
        won = "film.card" if Variant.NO_BOARD in asked.variants else "film.any_token"
        return line(won, count=now.points, left=after.tokens_left)
    if asked.short and len(now.tokens) >= SHORT_TOKENS:
        return line("film.enough_tokens", name=name)
    if not now.needs:
        return line("film.all_tokens", name=name, ring=ring)
    if len(now.needs) == 1:
        return line("film.token_nearly", needed=ring_name(now.needs[0]))
    return line("film.token", ring=ring, count=len(now.tokens))


def _taken_back(asked: Film) -> Iterator[Line]:
    assert asked.ring is not None
    if asked.for_points or asked.playoff:
        yield line("film.point_back")
    elif asked.figure.stage is Stage.CENTRE:
        yield line("film.win_back")
    elif asked.figure.stage is not Stage.TRACK:
        yield line("film.stays", name=player(asked))
    else:
        yield line(
            "film.extra_turn_back" if asked.ring in asked.figure.tokens else "film.token_back",
            ring=ring_name(asked.ring),
        )


def winner(film: Film) -> Line:
    if film.playoff:
        names = [player(film, seat) for seat in film.winners]
        return line("film.shared_win" if len(names) > 1 else "film.winner", name=names)
    if film.for_points:
        names, count = [player(film, seat) for seat in film.winners], film.figures[film.winners[0]].points
        return line(
            "film.points_winners" if len(names) > 1 else "film.points_winner", names=names, count=count
        )
    return line(
        "film.solo_winner" if film.solo else "film.winner", name=player(film), questions=film.questions
    )


_UNDONE = setup.UNDONE | {
    Place: "film.undid_corner",
    Move: "film.undid_move",
    Jump: "film.undid_move",
    Swap: "film.undid_swap",
    AllowSteals: "film.undid_steals",
    Buzz: "film.undid_steal",
    TrySteal: "film.undid_steal",
    PassSteal: "film.undid_pass_steal",
    NoSteal: "film.undid_no_steal",
    OverruleSteal: "quiz.undid_overrule",
    NoSwap: "film.undid_swap",
    SetToken: "table.undid_correction",
    Put: "table.undid_correction",
    GiveTurn: "table.undid_correction",
}


def undone(step: Step[Film]) -> Line:
    name = player(step.before) if step.before.players else ""
    return line(_UNDONE.get(type(step.actions[0]), "table.undid_choice"), name=name)
