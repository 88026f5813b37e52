"""Who is speaking, and what that changes. It stands between addressing and the host.

Invariant: a voice is a hint and never a gate. Words without a voiceprint are read as they always are, and
an answer that is doubted can still be given, by anyone.
"""

from dataclasses import dataclass, replace

from voice_host.dialogue import second_look, taps
from voice_host.dialogue.common_prompts import shall_i
from voice_host.dialogue.company import Doubt
from voice_host.dialogue.session import Session
from voice_host.dialogue.speaking_for import answer_from_now_on
from voice_host.dialogue.voiceprints import CLOSE, SURE
from voice_host.language.names import people
from voice_host.language.wake import calls
from voice_host.locales.en import sounds
from voice_host.locales.en.normalise import words
from voice_host.locales.en.vocabulary import pattern, word_set
from voice_host.ports.frontend import Utterance
from voice_host.ports.hearing import Transcript, Voiceprint
from voice_host.ports.lines import line
from voice_host.understanding.addressing import Addressing
from voice_host.understanding.prompt import Ambiguous, Choice, Meaning, Miss, Play, Strength, Tell
from voice_host.understanding.reading import Reading, answers_check, asks_more

USUAL_TEAM = 4
"""The voices to allow for where a team's members have not been named."""
MOST_SEATS = 6
"""In a larger crowd somebody else's voice is too often the nearer one by chance, so nobody is doubted."""
PLAIN_LEAD = 0.3
"""A voice that is another's by this much is no mistake of ours, however often it gives the answer."""
SAME_WORDS = 0.6
LONGEST_GUESS, CLEAR_ENOUGH, MAYBE_LISTED = 5, 0.15, 0.07
"""For the player's own reply that is on no list: its words, its confidence, the chance of a listed one."""
CLUE_SECONDS = 0.9
"""Guesses are shouted in less."""


@dataclass(frozen=True)
class Doubted(Reading):
    """An answer that is held back, with what the host says instead."""

    doubt: Doubt | None = None
    asks_for_good: bool = False


def _answer_in(meaning: Meaning | None) -> Play | None:
    """The answer itself, or the one behind "final answer?"."""
    if isinstance(meaning, Ambiguous) and meaning.options and isinstance(yes := meaning.options[0], Choice):
        meaning = yes.meaning
    return meaning if isinstance(meaning, Play) and any(each.is_answer for each in meaning.actions) else None


def _is_missed(reading: Reading | None) -> bool:
    return not reading or isinstance(reading.meaning, Miss)


