"""Choosing where the questions come from, what they are about and how hard they are. It all lasts."""

from dataclasses import replace

from msgspec import structs

from voice_host.dialogue.compere import Context
from voice_host.dialogue.prompt import Change, Choice, Offer, Opener, Refuse, Tell
from voice_host.ports.lines import Either, Line, line
from voice_host.ports.settings import Settings
from voice_host.quiz.deck import Bank, Deck

TASTES = {
    "quiz.family": {"family": True},
    "quiz.no_family": {"family": False},
    "quiz.no_czech": {"czech": False},
    "quiz.czech": {"czech": True},
    "quiz.recent": {"recent": True},
    "quiz.any_age": {"recent": False},
}


def deck_of(context: Context) -> Deck:
    bank = context.content.kit(Bank)
    return Deck(bank.cards, context.history, context.luck, bank.packs, context.settings)


def source(deck: Deck) -> Line:
    names = deck.chosen_packs
    return line(
        "quiz.from_packs" if deck.alone else "quiz.from_both" if names else "quiz.from_bank", names=names
    )


def _kind(settings: Settings) -> list[Line]:
    chosen = {"family": settings.family, "no_czech": not settings.czech, "recent": settings.recent}
    kinds = [settings.level, *(name for name, on in chosen.items() if on)]
    return [
        line("quiz.kind", kinds=[line(f"quiz.kind_{name}") for name in kinds]),
        *(
            line("quiz.kind_for", name=name.title(), kind=line(f"quiz.kind_{level}"))
            for name, level in settings.levels.items()
        ),
    ]


def question_choices(context: Context) -> list[Offer]:
    phrases, deck = context.content.phrases, deck_of(context)
    names = list(deck.packs)

    def set_packs(packs: str, pack: str = "") -> Change:
        chosen = {"packs": packs, "pack": pack}
        return Change(chosen, source(replace(deck, settings=structs.replace(deck.settings, **chosen))))

    listing = line(
        "quiz.packs" if names else "quiz.no_packs", names=Either(names), name=names[0] if names else ""
    )
    choices: list[Offer] = [
        Choice(phrases(f"quiz.level_{level}"), Change({"level": level}, line(f"quiz.level_{level}")))
        for level in ("easier", "mixed", "harder")
    ]
    choices += [Choice(phrases(name), Change(settings, line(name))) for name, settings in TASTES.items()]
    for name in names:
        choices += [
            Choice(phrases(f"quiz.pack_{packs}", name=name), set_packs(packs, name))
            for packs in ("alone", "mixed")
        ]
    for packs in ("none", "mixed", "alone"):
        choices.append(
            Choice(
                phrases(f"quiz.packs_{packs}"),
                set_packs(packs) if names or packs == "none" else Tell(listing),
                tappable=bool(names),
            )
        )
    unknown = Opener(
        phrases("quiz.some_pack"),
        lambda text: Refuse(listing) if text.lower().split()[-1] == "pack" else None,
    )
    choices.append(Choice(phrases("quiz.which_kind"), Tell(*_kind(context.settings), line("quiz.kinds"))))
    return [*choices, Choice(phrases("quiz.which_packs"), Tell(listing, source(deck))), unknown]
