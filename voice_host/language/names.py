"""Players' names: picking them out of a sentence, and giving a colour to those that need one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, permutations

from rapidfuzz.distance import Levenshtein

from voice_host.engine.actions import Player
from voice_host.engine.position import Position
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.small_talk import is_conversation, is_gibberish
from voice_host.locales.en.sounds import likeness, sound
from voice_host.locales.en.vocabulary import FIRST_NAMES, entries, pattern, word_set

COLOURS = entries("colours")
LONGEST_NAME, MOST_WORDS, LONGEST_TITLE = 30, 3, 50


class Typed(str):
    """What was put in a field of the page that asks for a name. It is never read as a sentence."""


def typed_names(parts: Sequence[str]) -> list[str]:
    """Just as they were typed. Empty if any of them is too long."""
    names = [" ".join(part.split()) for part in parts if part.strip()]
    fit = all(len(name) <= (LONGEST_TITLE if len(name.split()) > 1 else LONGEST_NAME) for name in names)
    return names if fit else []


def names_in(text: str) -> list[str]:
    """ "We're Ann, Mary Jane and Cy." Empty if it does not look like a list of names."""
    text = pattern("company").sub(",", text)
    text = pattern("introduction").sub("", text.strip(" .!?"))
    names = _parts(text)
    if len(names) > 1 and all(
        map(pattern("numbered_team").fullmatch, names := [each.strip() for each in names])
    ):
        return tidy_names(names)
    if not re.search(r"[,;.]", text) and not (len(names) == 2 and names[1].count(" ") == 1):
        names = [word for name in names for word in name.split() if words(word)]
    if not names or is_gibberish(words(text)) or is_conversation(_unknown(names)):
        return []
    return tidy_names(names)


def _parts(text: str) -> list[str]:
    parts = (pattern("introduction").sub("", part.strip()) for part in pattern("between_names").split(text))
    return [part for part in parts if words(part)]


def is_bare_list(text: str) -> bool:
    """Single words between commas or "and", none of them small talk."""
    parts = _parts(text.strip(" .!"))
    return len(parts) > 1 and all(len(part.split()) == 1 and not _is_aside(part) for part in parts)


def marked_names(marked: str, text: str, teams: Sequence[str] = ()) -> list[str]:
    """The classifier's marks pick names out of a sentence, but it cannot know every name in a list.

    `teams`: each team as it is marked, since one may be called "The Good, the Bad and the Tipsy".
    """
    if len(teams) > 1 and any(len(_parts(team)) > 1 for team in teams):
        return tidy_names(teams)
    if not text:  # A field of the page, where only commas part names.
        return typed_names(marked.split(","))
    names, parts = tidy_names(_parts(marked)), tidy_names(_parts(text.strip(" .!?")))
    if parts and all(part in names or len(part.split()) == 1 for part in parts):
        return [part for part in parts if part in names or not _is_aside(part)]
    return names


def _is_aside(word: str) -> bool:
    said = "".join(words(word))
    return said not in FIRST_NAMES and bool(
        said in word_set("conversation") | word_set("beside_names") or pattern("hesitation").fullmatch(said)
    )


def tidy_names(parts: Sequence[str]) -> list[str]:
    """Empty if any of them cannot be a name."""
    names = [
        pattern("around_names").sub("", part.strip())
        for part in parts
        if not word_set("no_names").issuperset(words(part))
        or pattern("numbered_team").fullmatch(part.strip())
    ]
    if not all(map(_may_be_a_name, names)):
        return []
    return [name.title() if name.islower() else name for name in names]


def _may_be_a_name(text: str) -> bool:
    if len(text.split()) <= MOST_WORDS:
        return len(text) <= LONGEST_NAME and not text.isdigit()
    # A longer one must be written as a title, or it is more likely a sentence.
    titled = all(not word[0].islower() or word in word_set("minor_in_titles") for word in text.split())
    return titled and len(text) <= LONGEST_TITLE


def is_a_name(text: str) -> bool:
    """Written as one, or known as one."""
    return all(word[0].isupper() or word.lower() in FIRST_NAMES for word in text.split())


def plain_names(text: str) -> list[str]:
    """After "add" or "no", where a sentence is as likely as a name."""
    if isinstance(text, Typed):
        return typed_names([text])
    names = names_in(text)
    unknown = [
        name for name in names if name.lower() not in FIRST_NAMES and not (name[0].isupper() and name in text)
    ]
    return names if len(names) == 1 or not unknown else []


def possible_names(text: str) -> list[str]:
    """One word that might be a name, or two that are written as one."""
    single = [
        word
        for word in re.findall(r"[^\W\d_][\w-]*", text)
        if word.lower() not in word_set("conversation") | word_set("no_names")
    ]
    double = re.findall(r"(?=\b([A-Z]\w+ [A-Z]\w+)\b)", text)
    return [name for each in (*double, *single)[:12] for name in tidy_names([each])]


def _unknown(names: list[str]) -> Words:
    """Will and Grace are names, not conversation."""
    return tuple("name" if word in FIRST_NAMES else word for word in words(" ".join(names))[:8])


def confusable(one: str, other: str) -> bool:
    return Levenshtein.distance(sound(one), sound(other)) <= 1 or likeness(one, other) >= 0.85


def free_colour(names: Sequence[str]) -> str:
    """A crowd runs out of single colours, and goes on with two."""
    taken = set(map(sound, names))
    pairs = map(" ".join, permutations(COLOURS, 2))
    return next(colour for colour in chain(COLOURS, pairs) if sound(colour) not in taken)


def seat(names: Sequence[str], beside: Sequence[Player] = ()) -> tuple[Player, ...]:
    """A name that English ears would miss, or that sounds like an earlier one, also gets a colour."""
    players = list(beside)
    for name in names:
        hard = not name.isascii() or not words(name) or any(confusable(name, other.name) for other in players)
        colour = (
            free_colour([*names, *(way for player in players for way in (player.name, player.colour))])
            if hard
            else ""
        )
        alike = not words(name) or any(sound(name) == sound(other.name) for other in players)
        players.append(Player(name, colour, distinct=hard and not alike))
    return tuple(players[len(beside) :])


def ways_to_name(players: Sequence[Player], at: int) -> tuple[str, ...]:
    return _ways_to_name(tuple(players), at)


@lru_cache(256)
def _ways_to_name(players: tuple[Player, ...], at: int) -> tuple[str, ...]:
    """Every command that names someone asks for these, at every prompt."""
    player = players[at]
    taken = any(words(other.name) == words(player.name) for other in players[:at])
    ways = (
        player.called,
        f"{player.colour} {player.name}".strip(),
        player.colour,
        "" if taken else player.name,
        "" if taken else pattern("before_team").sub("", player.name),
    )
    return tuple(dict.fromkeys(way for way in ways if words(way)))


def people(state: Position) -> Sequence[tuple[str, ...]]:
    """All the ways to name each seat. "Uncle Ben", as a character's name, must leave Ben his own."""
    return _people(state.players, tuple(map(state.other_names, range(len(state.players)))))


