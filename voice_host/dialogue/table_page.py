"""Turning the table page on and off by voice.

Invariant: the page opens a port to the whole network, so only its own name, word for word, turns it on
unasked. Any other wording, and anything that the classifier guesses, needs a yes.
"""

from collections.abc import Callable
from functools import partial

from voice_host.dialogue.evenings import Confirm
from voice_host.dialogue.session import Session
from voice_host.errors import UserError
from voice_host.language.phrases import Matcher, Phrases
from voice_host.ports.hearing import Transcript
from voice_host.ports.lines import line
from voice_host.understanding.prompt import Choice, Meaning, Offer, Opener, Refuse


class TablePage:
    def __init__(self, session: Session, confirm: Confirm) -> None:
        self._session, self._phrases, self._confirm = session, session.content.phrases, confirm
        self._behind = session.aside

    def choices(self) -> list[Offer]:
        phrases = self._phrases
        by_name = Phrases(phrases("session.show_page"))
        if self._session.joining:
            return [
                Choice(phrases("session.join") + by_name, self._say_how),
                Choice(phrases("session.hide_page"), self._hide, tappable=False),
            ]
        return [
            Opener(by_name, self._word_for_word, whole=True),  # A choice would take a near miss too.
            Choice(phrases("session.join"), self._offer),
            Choice(phrases("session.hide_page"), Refuse(line("page.off_already"), complete=True)),
        ]

    def _word_for_word(self, text: str) -> Meaning | None:
        return Matcher([(self._phrases("session.show_page"), self._turn_on)]).exact(Transcript(text))

    def _say_how(self) -> None:
        session = self._session
        assert session.joining
        unreachable = session.page and not session.page.could_be_reached()
        session.say(line("page.still_no_network") if unreachable else session.joining())

    def _offer(self) -> None:
        if self._session.page and self._session.page.could_be_reached():
            self._confirm(line("page.ask_on"), partial(self._then_back, self._turn_on))
        else:
            self._session.say(line("page.no_network"))

    def _turn_on(self) -> None:
        session = self._session
        if not session.page or not session.page.could_be_reached():
            session.say(line("page.no_network"))
            return
        try:
            session.joining = session.page.turn_on()
        except UserError as error:
            session.say(line("page.cannot", reason=str(error)))
            return
        if session.box:  # A laptop may be on a stranger's network tomorrow.
            session.change(screen=True)
        session.say(line("page.stays_on" if session.box else "page.on"))
        self._say_how()

    def _hide(self) -> None:
        match = self._session.match
        if match and not match.over:
            self._confirm(line("page.ask_off"), partial(self._then_back, self._turn_off))
        else:
            self._turn_off()

    def _turn_off(self) -> None:
        self._session.lose_page()
        self._session.change(screen=False)
        self._session.say(line("page.off"))

    def _then_back(self, act: Callable[[], None]) -> None:
        act()
        self._session.ask(self._behind)
