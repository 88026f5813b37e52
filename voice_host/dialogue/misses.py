"""What the host says when it has not understood."""

from voice_host.ports.lines import Either, Line, line
from voice_host.understanding.prompt import Miss, Prompt
from voice_host.understanding.reading import MOST_SUGGESTED

MISSES_BEFORE_EASIER = 2


def again(prompt: Prompt) -> Line:
    return prompt.again or prompt.ask[-1]


def counts(miss: Miss) -> bool:
    """Thinking, a remark between players and a plain no to "did you mean?" are nobody's mistake."""
    return not (miss.thinking or miss.chat or miss.declined)


def missed(miss: Miss, prompt: Prompt, misses: int, *, suggest: bool) -> list[Line]:
    """`misses` in a row, this one included. Without `suggest`, the prompt's help stands for suggestions."""
    likely = list(miss.perhaps)
    if not prompt.reads and prompt.kind != "check_back" and not miss.declined:
        likely += prompt.replies
    perhaps = line("session.perhaps", phrases=Either(list(dict.fromkeys(likely))[:MOST_SUGGESTED]))
    if miss.declined:
        return [line("session.not_that"), perhaps if likely else again(prompt)]
    if not counts(miss) or (miss.talk and prompt.question and suggest and misses == 1):
        return [again(prompt)]
    if misses >= MISSES_BEFORE_EASIER:
        return [miss.reason or line("session.missed_again"), prompt.easier or prompt.help]
    if miss.reason and not miss.perhaps:
        return [miss.reason]
    sorry = miss.reason or line("session.missed")
    if likely and suggest:
        return [sorry, perhaps]
    return [sorry, again(prompt) if prompt.question else prompt.help]
