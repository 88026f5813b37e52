"""What kind of thing a question asks for, which decides how loosely an answer may be given."""

import re
from enum import Enum, auto

from voice_host.locales.en.normalise import words
from voice_host.locales.en.vocabulary import FIRST_NAMES


class AnswerKind(Enum):
    TITLE = auto()
    """Every word counts: Alien is not Aliens. Also the safe reading of a question that gives no clue."""
    PERSON = auto()
    NUMBER = auto()
    THING = auto()


_WORK = (
    r"film|movie|picture|sequel|prequel|remake|series|show|sitcom|title|musical|cartoon|thriller|comedy|"
    r"drama|western|epic|classic|blockbuster|franchise|animation|horror|documentary|instalment|romance"
)
_PERSON = (
    r"actor|actress|star|director|composer|writer|author|novelist|playwright|poet|singer|musician|comedian|"
    r"animator|producer|designer|cinematographer|maker|filmmaker|artist|painter|president|player|man|woman|"
    r"character|detective|hero|heroine|villain|leader|person|scientist|politician|minister"
)
_THING = (
    r"place|city|country|state|town|island|river|planet|animal|creature|colour|instrument|sport|food|drink|job|"
    r"profession|language|kind|sort|type|object|vehicle|weapon|studio|company|fruit|bird|insect|game"
)
_HEAD = re.compile(
    rf"\b(?:which|what|name (?:the|this|of the))\b(?: \w+){{0,5}}? "
    rf"(?:(?P<PERSON>(?:(?:film|movie|comedy|horror) )?(?:{_PERSON}))"
    rf"|(?P<TITLE>{_WORK})|(?P<THING>{_THING}))\b"
)
_NUMBER = re.compile(
    r"^when\b(?! (the|an?|he|she|they)\b)"
    r"|\bhow (many|much|old|long|far)\b|\b(which|what) (year|decade|number|age)\b"
)
_CINEMA = re.compile(rf"\b({_WORK}|oscars?|direct\w+|star\w+|scene|frame|sci fi)s?\b")


def wanted(question: str, answer: str) -> AnswerKind:
    asked = " ".join(words(question))
    if _NUMBER.search(asked):
        return AnswerKind.NUMBER
    if re.match(r"who(m|se)?\b", asked):
        return AnswerKind.PERSON
    if head := _HEAD.search(asked):
        return AnswerKind[str(head.lastgroup)]
    if re.search(r"\b(his|her) (sur)?name$|\bis s?he called$", asked):
        return AnswerKind.PERSON
    if asked.startswith("where "):
        return AnswerKind.THING
    name = words(answer)
    if re.search(r"\bwho(m|se)?\b", asked) or (2 <= len(name) <= 3 and name[0] in FIRST_NAMES):
        return AnswerKind.PERSON
    plain_noun = answer[:1].islower()
    if plain_noun or (
        len(asked.split()) > 4 and not _CINEMA.search(asked) and not re.search(r"which \d{4}", asked)
    ):
        return AnswerKind.THING
    return AnswerKind.TITLE
