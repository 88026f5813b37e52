"""What is going on tonight, and the response that is being put together.

Invariant: every change to the match or the settings adds its write to the response, in the same call.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from voice_host.dialogue.clock import Clock, Timer, duration
from voice_host.dialogue.company import Company
from voice_host.dialogue.compere import Compere, Context, Item, Secrecy, me
from voice_host.dialogue.game import Game
from voice_host.dialogue.pace import Sitting
from voice_host.dialogue.register import Register, renamed_results, renames
from voice_host.engine.actions import Action, require
from voice_host.engine.luck import Luck
from voice_host.engine.match import Match, Step
from voice_host.engine.people import Recall
from voice_host.engine.position import Position
from voice_host.language.content import Content
from voice_host.language.names import people
from voice_host.language.wording import Lines
from voice_host.locales.en.normalise import words
from voice_host.ports.effects import (
    BeginSave,
    Chime,
    ContinueSave,
    DiscardSave,
    Event,
    Response,
    SaveStep,
    SaveUndo,
    Say,
)
from voice_host.ports.hearing import Transcript
from voice_host.ports.history import History, Result
from voice_host.ports.intents import Classifier
from voice_host.ports.lines import Line, line
from voice_host.ports.saved_games import SavedGames
from voice_host.ports.settings import Settings
from voice_host.ports.table_page import PageSwitch
from voice_host.understanding.offers import Offers
from voice_host.understanding.prompt import Meaning, Offer, Prompt, offer
from voice_host.understanding.slots import People
from voice_host.understanding.understanding import Understanding


@dataclass(frozen=True)
class Past:
    """What earlier evenings have left."""

    history: History = History()
    last_time: Mapping[str, Position] = field(default_factory=dict)
    """A position from the last game of each kind that got past its set-up."""


class Session:
    def __init__(
        self,
        games: Mapping[str, Game[Any]],
        content: Content,
        settings: Settings,
        seed: int,
        *,
        typed: bool,
        box: bool = False,
        past: Past | None = None,
    ) -> None:
        self.content, self.settings, self.typed = content, settings, typed
        self.earbud = False
        """Secret terms go to an earbud."""
        self.games = games
        self.box = box
        """Nobody can start the host again, so it never just quits."""
        self.joining: Callable[[], Line] | None = None
        """How to reach the table page, if it is served."""
        self.page: PageSwitch | None = None
        self.classifier: Classifier | None = None
        self.phone = ""
        """The page that holds the secret term."""
        self.phone_name = line("session.some_phone")
        """What the host calls that page."""
        self._last_held = ("", "", self.phone_name)
        """The latest term that a page held, that page, and its name."""
        self.speaker: int | None = None
        """The seat whose phone or voice is being read."""
        self._by_phone = False
        self.company = Company()
        self.match: Match[Position] | None = None
        self.aside: Prompt | None = None
        """A prompt of the host's own, such as "Really quit?", that stands in front of the game's."""
        self.make_menu: Callable[[], Prompt] | None = None
        self.response = Response()
        self.asks_in_full = True
        """The next prompt is new to the table, rather than a return to one that it has heard."""
        self.keeps_quiet = False
        self.last_said: list[Say] = []
        self.later: tuple[Transcript, ...] = ()
        """Remarks about people that came before the set-up could use them."""
        self._chosen_at: Prompt | None = None
        """The menu that this game was started from, for undo to go back to."""
        self._lines, self._seed = Lines(content.wordings, seed), seed
        self.clock, self.limit_clock = Clock("clock"), Clock("spent")
        self.sitting: Sitting[Position] | None = None
        self.saved: SavedGames | None = None
        self.voices: Callable[[], Sequence[str]] = tuple
        """Those that are installed, the usual one first."""
        self._result: Result | None = None
        """Of the match, while it is over."""
        self.history = self._history_at_start = (past or Past()).history
        self._earlier_results = self.history.results
        self._met: frozenset[str] = frozenset()
        self.last_time = dict((past or Past()).last_time)
        """The newest first."""

    @property
    def compere(self) -> Compere[Position]:
        assert self.match
        return self.compere_of(self.match.rules.name, self.match.seed, self.match.clock)

    def compere_of(self, game: str, seed: int = 0, clock: float = 0) -> Compere[Position]:
        return self.games[game].compere(self._context(seed, clock, self.last_time.get(game)))

    def _context(
        self, seed: int = 0, clock: float = 0, last_time: Position | None = None
    ) -> Context[Position]:
        return Context(
            self.content,
            Luck(seed),
            replace(self._history_at_start, thrown_out=self.history.thrown_out),
            self.settings,
            clock,
            spent=self.match.spent if self.match else 0,
            typed=self.typed,
            earbud=self.earbud,
            last_time=last_time,
            last_players=self.last_players,
            latest=self._lines.latest,
            screen=bool(self.joining),
            phone=self.phone,
            phone_name=self.phone_name,
            speaker=self.speaker,
            by_phone=self._by_phone,
            sitting=self.sitting,
        )

    @contextmanager
    def listening_to(self, seat: int | None, *, by_phone: bool) -> Iterator[None]:
        """In the prompts and commands that are made meanwhile, "I" is that seat."""
        self.speaker, self._by_phone = seat, by_phone
        try:
            yield
        finally:
            self.speaker, self._by_phone = None, False

    @property
    def _register(self) -> Register[Position]:
        assert self.match
        rules = self.match.rules
        return Register(rules, self.settings, self._met, self.last_time.get(rules.name))

    @property
    def last_players(self) -> list[str]:
        """The people of the last game, whether they played alone or in teams."""
        if not (last := next(iter(self.last_time.values()), None)):
            return []
        return [name for seat in last.seats for name in last.members_at(seat) or [last.players[seat].name]]

    def anywhere(self) -> list[Offer]:
        shared = dict.fromkeys(game.anywhere for game in self.games.values())
        return [choice for choices in shared for choice in choices(self._context())]

    def shortcuts(self, begin: Callable[[str, Sequence[Action]], Meaning]) -> list[Offer]:
        return [
            each
            for name, game in self.games.items()
            for each in game.shortcuts(self.content, partial(begin, name))
        ]

    def check(self, match: Match[Position], closely: bool) -> None:
        """Raises Illegal if play could not go on from a saved position. `closely` tries the words too."""
        compere, state = self.compere_of(match.rules.name, match.seed), match.state
        for player in match.rules.view(state)["players"]:
            require(words(f"{player.get('colour') or ''} {player['name']}"), "a player cannot be named")
        require(compere.follow(state, state) is None, "a step stops half way")
        if closely:
            lines, prompt = self._lines.rehearsal(), None if match.over else compere.prompt(state)
            compere.commands(state)
            for each in (*compere.recap(state), *((*prompt.ask, prompt.help) if prompt else ())):
                self.words(each, lines)

    @property
    def view(self) -> dict[str, Any]:
        return self.match.rules.view(self.match.state) if self.match else {"game": None, "phase": "menu"}

    @property
    def game(self) -> Game[Any]:
        assert self.match
        return self.games[self.match.rules.name]

    @property
    def secrecy(self) -> Secrecy:
        return self.compere.secrecy(self.match.state) if self.match else Secrecy()

    def follow_secret(self) -> None:
        """A page holds a term for as long as it is a secret, and again if an undo brings the task back."""
        if not self.match:
            return
        held, (last_term, last_page, last_name) = self.secrecy.held, self._last_held
        if held and self.phone:
            self._last_held = (held, self.phone, self.phone_name)
        elif held and held == last_term:
            self.phone, self.phone_name = last_page, last_name
        else:
            self.phone = ""

    def lose_page(self) -> None:
        """A term that a phone held must now be given another way."""
        self.joining, self.phone, self._last_held = None, "", ("", "", self.phone_name)

    def understanding(self, prompt: Prompt, commands: Sequence[Offer]) -> Understanding:
        """`commands` are those that work everywhere."""
        if not self.match:
            return Understanding(Offers(self.content, prompt, commands), self.classifier)
        compere, state = self.compere, self.match.state
        speaking = People(people(state), me(compere.context, state))
        anytime = [*commands, *compere.commands(state)]
        offers = Offers(self.content, prompt, anytime, speaking, self.game.preferences)
        return Understanding(offers, self.classifier)

    def say(self, *items: Item | Say) -> None:
        for item in items:
            if isinstance(item, Event):
                self.response.events.append(item)
            elif not isinstance(item, Line):
                self.response.script.append(item)
            elif text := self.words(item):
                unsaved = self.content.wordings[item.name].unsaved
                self.response.script.append(
                    Say(
                        text,
                        self.content.respellings + item.respellings,
                        unsaved and self.words(Line(unsaved, item.values)),
                    )
                )

    def words(self, spoken: Line, lines: Lines | None = None) -> str:
        wake = self.settings.wake_word
        text = (lines or self._lines).render(
            spoken,
            manner="brief" if self.settings.brief else "chatty" if self.settings.chatty else "usual",
            wake=wake,
            call="" if self.typed else f"{wake}, ",
        )
        return text[:1].upper() + text[1:]

    def remember(self, start: int) -> None:
        """Keeps the words for "repeat". A secret is no Say, and so is never among them."""
        self.last_said = [item for item in self.response.script[start:] if isinstance(item, Say)]

    def ask(self, aside: Prompt | None) -> None:
        """None goes back to the game."""
        self.aside, self.asks_in_full = aside, True
        if aside or not self.timer:
            self.clock.stop()
        if aside:
            self.limit_clock.stop()

    def change(self, **settings: object) -> None:
        self.settings = replace(self.settings, **settings)
        self.response.stores.append(self.settings)

    def _keep_needs(self, settings: Settings) -> None:
        assert self.match
        self._met |= {name.casefold() for name in self._register.seated(self.match.state)}
        if settings != self.settings:
            self.settings = settings
            self.response.stores.append(settings)

    def opening(self, game: str, names: Sequence[str], choices: Sequence[Action]) -> list[Action]:
        """A choice that means nothing in this game, such as own dice at a quiz, is left out."""
        kinds = get_args(self.games[game].rules.actions)
        fitting = [each for each in choices if isinstance(each, kinds)]
        return [*self.compere_of(game, self._seed).opening(names), *fitting]

    def start(self, game: str, names: Sequence[str] = (), choices: Sequence[Action] = ()) -> None:
        chosen_at = None if self.match else self.aside
        self.leave_game()
        self._chosen_at = chosen_at
        self.match = Match(self.games[game].rules, self._seed, self.opening(game, names, choices))
        self._seed += 1
        self.response.stores.append(BeginSave(self.match))
        self.say(
            line(self.game.rules.named("title")),
            *self.compere.introduce(),
            *self.compere.recap(self.match.state),
        )
        self.ask(None)

    def resume(self, match: Match[Position]) -> None:
        self.leave_game()
        self.match, self._chosen_at = match, None
        self.response.stores.append(ContinueSave())
        self._keep_needs(self._register.after_resume(match.state))
        self.say(
            line("session.resumed", game=line(match.rules.named("name"))), *self.compere.recap(match.state)
        )
        self._come_back()

    def leave_game(self) -> None:
        if self.match and self.match.set_up:
            self.last_time.pop(self.match.rules.name, None)
            self.last_time = {self.match.rules.name: self.match.state} | self.last_time
        self.match, self._history_at_start, self._result = None, self.history, None
        self.sitting = None
        self.clock.stop()
        self.limit_clock.stop()

    def discard(self) -> None:
        self.leave_game()
        self.response.stores.append(DiscardSave())

    def play(self, decided: Sequence[Action], *, joins: bool = False) -> None:
        """`joins`: it is a later part of a sentence, and so goes into the same step, for one undo."""
        assert self.match
        compere, start = self.compere, self.match.state
        moved = self._step(decided, joins=joins)
        # A step beside the point, such as a new name, leaves the question as it was.
        against_clock = (timer := compere.timer(start)) and timer.held
        same = moved and not self.aside and not against_clock and self._asks_as_at(start)
        unasked = self.asks_in_full
        self.ask(None)
        self.asks_in_full = unasked or not same

    def play_beside(self, decided: Sequence[Action]) -> None:
        """One phone's own move. What the host has asked aloud still stands, unless the move settles it."""
        assert self.match
        start = self.match.state
        self._step(decided, joins=False)
        if not self.aside and not self._asks_as_at(start):
            self.ask(None)

    def _asks_as_at(self, start: Position) -> bool:
        assert self.match
        compere, now = self.compere, self.match.state
        if now.over or start.phase != now.phase:
            return False
        return compere.prompt(start).ask == compere.prompt(now).ask

    def _step(self, decided: Sequence[Action], *, joins: bool) -> bool:
        """Whether anything happened."""
        assert self.match
        compere, step, history = self.compere, [], self.history
        for before, action, state in self._unfold(compere, decided):
            step.append(action)
            lasting = compere.lasting(before, action, state)
            history = self._noting(lasting.asked(history), lasting.thrown_out, before, state, undone=False)
            self.say(*compere.announce(before, action, state))
            if lasting.settings:
                self.change(**lasting.settings)
        if any(action.starts_clock for action in step):
            self.clock.stop()  # It runs from the moment that the host has finished speaking.
        if step:
            self.company = self.company.after_move()
            whole = (*(self._reopen_step() if joins else ()), *step)
            self.match.play(whole)
            self.response.stores.append(SaveStep(whole))
            self._keep_needs(self._register.after_step(step, self.match.state))
            self._moved(history)
        return bool(step)

    def _reopen_step(self) -> tuple[Action, ...]:
        """Takes back the step that this response is about to save, if it has one."""
        assert self.match
        stores = self.response.stores
        records = [
            at
            for at, each in enumerate(stores)
            if isinstance(each, SaveStep | SaveUndo | BeginSave | ContinueSave)
        ]
        if not records or not isinstance(last := stores[records[-1]], SaveStep) or last.actions[0].by_clock:
            return ()
        del stores[records[-1]]
        return self.match.undo().actions

    def foresee(self, decided: Sequence[Action]) -> Say | None:
        """The first thing that `play` would lead the host to say. Changes nothing."""
        compere, match, lines = self.compere, self.match, self._lines.rehearsal()
        assert match

        def items() -> Iterator[Item]:
            after = match.state
            for before, action, after in self._unfold(compere, decided):
                yield from compere.announce(before, action, after)
            if not after.over:
                yield from compere.prompt(after).ask

        for item in items():
            if isinstance(item, Line) and (text := self.words(item, lines)):
                return Say(text, self.content.respellings + item.respellings)
        return None

    def _unfold(
        self, compere: Compere[Position], decided: Sequence[Action]
    ) -> Iterator[tuple[Position, Action, Position]]:
        """Each action that is decided or follows by chance, between its two states."""
        assert self.match
        waiting, state, register = list(decided), self.match.state, self._register
        if decided and not decided[0].by_clock and (recall := register.catching_up(state)):
            waiting.insert(0, recall)
        start = state
        while action := waiting.pop(0) if waiting else compere.follow(state, start):
            before, state = state, self.match.rules.apply(state, action)
            yield before, action, state
            if recall := register.following(before, state):
                waiting.insert(0, recall)

    def _noting(
        self, history: History, out: frozenset[str], before: Position, after: Position, *, undone: bool
    ) -> History:
        """What an action throws out stays out, and tonight's results follow a new name."""
        moves = renames(after, before) if undone else renames(before, after)
        if moves and not self._register.seated(before):
            moves = ()  # A misheard name is being put right, and its results are somebody else's.
        tonight = history.results - self._earlier_results
        return replace(
            history,
            thrown_out=history.thrown_out - out if undone else history.thrown_out | out,
            results=(history.results - tonight) | renamed_results(tonight, moves),
        )

    @property
    def can_undo(self) -> bool:
        return bool(self.match and (self.match.steps or self._chosen_at))

    def undo(self) -> None:
        match = self.match
        if match and not match.steps and self._chosen_at:
            self.discard()
            self.say(line("table.undid_choice"))
            self.ask(self._chosen_at)
        elif not match or not match.steps:
            self.say(Chime.TROUBLE, line("session.nothing_to_undo"))
        else:
            self.say(self.take_back())
            self._come_back()

    def last_step_has(self, kind: type[Action]) -> bool:
        steps = self.match.steps if self.match else []
        return bool(steps) and any(isinstance(action, kind) for action in steps[-1].actions)

    def take_back(self) -> Line:
        """Undoes the last step, and returns the words for that."""
        match = self.match
        assert match
        undone, step = match.state, match.undo()
        decided = tuple(action for action in step.actions if not isinstance(action, Recall))
        said = self.compere.undone(Step(step.before, decided))
        history, before, settings = self.history, step.before, dict[str, object]()
        for action in step.actions:
            after = match.rules.apply(before, action)
            lasting = self.compere.lasting(before, action, after)
            settings = {
                **lasting.settings_if_undone,
                **settings,
            }  # The earliest action knows how things were.
            history, before = self._noting(history, lasting.thrown_out, before, after, undone=True), after
        if settings:
            self.change(**settings)
        self.response.stores.append(SaveUndo())
        self._keep_needs(self._register.after_undo(step.actions, step.before, undone))
        self._moved(history)
        return said

    def keep(self, history: History) -> None:
        if history != self.history:
            self.history = history
            self.response.stores.append(history)

    def keep_out(self, thrown_out: frozenset[str]) -> None:
        """Takes up what is stored already."""
        self.history = replace(self.history, thrown_out=thrown_out)

    def _moved(self, history: History) -> None:
        assert self.match
        results, self._result = history.results - {self._result}, None
        if self.match.over:
            state = self.match.state
            number = 1 + max((each.number for each in results), default=0)
            winners = [
                name for seat in state.winners for name in (state.players[seat].name, *state.members_at(seat))
            ]
            names = tuple(each.name for each in state.present)
            self._result = Result(number, self.match.rules.name, names, tuple(winners))
            results |= {self._result}
        self.keep(replace(history, results=results))
        if self.match.over:
            self.response.afterwards.append(Event("over", {"state": self.view}))

    def _come_back(self) -> None:
        timer, phrases = self.timer, self.content.phrases
        if not timer or not timer.held or not self.time_left:
            self.ask(None)
            return
        held = line("session.held", time=duration(self.time_left))
        go = phrases("table.go", "session.continue")
        choices = self.compere.prompt(self.match.state).choices if self.match else ()
        self.ask(Prompt("held", [held], held, [offer(go, partial(self.ask, None)), *choices]))

    @property
    def timer(self) -> Timer | None:
        return self.compere.timer(self.match.state) if self.match and not self.match.over else None

    @property
    def time_left(self) -> float:
        timer = self.timer
        return self.clock.left(self.match, timer) if timer and self.match else 0
