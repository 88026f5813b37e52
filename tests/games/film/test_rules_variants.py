from dataclasses import replace

import pytest

from tests.games.film.test_rules import ALL, game, play
from voice_host.engine.actions import Illegal, Roll, TimeUp
from voice_host.games.film.rules.play import apply, moves, swaps
from voice_host.games.film.rules.position import Figure, Move, NoSwap, Phase, Swap, Variant
from voice_host.quiz.cards import Answer, Overrule

RIGHT_ON_1 = Roll(1), Move(1), Answer(True)


def varied(variant, *figures):
    return replace(game(*figures), variants=frozenset({variant}))


def holding(space, *tokens):
    return Figure(space, tokens=frozenset(tokens))


def test_on_the_outer_track_every_right_answer_earns_a_token_and_no_extra_turn():
    film = play(varied(Variant.OUTER_TRACK, Figure(0, points=7), Figure(0)), *RIGHT_ON_1)
    assert (film.figures[0].points, film.turn) == (8, 1)


def test_on_the_outer_track_a_corner_never_leads_to_the_centre():
    film = play(varied(Variant.OUTER_TRACK, Figure(5, points=20), Figure(0)), Roll(2), Move(2))
    assert film.phase is Phase.JUMP


@pytest.mark.parametrize(("points", "winners"), [((17, 18), [0, 1]), ((15, 20), [1])])
def test_the_outer_track_ends_with_the_36th_token_and_a_tie_is_shared(points, winners):
    film = play(varied(Variant.OUTER_TRACK, *(Figure(0, points=each) for each in points)), *RIGHT_ON_1)
    assert film.winners == winners
    assert play(film, Overrule()).phase is Phase.ROLL


def test_with_no_board_the_die_picks_the_ring_and_a_right_answer_keeps_the_card():
    film = play(varied(Variant.NO_BOARD, Figure(0), Figure(0)), Roll(4))
    assert (film.ring, play(film, Answer(True)).figures[0].points) == (4, 1)


def test_with_no_board_the_round_is_finished_after_time_is_up():
    film = play(varied(Variant.NO_BOARD, Figure(0), Figure(0)), Roll(4), Answer(False), TimeUp())
    assert film.phase is Phase.ROLL
    assert play(film, Roll(1), Answer(True)).winners == [1]


def test_clockwise_only_allows_no_other_move_even_to_a_corner():
    assert moves(play(varied(Variant.CLOCKWISE, Figure(0)), Roll(3))) == [3]
    assert moves(play(varied(Variant.CLOCKWISE, Figure(2, tokens=ALL)), Roll(6))) == [6, 5]


def test_a_swap_replaces_the_token_and_ends_the_turn():
    film = play(varied(Variant.SWAPS, holding(0, 2, 3), holding(1, 3, 4)), *RIGHT_ON_1)
    assert swaps(film) == [Swap(1, take=4, give=2)]
    swapped = play(film, Swap(1, take=4, give=2))
    assert ([figure.tokens for figure in swapped.figures], swapped.turn) == ([{3, 4}, {2, 3}], 1)
    assert play(film, NoSwap()).figures[0].tokens == {1, 2, 3}
    with pytest.raises(Illegal):
        apply(film, Swap(1, take=3, give=2))


@pytest.mark.parametrize("other", [holding(1, 2), holding(1, 2, 4), holding(2, 4), holding(1)])
def test_a_swap_is_offered_only_on_a_shared_space_when_it_would_change_something(other):
    assert play(varied(Variant.SWAPS, holding(0, 2), other), *RIGHT_ON_1).phase is Phase.ROLL


def test_overruling_takes_a_swap_back():
    film = play(varied(Variant.SWAPS, holding(0, 2), holding(1, 4)), *RIGHT_ON_1, Swap(1, 4, 2), Overrule())
    assert [figure.tokens for figure in film.figures] == [{2}, {4}]
