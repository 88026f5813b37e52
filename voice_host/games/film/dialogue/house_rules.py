"""The board game's own house rules: a short game, tokens for a newcomer, and corrections."""

from collections.abc import Iterator

from voice_host.dialogue.common_prompts import yes_or_no
from voice_host.dialogue.house_rules import HouseCompere
from voice_host.engine.actions import DIE, Action
from voice_host.engine.house_rules import Join, Leave, NoLimit
from voice_host.games.film.dialogue.places import player, position, standing
from voice_host.games.film.rules.position import (
    SETTING_UP,
    AllowSteals,
    Film,
    Gift,
    GiveTurn,
    Put,
    SetToken,
    Shorten,
)
from voice_host.language.phrases import Phrasebook, Phrases
from voice_host.ports.lines import Line, line
from voice_host.quiz.cards import RINGS
from voice_host.quiz.rings import ring_phrases
from voice_host.understanding.prompt import Choice, Form, Meaning, Offer, Play, Prompt, Refuse


def choices(compere: HouseCompere[Film], film: Film) -> list[Offer]:
    phrases, players = compere.phrases, compere.seated(film)
    rings = {ring: ring_phrases(phrases, ring) for ring in RINGS}
    # Where tokens have no colour, nobody need name one.
    usual = {"ring": 1} if film.for_points else {}
    spaces = {space: (str(space + 1),) for space in range(len(film.board.track))}

    def token(held: bool, seat: int, ring: int) -> Meaning:
        return compere.attempt(film, SetToken(seat, ring, held))

    def put(seat: int, steps: int) -> Meaning:
        if film.phase in SETTING_UP:
            return Refuse(line("table.not_started"))
        return compere.attempt(film, Put(seat, board.step(film.figures[seat].space, steps)))

    def skip(seat: int) -> Meaning:
        if seat != film.turn:
            return Refuse(line("table.turn", name=player(film)), complete=True)
        return compere.attempt(film, GiveTurn(film.left))

    def put_on(seat: int, ring: int) -> Meaning:
        return put(seat, board.nearest(film.figures[seat].space, ring) if seat < len(film.figures) else 0)

    board, ways = film.board, {1: phrases("film.on"), -1: phrases("film.back")}
    corners = {space: (side.corner,) for space, side in board.corners.items()}
    longer: list[Action] = [Shorten(on=False)] if film.short else []
    if film.house.limit or film.house.closing:
        longer.append(NoLimit())
    return [
        Choice(phrases("film.short"), compere.attempt(film, Shorten())),
        Choice(phrases("film.steals"), compere.attempt(film, AllowSteals())),
        Choice(phrases("film.no_steals"), compere.attempt(film, AllowSteals(on=False))),
        Choice(phrases("film.long"), compere.attempt(film, *longer or [Shorten(on=False)])),
        Form("film.give_token", {"name": players, "ring": rings}, lambda *given: token(True, *given), usual),
        Form("film.take_token", {"name": players, "ring": rings}, lambda *given: token(False, *given), usual),
        Form(
            "film.put", {"name": players, "number": spaces}, lambda *given: compere.attempt(film, Put(*given))
        ),
        Form(
            "film.put_corner",
            {"name": players, "corner": corners},
            lambda *given: compere.attempt(film, Put(*given)),
        ),
        Form("film.put_ring", {"name": players, "ring": rings}, put_on),
        Form(
            "film.nudge",
            {"name": players, "way": ways, "number": {count: (str(count),) for count in DIE}},
            lambda seat, way, count: put(seat, way * count),
            {"number": 1},
        ),
        Form("film.give_turn", {"name": players}, lambda seat: compere.attempt(film, GiveTurn(seat))),
        Choice(phrases("film.skip_turn"), compere.attempt(film, GiveTurn(film.left if film.players else 0))),
        *(
            Choice(Phrases(phrases("film.skip_turn_of", name=ways)), skip(seat), tappable=False)
            for seat, ways in players.items()
        ),
    ]


def offer_tokens(phrases: Phrasebook, film: Film, seat: int) -> Prompt:
    count = len(film.hindmost.tokens) + film.hindmost.points
    ask = line(
        "film.offer_token" if count == 1 else "film.offer_tokens", name=player(film, seat), count=count
    )
    return yes_or_no(phrases, "newcomer", [ask], Play(Gift(taken=True)), Play(Gift(taken=False)))


def confirm(before: Film, action: Action, after: Film) -> Iterator[Line]:
    match action:
        case Shorten(on):
            yield line("film.short_on" if on else "film.short_off")
        case Join() if after.phase not in SETTING_UP:
            yield from position(after, len(before.players))[:1]
        case Leave() if after.solo:
            yield line("film.plays_on_alone", name=player(after))
        case Gift() if before.newcomer is not None:
            yield standing(after, before.newcomer)
        case SetToken(seat):
            yield line("film.corrected", now=standing(after, seat))
        case GiveTurn():
            yield line("film.turn_given", name=player(after))
        case Put(seat):
            yield line("film.corrected", now=position(after, seat)[0])
