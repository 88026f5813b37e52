"""What counts as each answer to a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from voice_host.locales.en.asking import AnswerKind, wanted
from voice_host.locales.en.dates import with_centuries, with_months_named
from voice_host.locales.en.normalise import Words, words
from voice_host.locales.en.notes import bracketed, noted, without_tags
from voice_host.locales.en.sounds import likeness
from voice_host.locales.en.spoken import respell, spoken
from voice_host.locales.en.vocabulary import FIRST_NAMES, word_set
from voice_host.locales.en.written import other_ways, plainly_written
from voice_host.quiz.cards import Card
from voice_host.quiz.judging.knowledge import Knowledge
from voice_host.quiz.judging.resemblance import core, form_words

SURELY = 0.88


@dataclass(frozen=True)
class AnswerKey:
    question: str
    accepted: tuple[str, ...]
    wrong: tuple[str, ...] = ()
    respellings: tuple[tuple[str, str], ...] = ()
    options: tuple[str, ...] = ()
    """In the order they were read out; empty if they were not."""
    near_misses: tuple[str, ...] = ()
    knowledge: Knowledge = field(default_factory=Knowledge)
    film: Card | None = None
    """For a photo, the card that asks for its title. It may be this one."""

    @classmethod
    def of(cls, card: Card, knowledge: Knowledge, options: tuple[str, ...] = ()) -> "AnswerKey":
        accepted, film = (card.answer, *card.aliases), knowledge.film_of(card.text)
        return cls(card.question, accepted, card.wrong, card.say, options, card.near_misses, knowledge, film)

    def dated(self, order: str) -> "AnswerKey":
        """With the dates that are in digits read in this order."""
        accepted, wrong, options = (
            tuple(with_months_named(text, order) for text in texts)
            for texts in (self.accepted, self.wrong, self.options)
        )
        return replace(self, accepted=accepted, wrong=wrong, options=options)

    @cached_property
    def wanted(self) -> AnswerKind:
        if self.film and self.film.answer == self.accepted[0]:
            return AnswerKind.TITLE
        return wanted(self.question, self.accepted[0])

    @cached_property
    def asked(self) -> frozenset[str]:
        """The question's own words, which prove nothing."""
        return frozenset(words(self.question))

    @property
    def is_first_name(self) -> bool:
        """The answer is one word, as a character's name often is, so a first name is a whole guess."""
        answer = self.main_form(self.accepted[0])
        return len(answer) == 1 and (answer[0] in FIRST_NAMES or not self.knowledge.senses(answer))

    def main_form(self, name: str) -> Words:
        return form_words(self.written[name][0])

    def is_common(self, name: str) -> bool:
        """A common noun or a description, which other words could give, and not a name or a title."""
        if any(form.split()[-1].islower() for form in self.written[name] if form.strip()):
            return True
        return self.wanted is AnswerKind.THING and self.knowledge.is_common(self.main_form(name))

    def names_the_film(self, said: Words) -> bool:
        titles = (self.film.answer, *self.film.aliases) if self.film else ()
        named = " ".join(word for word in said if word not in word_set("works"))
        return any(likeness(named, " ".join(form_words(title))) >= SURELY for title in titles)

    def is_another_question(self, said: Words) -> bool:
        """Whether these words try to name a photo's film. One word, such as Bambi, may be a character."""
        if not self.film or self.film.answer == self.accepted[0]:
            return False
        is_title = len(said) > 1 and self.knowledge.is_film(said) and self.wanted is not AnswerKind.TITLE
        return is_title or self.names_the_film(said)

    @cached_property
    def written(self) -> dict[str, tuple[str, ...]]:
        """The answer and each wrong option, with all that its notes and slashes allow."""
        refused = [form for each in self.accepted for form in noted(bracketed(each))[2]]
        given: dict[str, tuple[str, ...]] = {
            option: (option,) for option in (*refused, *self.wrong, *self.near_misses)
        }
        given[self.accepted[0]] = self.accepted
        return {
            name: tuple(way for form in forms for way in self._ways(form)) for name, forms in given.items()
        }

    def _ways(self, form: str) -> list[str]:
        form = bracketed(without_tags(form))
        bare, accepted, _ = noted(form)
        if pair := re.fullmatch(r"(.+[\])]) and ([^()[\]]+(?:[(\[].+)?)", form):
            # In "Canada [or the Dominion] and the USA [or America]", each note is about its own half.
            first, second = ((half, *others) for half, others, _ in map(noted, pair.groups()))
            accepted = [f"{one} and {other}" for one in first for other in second]
        # Netherlands/Holland, but not AC/DC, km/h or the film Frost/Nixon.
        sides = [side.strip() for side in bare.split("/")]
        wordy = all(re.fullmatch(r"\D{3,}", side) for side in sides)
        either = (
            len(sides) > 1
            and wordy
            and (self.wanted is not AnswerKind.TITLE or " / " in bare or bare.islower())
        )
        # "The nineteenth" will do where the question says "century".
        counted = re.fullmatch(r"(?:[Tt]he )?(\d+(?:st|nd|rd|th)) (\w+)", bare)
        place = [counted[1]] if counted and counted[2].lower() in words(self.question) else []
        numbered = re.findall(r"^(\D+ (?:\d|[IVX]{2,4})): ", bare)  # Terminator 2 needs no subtitle.
        more = (
            *accepted,
            *place,
            *numbered,
            *other_ways(bare),
            *with_centuries(bare),
            *(sides if either else ()),
        )
        return list(dict.fromkeys((bare, plainly_written(bare), spoken(bare), *more)))

    @cached_property
    def forms(self) -> dict[str, frozenset[Words]]:
        """Every way of saying the answer, and each wrong option."""
        written = self.written
        # A subtitle names its film; what stands before the colon names the whole series.
        subtitles = {
            name: [after for form in forms if len((after := form.partition(": ")[2]).split()) > 2]
            for name, forms in written.items()
        }
        return {
            name: frozenset(
                form_words(way)
                for form in (*forms, *subtitles[name], *self._shorter(forms))
                for way in (form, respell(form, self.respellings))
            )
            for name, forms in written.items()
        }

    def _shorter(self, forms: tuple[str, ...]) -> Iterator[str]:
        """What will do for a wordy answer: Oslo for "Oslo, Norway", Verdi for "the composer Verdi"."""
        if self.wanted in (AnswerKind.TITLE, AnswerKind.NUMBER):
            return
        asked = set(words(self.question))
        for form in forms:
            parts = form.split(" or ") if " or " in form else re.findall(r"^([^,\d]+), [A-Z][^,]+$", form)
            parts += re.findall(r"^(?:\w+ )?(?:[a-z]+ )*[a-z]{5,} ((?:[A-Z]\w+ ?)+)$", form)
            parts += re.findall(r"^(?:[Tt]he )?((?:[A-Z]\w+ )+)[a-z]{5,}$", form)
            yield from (part for part in parts if not asked.issuperset(words(part)))

    @cached_property
    def names(self) -> dict[Words, str]:
        """Each form, and for people each surname that is only one's, with the answer that it names."""
        names = {form: name for name, forms in self.forms.items() for form in forms}
        people = self.wanted is AnswerKind.PERSON
        surnames = [
            (form[-1:], name)
            for form, name in names.items()
            if form and people and name not in self.near_misses
        ]
        return names | {
            last: name for last, name in surnames if len({n for s, n in surnames if s == last}) == 1
        }

    def lists(self, said: Words) -> bool:
        """Whether these words, and no more, are on the card. "It" and "Her" mostly mean something else."""
        if (
            word_set("conversation").issuperset(said)
            or core(said)[0] != core(said[:1])[0]
            or said[-1] == "the"
        ):
            return False
        said = core(said)
        text = " ".join(said)
        if said in self.names:
            return True
        # "Wonder Woman" is kept whole beside Wonder, or the half of it might be taken for the answer.
        if any(self.mentioned(said)) and said[-1] not in word_set("links") and self.knowledge.in_bank(said):
            return True
        return len(text) > 4 and any(
            len(form) >= len(said) and likeness(text, " ".join(form)) >= SURELY for form in self.names
        )

    def mentioned(self, said: Words) -> Iterator[str]:
        """The answers that `said` names one after another, the longest match first."""
        at = 0
        while at < len(said):
            size = next(
                (size for size in range(len(said) - at, 0, -1) if said[at : at + size] in self.names), 0
            )
            if size:
                yield self.names[said[at : at + size]]
            at += size or 1
