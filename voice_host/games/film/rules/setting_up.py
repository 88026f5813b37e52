"""Setting up the film board game: a list of choices, each asked for until it has been made."""

from dataclasses import replace

from voice_host.engine.actions import Enrol, Illegal, Members, Seat, SetTime, Teach, UseDice, require
from voice_host.games.film.rules.position import (
    PLAYERS,
    TIME_LIMITS,
    Browse,
    Confer,
    Figure,
    Film,
    FilmAction,
    LayBoard,
    Phase,
    Place,
    Variant,
    Vary,
)
from voice_host.quiz.cards import AskWith

CLASHES = {
    frozenset({Variant.NO_BOARD, Variant.OUTER_TRACK}): "no_board_no_track",
    frozenset({Variant.NO_BOARD, Variant.CLOCKWISE}): "no_board_no_direction",
    frozenset({Variant.NO_BOARD, Variant.SWAPS}): "no_board_no_swaps",
    frozenset({Variant.OUTER_TRACK, Variant.SWAPS}): "outer_track_no_swaps",
}
"""Variants that cannot be combined, and the name of the line that says why."""


def set_up(film: Film, action: FilmAction) -> Film:
    match action, film.phase:
        case LayBoard(board), Phase.NAMES:
            return replace(film, laid=board)
        case Enrol(players), Phase.NAMES if len(players) <= max(PLAYERS):
            return replace(film, players=players)
        case Seat(), Phase.NAMES if film.players and film.laid:
            film = replace(
                film, phase=Phase.ASKING, variants=film.variants - ({Variant.SWAPS} if film.solo else set())
            )
        case Browse(open), _ if film.phase is not Phase.NAMES and not film.figures:
            film = replace(film, phase=Phase.VARIANTS if open else Phase.ASKING)
        case Vary(variant, on), _:
            film = _vary(film, variant, on)
        case Confer(allowed), _ if Variant.TEAMS in film.variants:
            film = replace(film, confer=allowed)
        case Members(names), Phase.MEMBERS:
            film = replace(film, members=(*film.members, names))
        case SetTime(seconds), _:
            film = with_time(film, seconds)
        case AskWith(options), _:
            film = replace(film, options=options)
        case UseDice(own), _:
            film = replace(film, own_dice=own)
        case Teach(wanted), _:
            film = replace(film, taught=wanted)
        case Place(corner), Phase.CORNERS:
            require(corner in film.board.corners, "not a corner")
            film = replace(film, figures=(*film.figures, Figure(corner)))
        case _:
            raise Illegal(f"{type(action).__name__} is not possible in the {film.phase} phase")
    return film if film.phase in (Phase.NAMES, Phase.VARIANTS) else next_choice(film)


def _vary(film: Film, variant: Variant, on: bool) -> Film:
    require(not film.figures, "too_late_to_vary")
    require(on != (variant in film.variants), "same_variants")
    variants = film.variants ^ {variant}
    for pair, reason in CLASHES.items():
        require(not pair <= variants, reason)
    require(
        not (on and variant is Variant.SWAPS and film.solo and film.phase is not Phase.NAMES), "solo_no_swaps"
    )
    require(not (film.short and replace(film, variants=variants).for_points), "short_needs_tokens")
    return replace(film, variants=variants)


def with_time(film: Film, seconds: int) -> Film:
    require(Variant.NO_BOARD in film.variants, "table.bad_limit")
    require(seconds in TIME_LIMITS, "bad_time")
    require(seconds != film.seconds, "same_time")
    return replace(film, seconds=seconds, time_up=False)


def next_choice(film: Film) -> Film:
    no_board, gone = Variant.NO_BOARD in film.variants, set(range(len(film.players))) - set(film.seats)
    if Variant.TEAMS in film.variants and film.confer is None:
        return replace(film, phase=Phase.CONFER)
    # Nothing is asked about those who have left.
    while film.in_rotation and len(film.members) in gone:
        film = replace(film, members=(*film.members, ()))
    if film.in_rotation and len(film.members) < len(film.players):
        return replace(film, phase=Phase.MEMBERS, turn=len(film.members))
    open_choices = {
        Phase.TIME: film.seconds if no_board else 0,
        Phase.ASKING: film.options,
        Phase.DICE: film.own_dice,
        Phase.LESSON: film.taught,
    }
    for phase, chosen in open_choices.items():
        if chosen is None:
            return replace(film, phase=phase, turn=0)
    while len(film.figures) in gone:
        film = replace(film, figures=(*film.figures, Figure(0)))
    if no_board:
        film = replace(film, figures=(Figure(0),) * len(film.players))
    if len(film.figures) < len(film.players):
        return replace(film, phase=Phase.CORNERS, turn=len(film.figures))
    return roll_off(film, tuple(seat for seat in film.seats if seat not in film.house.away))


def roll_off(film: Film, contenders: tuple[int, ...]) -> Film:
    film = replace(film, turn=contenders[0], opening_rolls=())
    if len(contenders) == 1:
        return replace(film, phase=Phase.ROLL, contenders=(), starter=film.turn)
    return replace(film, phase=Phase.ROLL_OFF, contenders=contenders)
