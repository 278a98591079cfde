"""Telling a person's name from a title or a label, and showing names so that each is unique."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache

from plagcheck.intake.records import Author
from plagcheck.intake.text import shortened


def _vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Folders with these words in their name hold the work of many.
_CLASS_WORDS = _vocabulary(
    """assignments batch block clase class classe classes cohort course curso documents downloads draft
    drafts essays export exports files final finals grade graded hour klas klasse kurs late lesson
    marked misc other others papers period periodo periods período section semaine semana semester set
    students submissions submitted term turma ungraded unit unmarked uploads week woche year класс"""
)
_GROUP_WORDS = _vocabulary("equipo groep group groupe grupo gruppe gruppo team équipe группа")
_OTHER_LABELS = _vocabulary(
    """abgabe about analysis and anon anonymous answer answers appendix article assessment assignment
    attachment attempt aufgabe aufsatz bibliography borrador by candidate chapter cited compito
    conclusion copy coursework cover data devoir dissertation doc document documento docx dokument edit
    edited ensayo entwurf essay exam exercise file first for from hausarbeit homework hw image images
    img index intro introduction lab last letter main my new note notes of old on online onlinetext
    opdracht original outline page paper part participant pdf photo picture poem presentation project
    proposal question quiz readme redacción redação references reflection report research response
    resubmission rev review revised revision rough rédaction sample scan screenshot second sheet slides
    solution source sources story student submission summary tarea task tema temp test text texte texto
    the thesis titre tmp to trabajo trabalho travail txt unbenannt unknown untitled updated upload user
    version verslag work works worksheet writing документ работа
    реферат сочинение эссе レポート 作业 作文 文档 论文
    과제"""
)
_GENERIC_WORDS = _CLASS_WORDS | _GROUP_WORDS | _OTHER_LABELS
_WORD = re.compile(r"[^\s\d_,.()\[\]+#&–—-]+")
_LONGEST_NAME = 200  # names and their keys must fit a database index
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_PLAIN_LETTERS = str.maketrans("ıłøđ", "ilod")  # Unicode does not part these into a letter and an accent


def words(name: str) -> list[str]:
    return _WORD.findall(name)


def names_a_class(name: str) -> bool:
    """Whether a folder is called something like "Period 1", "9B" or "Late", and not "Ana Ruiz final"."""
    has_class_word = not _CLASS_WORDS.isdisjoint(words(name.casefold()))
    return bool(re.fullmatch(r"\d{1,2} ?[A-Za-z]", name)) or (has_class_word and not person_in(name))


def names_a_group(name: str) -> bool:
    return not _GROUP_WORDS.isdisjoint(words(name.casefold()))


def person_in(label: str) -> str:
    """The name of a person that a file or folder seems to be called after, or "".

    "Ana", "ruiz_ana" and "Ana Ruiz essay 2" name one; "essay", "1" and "Macbeth essay" do not.
    """
    return _person_in(tuple(words(label)))


@lru_cache(maxsize=4096)
def _person_in(all_words: tuple[str, ...]) -> str:
    own = [word for word in all_words if word.casefold() not in _GENERIC_WORDS]
    long = [word for word in own if len(word) > 1]
    enough = 1 if len(own) == len(all_words) else 2
    return " ".join(word for word in own if word != "v") if enough <= len(long) <= 5 else ""


def is_full_name(label: str) -> bool:
    found = words(label)
    return len(found) >= 2 and person_in(label) == " ".join(found)


def name_key(name: str) -> str:
    """Equal for "Chloé Martin" and "martin, chloe": for linking by name, which is never certain."""
    plain = name.casefold()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", plain).translate(_PLAIN_LETTERS)
    return shortened(" ".join(sorted(re.findall(r"[^\s_,.-]+", _ACCENTS.sub("", plain)))), _LONGEST_NAME)


def words_in_common(one: str, other: str) -> int:
    """Of two names, either of which may be run together, as in "ruizana"."""
    keys = name_key(one), name_key(other)
    return max(sum(len(word) > 1 and word in b for word in a.split()) for a, b in (keys, keys[::-1]))


def may_be_one_person(one: str, other: str) -> bool:
    """Whether two names can go with one id. Ids are mistyped, and reused from class to class."""
    return one == other or not (one and other) or words_in_common(one, other) > 0


def ids_differ(one: str, other: str) -> bool:
    """Ids prove a difference only when both are of one kind: "canvas:5012", or an email address."""
    return bool(one and other) and one != other and one.rpartition(":")[0] == other.rpartition(":")[0]


def unique(name: str, taken: Container[str]) -> str:
    """The name, or "name (2)" and so on if it is taken."""
    candidates = (f"{name} ({number})" for number in itertools.count(2))
    return next(free for free in itertools.chain([name], candidates) if free not in taken)


def display_names(authors: Iterable[Author]) -> dict[str, str]:
    """A unique name for each key, with an id only where namesakes need one."""
    by_key = {author.key: author for author in authors}
    names = {key: shortened(author.name, _LONGEST_NAME) for key, author in by_key.items()}
    bearers = Counter(names.values())
    taken = {name for name, count in bearers.items() if count == 1}
    tags = {key: _tag(author) for key, author in by_key.items() if bearers[names[key]] > 1}
    tag_bearers = Counter((names[key], tag) for key, tag in tags.items())
    numbered: Counter[str] = Counter()
    for key, tag in sorted(tags.items()):
        shared = names[key]
        tells_apart = tag and tag_bearers[shared, tag] < bearers[shared]
        name = base = f"{shared} ({tag})" if tells_apart else shared
        while name in taken:
            numbered[base] += 1
            name = f"{base} ({numbered[base] + 1})"
        taken.add(name)
        names[key] = name
    return names


def _tag(author: Author) -> str:
    return shortened(author.tag or next((s.identifier for s in author.students), ""), _LONGEST_NAME)