class Speaker:
    """The one who made an utterance, as far as the host can tell."""

    def __init__(
        self, session: Session, addressing: Addressing, utterance: Utterance, voice: Voiceprint
    ) -> None:
        assert session.match
        self._session, self._addressing, self._utterance, self._voice = session, addressing, utterance, voice
        self._heard, self._prompt = utterance.transcript, addressing.understanding.prompt
        self._state, self._company = session.match.state, session.company
        self._seats: dict[str, int] = {self._state.name_of(seat): seat for seat in self._state.seats}
        self._teams = self._state.in_teams
        self._like = self._company.compare(voice, self._seats)
        asked = None if session.match.over else self._state.asked
        self._player = next((name for name, seat in self._seats.items() if seat == asked), "")
        """Who has been asked something."""
        self._doubt = self._company.doubt_at(self._prompt.question, self._player)

    @classmethod
    def of(cls, session: Session, addressing: Addressing, utterance: Utterance) -> "Speaker | None":
        voice = utterance.transcript.voiceprint
        if voice and session.match and session.settings.tell_apart:
            return cls(session, addressing, utterance, voice)
        return None

    # What the words mean in this voice. None of it changes anything.

    def read(self) -> Reading | None:
        if self._prompt.listening.shouts:
            heard = replace(self._heard, by_talker=self._is_the_talker())
            return self._addressing.read(replace(self._utterance, transcript=heard))
        reading = self._read_as_themselves(self._utterance)
        if _is_missed(reading):
            reading = self._second_look() or reading
        if not (self._prompt.question and self._player):
            return reading
        if relayed := self._relayed():
            plain = self._addressing.read(replace(self._utterance, transcript=relayed))
            return plain if self._is_answer(plain) else reading
        if rival := self._rival(self._company.may_answer_for(self._player)):
            return self._from_another(reading, rival)
        if self._is_surely(self._player) and _is_missed(reading):
            return self._unlisted_answer() or reading
        return reading

    def _second_look(self) -> Reading | None:
        if self._utterance.over or not self._company.has_met(self._voice):
            return None
        surer = second_look.as_a_reply(self._addressing, self._utterance)
        reading = self._read_as_themselves(surer) if surer else None
        return None if _is_missed(reading) else reading

    def _read_as_themselves(self, utterance: Utterance) -> Reading | None:
        name = self._like.named
        # At a question that is open to all, an answer is the speaker's own.
        matters = self._says_i or (self._prompt.question and not self._player)
        if not (name and matters and self._is_surely(name)) or self._prompt.kind == "check_back":
            return self._addressing.read(utterance)
        understanding = taps.personal(
            self._session, self._addressing.understanding, self._seats[name], in_words=True
        )
        # "I'm leaving" must not take a player away for a guest's word, or a team for one member's.
        if not self._teams and self._like.by_name[name] >= CLOSE:
            understanding = understanding.sure_of_speaker()
        reading = replace(self._addressing, understanding=understanding).read(utterance)
        return reading and replace(reading, speaker=understanding.offers.people.me)

    def _is_surely(self, name: str) -> bool:
        """While some voices are still unknown, being the nearest of the others means little."""
        all_known = len(self._like.by_name) == len(self._seats) > 1 and not self._teams
        return self._like.nearest == name and (all_known or self._like.by_name[name] >= SURE)

    @property
    def _says_i(self) -> bool:
        return not word_set("first_person").isdisjoint(words(self._heard.text))

    def _relayed(self) -> Transcript | None:
        """The answer in "Ann says Jaws". The name may be misheard, so it need only be nobody else's."""
        found = pattern("relayed").match(self._heard.text)
        if not found or not word_set("first_person").isdisjoint(who := words(found["who"])):
            return None
        if self._addressing.understanding.strength(self._heard) is Strength.CERTAIN:
            return None  # It is a title, such as "Simon Says Die".
        for seat, ways in enumerate(people(self._state)):
            if seat != self._seats[self._player] and who in map(words, ways):
                return None
        return replace(self._heard, text=found["answer"])

    def _rival(self, allowed: set[str]) -> str | None:
        rival = self._like.rival(allowed) if len(self._seats) <= MOST_SEATS else None
        # It may be a member who has not spoken yet.
        unheard = self._teams and len(self._company.voices_of(self._player)) < self._people
        return None if rival and unheard and self._like.by_name[rival] < SURE else rival

    def _is_answer(self, reading: Reading | None) -> bool:
        """Or would be, after a check-back. Agreeing to one that has been given is none."""
        if not reading or not reading.proposal or not reading.proposal.reply or self._agrees(reading):
            return False
        return bool(_answer_in(reading.proposal.meaning))

    def _agrees(self, reading: Reading) -> bool:
        at_check = answers_check(self._prompt, reading)
        return at_check or bool(self._doubt and reading.meaning is self._doubt.answer)

    def _from_another(self, reading: Reading | None, rival: str) -> Reading | None:
        if not reading or not self._is_answer(reading):
            called = self._addressing.woken or calls(self._heard, self._addressing.wake_word)
            # Over a check-back the host may well be talking to this very person.
            idle = reading and isinstance(reading.meaning, Miss) and self._prompt.kind != "check_back"
            return None if idle and not called else reading
        if self._utterance.over:
            return None  # The player is still to hear the question out.
        assert reading.proposal
        as_heard = reading
        if isinstance(reading.proposal.meaning, Ambiguous):  # Whoever takes it has made it final.
            reading = replace(reading, meaning=_answer_in(reading.meaning))
        assert reading.proposal and reading.meaning
        repeated = self._repeats(reading, rival)
        if repeated and self._like.lead(rival, [self._player]) < PLAIN_LEAD:
            return as_heard
        doubt = Doubt(self._prompt.question, self._player, rival, self._voice, reading, repeated)
        phrases, player, other = (
            self._session.content.phrases,
            self._called(self._player),
            self._called(rival),
        )
        for_good = self._may_be_their_voice(rival) and isinstance(reading.meaning, Play)
        meaning: Meaning = Tell(
            line("table.other_team" if self._teams else "table.other_voice", name=player, other=other)
        )
        if for_good:
            ask = line("table.ask_speaks_for", name=player, other=other)
            meaning = shall_i(phrases, ask, answer_from_now_on(self._session, doubt))
        elif repeated and not asks_more(reading.meaning):
            meaning = shall_i(phrases, line("table.ask_their_answer", name=player), reading.meaning)
        proposal = replace(reading.proposal, wording="")
        return Doubted(reading.text, meaning, proposal=proposal, doubt=doubt, asks_for_good=for_good)

    def _called(self, name: str) -> str:
        return str(self._state.players[self._seats[name]].called)

    def _repeats(self, reading: Reading, rival: str) -> bool:
        if not self._doubt or self._doubt.rival != rival:
            return False
        before, now = self._doubt.reading.text, reading.text
        shorter, longer = sorted((set(words(before)), set(words(now))), key=len)
        return shorter <= longer or sounds.likeness(before, now) >= SAME_WORDS

    def _may_be_their_voice(self, rival: str) -> bool:
        """Worth asking about, once: the player is a child, or this person has answered for them before."""
        pair = (rival, self._player)
        child = self._state.house.needs.of(self._player).level == "child"
        return (
            not self._teams and pair not in self._company.asked and (child or pair in self._company.relayed)
        )

    def _unlisted_answer(self) -> Reading | None:
        """The player's own few words are an answer, so it matters little just how they are spelled."""
        heard, understanding = self._heard, self._addressing.understanding
        invited = self._utterance.invited and self._utterance.prompt in (None, self._addressing.number)
        # Without options for hints, a right answer that is misheard looks just like a wrong one.
        hinted = self._prompt.hints and self._prompt.hints.likely and self._prompt.kind != "check_back"
        if not (invited and hinted and self._prompt.listening.seconds):
            return None
        if len(words(heard.text)) > LONGEST_GUESS or heard.confidence < CLEAR_ENOUGH:
            return None
        ways = [
            replace(each, confidence=1, also=())
            for each in (heard, *heard.also)
            if each.confidence >= MAYBE_LISTED
        ]
        if any(map(understanding.is_listed, ways)):
            return None
        reading = understanding.read(ways[0], called=True)
        return reading if isinstance(reading.meaning, Play) and self._is_answer(reading) else None

    def _is_the_talker(self) -> bool:
        """Whoever has been giving the clues."""
        return self._company.talk_about(self._session.secrecy.held).include(self._voice)

    # What the host learns from it

    def note(self, reading: Reading | None) -> None:
        """Before the reading is carried out."""
        company = replace(self._company, speaker=self._like.named if self._says_i else None)
        moves = reading and (isinstance(reading.meaning, Play) or self._is_answer(reading))
        if not _is_missed(reading) and not self._utterance.over:
            company = company.meeting(self._voice)
        if isinstance(reading, Doubted) and reading.doubt:
            asked = {(reading.doubt.rival, self._player)} if reading.asks_for_good else set()
            company = replace(company, doubt=reading.doubt, asked=company.asked | asked)
        elif self._prompt.listening.shouts:
            if not reading and self._voice.seconds >= CLUE_SECONDS:
                company = company.overhearing(self._session.secrecy.held, self._voice)
        elif reading and moves and self._player and not self._utterance.over:
            for voice in self._players_own(reading):
                company = company.learning(self._player, voice, self._people)
            if relayer := self._relayer(reading):
                company = replace(company, relayed=company.relayed | {(relayer, self._player)})
        self._session.company = company

    @property
    def _people(self) -> int:
        return len(self._state.members_at(self._seats[self._player])) or (USUAL_TEAM if self._teams else 1)

    def _players_own(self, reading: Reading) -> list[Voiceprint]:
        doubt = self._doubt
        if doubt and self._agrees(reading):
            # "That was me" in the doubted voice shows that the doubt was ours.
            mistaken = doubt.repeated or (self._says_i and self._like.nearest == doubt.rival)
            return [doubt.voice, self._voice] if mistaken else []
        if not (reading.proposal and reading.proposal.reply) or self._relayed():
            return []
        if doubt and self._like.nearest == doubt.rival and self._repeats(reading, doubt.rival):
            return [doubt.voice, self._voice]
        # People make each other's moves far more readily than they give each other's answers.
        answers = self._is_answer(reading) and self._company.may_answer_for(self._player) == {self._player}
        named = self._like.named
        known = self._player in self._like.by_name
        anothers = named and named != self._player and (known or self._is_surely(named))
        return [] if anothers and not answers else [self._voice]

    def _relayer(self, reading: Reading) -> str | None:
        """Who has just passed the player's answer on."""
        if self._doubt and self._agrees(reading) and not self._says_i:
            return self._doubt.rival
        return self._rival({self._player}) if self._relayed() else None
