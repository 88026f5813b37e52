"""The prompts for moving a figure: which way after a roll, and where to from a corner."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import structs

from voice_host.dialogue.common_prompts import advising
from voice_host.engine.actions import DIE
from voice_host.games.film.dialogue.places import direction, needs, place, player, to_corner
from voice_host.games.film.rules.board import CORNER
from voice_host.games.film.rules.play import moves
from voice_host.games.film.rules.position import Film, Jump, Move, Stage, Variant
from voice_host.language.names import ways_to_name
from voice_host.language.phrases import Phrasebook, Phrases, meant
from voice_host.locales.en.spoken import ordinal
from voice_host.ports.hearing import Hints
from voice_host.ports.lines import Either, Line, line
from voice_host.quiz.cards import RINGS
from voice_host.quiz.rings import picking, ring_choices, ring_name, ring_phrases
from voice_host.understanding.prompt import Choice, Meaning, Play, Prompt, Refuse, Tell

HIGHEST_SPACE_SAID = 40


class _Reach:
    """Where a roll can take a figure, and the ways of saying so."""

    def __init__(self, phrases: Phrasebook, film: Film) -> None:
        self._phrases, self._film, self._track = phrases, film, film.board.track
        self.spaces = {steps: film.board.step(film.figure.space, steps) for steps in moves(film)}
        self._plays = {steps: Play(Move(steps)) for steps in self.spaces}
        self.names = [self._name(steps) for steps in self.spaces]

    def _name(self, steps: int) -> str:
        """The shortest reply that means this move and no other."""
        space = self.spaces[steps]
        if len(self._moves_to_ring(self._track[space])) == 1:
            return _ring_phrases(self._phrases, self._track[space])[0]
        if self._track[space] == CORNER:
            return self._phrases("film.named_corner", corner=self._film.board.corners[space].corner)[0]
        return _way_phrases(self._phrases, steps)[0]

    def _moves_to_ring(self, ring: int) -> list[int]:
        return [steps for steps, space in self.spaces.items() if self._track[space] == ring]

    def _only(self, found: list[int], place: Line) -> Meaning:
        if found:
            return self._best(found)
        return Refuse(line("film.out_of_reach", place=place, roll=self._film.roll))

    def _by_corner(self, ring: int) -> Play | None:
        """A ring that is out of reach, named when a corner is not, saves being asked where to jump."""
        film, corners = self._film, self._moves_to_ring(CORNER)
        if ring == CORNER or not corners or self._moves_to_ring(ring) or not film.figure.needs:
            return None
        corner = self.spaces[corners[0]]
        return Play(Move(corners[0]), Jump(film.board.step(corner, film.board.nearest(corner, ring))))

    def _to_space(self, wanted: int) -> Meaning:
        found = [steps for steps, space in self.spaces.items() if space == wanted]
        return self._only(found, line("film.that_space"))

    def choices(self) -> Iterator[Choice]:
        phrases, roll = self._phrases, self._film.roll
        for number, (steps, play) in enumerate(self._plays.items(), 1):
            way, there = _way_phrases(phrases, steps), _ring_phrases(phrases, self._track[self.spaces[steps]])
            said = Phrases([self.names[number - 1]]) + phrases("table.option", number=str(number))
            said += phrases("table.place", ordinal=ordinal(number))
            said += phrases("film.way_to", way=way, place=there[:3])
            said += phrases("film.steps_way", steps=str(abs(steps)), way=way)
            yield Choice(said, play, offered=True, spot=self.spaces[steps])
        for sign in (1, -1):
            # Of the moves in one direction, the full roll comes first.
            first = next((play for steps, play in self._plays.items() if steps * sign > 0), None)
            yield Choice(
                phrases("film.go", place=_way_phrases(phrases, sign)).meant(
                    "film.way", way=_way_phrases(phrases, sign)
                ),
                first or Refuse(line("film.not_that_way")),
            )
            wrong_count = phrases("film.steps_way", steps=map(str, DIE), way=_way_phrases(phrases, sign))
            yield Choice(wrong_count, Refuse(line("film.exactly", roll=roll)))
        for ring in (CORNER, *RINGS):
            place = line("film.a_corner") if ring == CORNER else ring_name(ring)
            meaning = self._by_corner(ring) or self._only(self._moves_to_ring(ring), place)
            yield Choice(_go(phrases, ring), meaning, tappable=False)
        yield from _by_space(phrases, self._film, self._to_space)
        yield Choice(
            phrases("table.you_choose") + meant("table.skip"), self._best(self.spaces), tappable=False
        )

    def advice(self) -> Meaning:
        film, worth = self._film, {steps: self._worth(space) for steps, space in self.spaces.items()}
        ranked = sorted(worth, key=worth.__getitem__, reverse=True)
        best, worst = ranked[0], ranked[-1]
        space = self.spaces[best]
        ring = self._track[space]
        if ring == CORNER:
            why = "jump" if film.figure.needs else "way_in"
        elif film.for_points:
            why = "any"
        elif worth[best] == worth[worst]:
            why = "same"
        elif not film.figure.needs:
            why = "nearer"
        elif worth[best][0] == worth[worst][0]:
            why = "next_roll"
        else:
            why = "needed"
        advice = line(f"film.advice_{why}", direction=direction(best), place=place(film, space))
        offering = "film.shall_i_pick" if why == "any" else "film.shall_i_move"
        return advising(
            self._phrases, line(offering, advice=advice, place=place(film, space)), self._plays[best]
        )

    def _best(self, moves: Iterable[int]) -> Play:
        return self._plays[max(moves, key=lambda steps: self._worth(self.spaces[steps]))]

    def _worth(self, space: int) -> tuple[bool, bool, int, int]:
        """A token to win now, then a corner, then the most rolls that would reach either next time."""
        film, ring = self._film, self._track[space]
        wanted = {CORNER, *film.figure.needs} - {ring}
        ways = (1,) if Variant.CLOCKWISE in film.variants else (1, -1)
        good_rolls = sum(
            any(self._track[film.board.step(space, way * roll)] in wanted for way in ways) for roll in DIE
        )
        return (
            ring in film.figure.needs,
            ring == CORNER,
            good_rolls if film.figure.needs else 0,
            -abs(to_corner(film, space)),
        )


def which_way(phrases: Phrasebook, film: Film, *, full: bool) -> Prompt:
    """`full`: each direction is described, not only named."""
    reach = _Reach(phrases, film)
    numbered = [
        line("film.numbered", number=number, place=name) for number, name in enumerate(reach.names, 1)
    ]
    ways = _way_phrases(phrases, 1)[0], _way_phrases(phrases, -1)[0]
    rings = [film.board.track[space] for space in reach.spaces.values()]
    described = [_destination(film, steps, space) for steps, space in reach.spaces.items()]
    explaining = [
        Choice(phrases("film.advice"), reach.advice()),
        Choice(phrases("film.to_what"), Tell(line("film.two_ways", roll=film.roll), *described)),
    ]
    if full or (len(set(rings)) < len(rings) > 2):
        ask = [*described, line("film.ask_way")]
    elif len(set(rings)) == 1 and CORNER not in rings:
        ask = [line("film.ask_direction", place=ring_name(rings[0]))]
    else:
        ask = [
            line("film.ask_place", places=Either([_in_short(film, space) for space in reach.spaces.values()]))
        ]
    return Prompt(
        "move",
        ask,
        line("film.help_way", places=Either(reach.names)),
        [*reach.choices(), *explaining],
        again=line("film.again_way", name=player(film), places=Either(reach.names)),
        easier=line("film.easier_way", ways=Either(numbered)),
        hints=Hints(likely=tuple(dict.fromkeys((*reach.names, *ways)))),
    )


def _in_short(film: Film, space: int) -> Line:
    ring = film.board.track[space]
    if ring == CORNER:
        return place(film, space)
    if not film.figure.needs:
        return line("film.short_of_corner", place=ring_name(ring), distance=abs(to_corner(film, space)))
    return line("film.held", place=ring_name(ring)) if ring in film.figure.tokens else ring_name(ring)


def _destination(film: Film, steps: int, space: int) -> Line:
    ring, needed = film.board.track[space], film.figure.needs
    if ring == CORNER:
        name = "film.way_jump" if needed else "film.way_in"
    elif film.for_points:
        name = "film.way_plain"
    elif not needed:
        name = "film.way_towards"
    else:
        name = "film.way_needed" if ring in needed else "film.way_held"
    distance = abs(to_corner(film, space))
    return line(name, direction=direction(steps), place=place(film, space), distance=distance)


def where_to(phrases: Phrasebook, film: Film) -> Prompt:
    board, here = film.board, film.figure.space

    def to(space: int) -> Meaning:
        return Refuse(line("film.not_to_corner")) if space in board.corners else Play(Jump(space))

    nearest = [board.step(here, board.nearest(here, ring)) for ring in RINGS]
    rings = ring_choices(phrases, [to(space) for space in nearest])
    rings = [structs.replace(choice, spot=space) for choice, space in zip(rings, nearest, strict=True)]
    choices = [*rings, *_by_space(phrases, film, to)]
    choices += [
        Choice(phrases("film.go", place=ring_phrases(phrases, ring)), choice.meaning)
        for ring, choice in zip(RINGS, rings, strict=True)
    ]
    choices.append(Choice(_go(phrases, CORNER), to(here)))
    picked = film.figure.needs[film.questions % len(film.figure.needs)]
    wanted = rings[RINGS.index(picked)].meaning
    choices.append(Choice(phrases("table.you_choose") + meant("table.skip"), wanted, tappable=False))
    needed = Either([ring_name(ring) for ring in film.figure.needs])
    advice = line("film.advice_any" if film.for_points else "film.advice_ring", rings=needed)
    advice = line("film.shall_i_pick", advice=advice, place=ring_name(picked))
    choices.append(Choice(phrases("film.advice", "film.to_what"), advising(phrases, advice, wanted)))
    return Prompt(
        "jump",
        [line("film.ask_jump", name=player(film), needs=needs(film, film.turn), wanted=_wanted(film))],
        line("film.help_jump", rings=Either([ring_name(ring) for ring in RINGS])),
        choices,
        again=line("film.again_jump", name=player(film)),
        easier=line("quiz.easier_ring"),
    )


def _wanted(film: Film) -> Line | str:
    """Whichever list is shorter."""
    held, needed = sorted(film.figure.tokens), film.figure.needs
    if len(needed) <= len(held):
        return line("film.you_need", rings=[ring_name(ring) for ring in needed])
    return line("film.you_have", rings=[ring_name(ring) for ring in held]) if held else ""


def _by_space(phrases: Phrasebook, film: Film, to: Callable[[int], Meaning]) -> list[Choice]:
    """Naming a space by its number, by its corner's name, or by who stands there."""
    count = len(film.board.track)
    choices = [
        Choice(phrases("film.space", number=str(space + 1)), to(space), spot=space) for space in range(count)
    ]
    beyond = map(str, (0, *range(count + 1, HIGHEST_SPACE_SAID + 1), 50, 99, 100))
    choices.append(
        Choice(phrases("film.space", number=beyond), Refuse(line("film.no_such_space", count=count)))
    )
    for space, side in film.board.corners.items():
        choices.append(Choice(phrases("film.named_corner", corner=side.corner), to(space)))
    for seat in film.seats:
        figure = film.figures[seat]
        meaning = (
            to(figure.space)
            if figure.stage is Stage.TRACK
            else Refuse(line("film.off_track", name=player(film, seat)))
        )
        choices.append(Choice(phrases("film.join", name=ways_to_name(film.players, seat)), meaning))
    return choices


def _way_phrases(phrases: Phrasebook, steps: int) -> Phrases:
    return phrases("film.clockwise" if steps > 0 else "film.anticlockwise")


def _ring_phrases(phrases: Phrasebook, ring: int) -> Phrases:
    return phrases("film.any_corner") if ring == CORNER else ring_phrases(phrases, ring)


def _go(phrases: Phrasebook, ring: int) -> Phrases:
    said = phrases("film.go", place=_ring_phrases(phrases, ring))
    return said.meant("film.any_corner") if ring == CORNER else Phrases(said) + picking(phrases, ring)


def too_early(phrases: Phrasebook) -> Choice:
    """A move named before the roll."""
    return Choice(
        sum((_go(phrases, ring) for ring in (CORNER, *RINGS)), directions(phrases)),
        Refuse(line("film.roll_first")),
    )


def directions(phrases: Phrasebook) -> Phrases:
    return phrases("film.go", place=_way_phrases(phrases, 1) + _way_phrases(phrases, -1)).meant("film.way")
