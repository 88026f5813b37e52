"""What the host notices about how a game is going, and its last word on everyone. None of it is brief."""

from collections.abc import Iterator, Mapping

from voice_host.ports.lines import Line, line
from voice_host.quiz.records import Playoff, Tally, leads

STREAKS, DRY_SPELL, COMEBACK = (3, 5, 8), 4, 2


def remark(name: str, was: Tally, now: Tally, seat: int, scores: Mapping[int, int]) -> Iterator[Line]:
    """One at most, after a verdict."""
    if was.behind and len(scores) > 1 and leads(seat, scores):
        yield line("quiz.comeback" if was.behind >= COMEBACK else "quiz.takes_lead", name=name)
    elif now.run in STREAKS:
        yield line("quiz.streak", name=name, count=now.run)
    elif now.run > 0 and was.run <= -DRY_SPELL:
        yield line("quiz.dry_spell_over", name=name)
    elif now.run == -DRY_SPELL:
        yield line("quiz.dry_spell", name=name)


def playoff_news(before: Playoff | None, after: Playoff | None, names: Mapping[int, str]) -> Iterator[Line]:
    if after and not after.settled and not after.answers and after != before:
        yield line("quiz.playoff", names=[names[seat] for seat in after.tied])


def last_words(tallies: Mapping[str, Tally]) -> Iterator[Line]:
    longest = max((each.best_run for each in tallies.values()), default=0)
    for name, each in tallies.items():
        if each.best_run == longest >= min(STREAKS):
            yield line("quiz.recap_streak", name=name, count=longest)
        else:
            yield line(
                "quiz.recap_right" if each.right else "quiz.recap_sport",
                name=name,
                count=each.right,
                asked=each.asked,
            )