@lru_cache(64)
def _people(players: tuple[Player, ...], others: tuple[tuple[str, ...], ...]) -> Sequence[tuple[str, ...]]:
    own = [ways_to_name(players, at) for at in range(len(players))]
    taken = {(), *(words(way) for ways in own for way in ways)}
    return tuple(
        (*ways, *(name for name in names if words(name) not in taken))
        for ways, names in zip(own, others, strict=True)
    )


def seat_named(said: Words, ways: Sequence[Sequence[str]], *, spoken: bool) -> int | None:
    """Whose name this is. A recogniser spells names as it likes; typing is taken nearly at its word."""
    for rank in range(max(map(len, ways), default=0)):
        for seat, names in enumerate(ways):
            if rank < len(names) and words(names[rank]) == said:
                return seat
    # "Joe" will do for Grandpa Joe, if he is the only one.
    if len(said) == 1 and said[0] in FIRST_NAMES:
        holding = [seat for seat, names in enumerate(ways) if any(said[0] in words(name) for name in names)]
        if len(holding) == 1:
            return holding[0]
    text = " ".join(said)
    scores = [
        max((likeness(text, name) for name in names if len(said) <= len(name.split())), default=0)
        for names in ways
    ]
    best, runner_up = [*sorted(scores, reverse=True), 0, 0][:2]
    return scores.index(best) if best >= (0.6 if spoken else 0.85) and best - runner_up >= 0.12 else None
