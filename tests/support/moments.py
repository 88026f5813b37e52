"""Sentences tried at moments of play: each is understood if it leads where its plain command leads."""

import copy
import csv
import json
from collections import Counter
from functools import cache

from tests.support.content import CONTENT
from tests.support.party import Party
from tests.support.saves import replay
from voice_host.cli import arguments, play_options
from voice_host.dialogue.session import Session
from voice_host.games.catalogue import GAMES
from voice_host.ports.settings import Settings


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Moment:
    def __init__(self, folder, name, classifier):
        spec = json.loads((folder / "moments.json").read_text())[name]
        self._classifier, self._lines, self._kind = classifier, spec["before"], None
        if (save := folder / f"{name}.jsonl").exists():
            self._options = {"game": None, "unfinished": replay(save.read_bytes()).match, "resume": True}
        else:
            given = arguments.parse(spec["args"])
            flags = play_options.from_flags(given, Session(GAMES, CONTENT, Settings(), 0, typed=True))
            self._options = {
                "game": flags.game,
                "names": flags.names,
                "choices": flags.choices,
                "seed": given.seed or 0,
            }
        # Later tries start from the last position of the game itself, which is quicker.
        party = self._start()
        for at, text in enumerate(spec["before"], 1):
            party.say(text)
            if party.match and party.match.set_up and not party.host.session.aside:
                self._options = {"game": None, "unfinished": _copy(party.match), "resume": True}
                self._lines, self._kind = spec["before"][at:], party.kind
        self.outcome = cache(self._outcome)

    def _start(self, typed=True):
        options = self._options | (
            {"unfinished": _copy(self._options["unfinished"])} if "resume" in self._options else {}
        )
        party = Party(**options, classifier=self._classifier, typed=typed)
        if party.kind == "held" and self._kind == "performing":
            party.say("go")
        return party

    def party(self, typed=True):
        party = self._start(typed)
        party.say(*self._lines)
        return party

    def _outcome(self, text, typed=True):
        party = self.party(typed)
        party.say(*filter(None, [text]))
        return position(party), party.said


def _copy(match):
    twin = copy.copy(match)
    twin.steps = list(match.steps)
    return twin


def position(party):
    return party.kind, json.dumps(party.state).lower(), party.host.session.settings, party.response.ends


def tried(moment, row, say=Party.say, typed=True):
    """What came of a row, and what the host said."""
    party, (start, _) = moment.party(typed), moment.outcome("", typed)
    say(party, row["said"])
    checked, said = party.kind == "check_back", party.said
    if not row.get("means"):
        return "checked" if checked else "let pass" if position(party) == start else "changed", said
    wanted, words = moment.outcome(row["means"], typed)
    if checked and "yes" in party.prompt["replies"]:
        party.say("yes")
    if position(party) == wanted and (wanted != start or party.said == words):
        return "after a check" if checked else "understood", said
    if checked or party.host._misses:
        return "missed", said
    return "something else" if position(party) != start else "another reply", said


def tried_whole(moment, row, say=Party.say, typed=True):
    """For a sentence that means several plain commands. Each question among them must get its answer too."""
    plain, answers = moment.party(typed), []
    start = position(plain)
    for command in row["means"].split(" ; "):
        before = position(plain)
        plain.say(command)
        if position(plain) == before:
            answers.append(plain.said.split(".")[0])
    party = moment.party(typed)
    say(party, row["said"])
    said, checked = party.said, party.kind == "check_back" and "yes" in party.prompt["replies"]
    if checked:
        said += " / " + party.say("yes")
    if position(party) == position(plain) and all(answer in said for answer in answers):
        return "after a check" if checked else "understood", said
    unchanged = position(party)[1:] == start[1:] and not any(answer in said for answer in answers)
    return "missed" if unchanged else "half done or otherwise", said


class Trial:
    def __init__(self, folder, classifier):
        self.moment = cache(lambda name: Moment(folder, name, classifier))

    def shares(self, table, show=None, attempt=tried, **how):
        """Per cent of the rows, by what came of them."""
        counts = Counter()
        for row in table:
            result, said = attempt(self.moment(row["moment"]), row, **how)
            counts[result] += 1
            if show and result not in ("understood", "let pass"):
                show(result, row, said)
        return Counter(
            {result: round(100 * count / len(table), 1) for result, count in sorted(counts.items())}
        )
