"""Finding a table's header, and what each of its columns holds."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Literal

from plagcheck.intake.names import is_full_name, unique
from plagcheck.intake.records import Columns
from plagcheck.intake.text import clean_name

Role = Literal["first", "last", "full", "email", "id", "time", "answer", "question", "marking"]

_WHOSE = r"(?:(?:what is |what s |enter |please enter |write )?your |student s |student |pupil )?"
_ROLES: dict[Role, str] = {  # what a header is, in lower case and without accents or punctuation
    "first": _WHOSE + "(?:first ?name|given name|forename|vorname|prenom|nombre|nome|voornaam|имя|名)",
    "last": _WHOSE + "(?:last ?name|surname|family name|nachname|nom(?: de famille)?|apellidos?(?: s)?"
    "|cognome|sobrenome|apelido|achternaam|фамилия|姓)",
    "full": _WHOSE + "(?:(?:full |first and last )?name(?: first and last)?|student|author|pupil|learner"
    "|candidate|participant|respondent|naam|nombre completo|nom complet|nome completo|alumno|estudiante"
    "|eleve|schuler|фио|姓名|氏名)",
    "email": _WHOSE + "(?:(?:school |adresse )?e ?mail(?: address| adresse)?|correo(?: electronico)?"
    "|direccion de correo|adresse de courriel)",
    "id": "(?:student|sis|user|login|candidate|sis user) ?(?:id|number|no)|id number|user ?name|login|sid"
    "|matrikelnummer",
    "time": "timestamp|completed|completion time|submitted(?: at| on)?|date submitted|zeitstempel|beendet",
    "answer": r"(?:student |your |full )?(?:response|answer|essay|text|submission|antwort|reponse|respuesta"
    r"|risposta|resposta|antwoord|ответ)(?: text)?(?: ?\d+)?",
    "question": r"(?:question|prompt|task|frage|pregunta|domanda|questao|vraag|вопрос)(?: text)?(?: ?\d+)?",
    "marking": r"(?:(?:right|correct|model) answer|richtige antwort|reponse correcte|bonne reponse"
    r"|respuesta correcta|risposta corretta|resposta cor?reta|juiste antwoord|правильныи ответ)(?: ?\d+)?"
    r"|(?:teacher |marker )?(?:feedback|comments?|feedback comments)",
}
_HEADER = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))
EMAIL = re.compile(r"[^@\s]{1,100}@[^@\s]{1,100}\.\w{1,30}")
_PROSE_WORD = re.compile(r"[\u0e00-\u0eff]{4}|[\u3040-\u30ff\u3400-\u9fff]{2}|[^\s\d]{2,}")
NO_ANSWER = ("", "-")
HEADER_ROWS = 20  # titles and notes above a header are fewer than this
_SENTENCE = 6  # words; dates and durations have fewer
_LONG = 25  # such words; about the shortest answer that can be flagged
_ESSAY = 100  # prompts and choices have fewer
_LONGEST_HEADER = 200


def role_of(header: str) -> Role | None:
    if header.startswith("Feedback - ") or header.endswith("[Feedback]"):  # Microsoft's and Google's quizzes
        return "marking"
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", header[:300].casefold()))
    found = _HEADER.fullmatch(" ".join(re.findall(r"[^\W_]+", plain)))
    return next((role for role in _ROLES if found and found[role] is not None), None)


def known_headers(row: list[str]) -> int:
    return sum(role_of(cell) not in (None, "marking") for cell in row)


def prose_words(cell: str) -> int:
    return len(_PROSE_WORD.findall(cell, 0, 1000))


@dataclass(frozen=True)
class Table:
    headers: tuple[str, ...]
    rows: list[list[str]]  # each as wide as the headers
    overflowing: int  # the first row, from 1, that had more cells than the header; or 0

    @classmethod
    def of(cls, rows: list[list[str]]) -> "Table":
        at = _header_row(rows)
        titles = [""] * max(map(len, rows)) if at is None else rows[at]
        body = rows if at is None else [row for row in rows[at + 1 :] if row != titles]
        headers: dict[str, None] = {}
        for number, title in enumerate(titles, 1):
            header = clean_name(" ".join(title.split()))[:_LONGEST_HEADER] or f"Column {number}"
            headers[header if header not in headers else unique(f"{header} ({number})", headers)] = None
        last = len(titles) - 1
        # In a CSV typed by hand, the commas of an unquoted last cell spill over into further cells.
        fitted = [
            [*row[:last], *[""] * (last - len(row)), ", ".join(filter(None, row[last:]))] for row in body
        ]
        overflowing = next((number for number, row in enumerate(body, 1) if any(row[last + 1 :])), 0)
        return cls(tuple(headers), fitted, overflowing)

    @cached_property
    def roles(self) -> list[Role | None]:
        """By the header, except that email addresses are known by sight: "Username" may hold them."""
        roles = [role_of(header) for header in self.headers]
        for column, role in enumerate(roles):
            cells = self.cells(column)
            if role in (None, "id", "full") and sum(bool(EMAIL.fullmatch(c)) for c in cells) * 2 > len(cells):
                roles[column] = "email"
        return roles

    @property
    def is_regular(self) -> bool:
        """Whether it is a table beyond doubt, and not prose with a "Name, Date" line on top."""
        full = sum(sum(map(bool, row)) > 1 for row in self.rows)
        return not self.overflowing and full >= max(2, 0.9 * len(self.rows))

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows if row[column] not in NO_ANSWER]

    def having(self, *roles: Role | None) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def guess(self) -> Columns:
        answers = self._answer_columns()
        return Columns(self._name_columns(answers) if answers else (), answers)

    def passed_over(self, columns: Columns) -> list[str]:
        """The headers of other columns that may hold answers."""
        others = [column for column in self.having(None) if column not in columns.answers]
        return [self.headers[c] for c in others if any(prose_words(cell) >= _LONG for cell in self.cells(c))]

    def _answer_columns(self) -> tuple[int, ...]:
        def is_prose(column: int) -> bool:
            return any(prose_words(cell) >= _SENTENCE for cell in self.cells(column))

        def is_own(column: int) -> bool:
            """Questions, right answers and ticked choices repeat from row to row.

            So does an essay that most have copied. Its length tells it apart, as does somebody's own.
            """
            uses = Counter(self.cells(column))
            if len(uses) > 1 and 1 in uses.values() and median(map(prose_words, uses.elements())) >= _ESSAY:
                return True
            enough = uses.total() / 2 if labelled else min(uses.total() / 4, 5)
            return len(uses) > enough and len(uses) > (uses.total() > 1)

        labelled = [column for column in self.having("answer") if self.cells(column)]
        unlabelled = [column for column in self.having(None) if is_prose(column)]
        if labelled:
            others = unlabelled
        else:  # a form's header "Question 1" stands over the answers to it
            others = sorted(unlabelled + [column for column in self.having("question") if is_prose(column)])
        chosen = sorted([*filter(is_prose, labelled), *filter(is_own, others)])
        return tuple(chosen or labelled or unlabelled or filter(is_prose, self.having("marking")))

    def _name_columns(self, answers: tuple[int, ...]) -> tuple[int, ...]:
        def first(*roles: Role) -> list[int]:
            return [column for column in self.having(*roles) if self.cells(column)][:1]

        given, family, full = first("first"), first("last"), first("full")
        names = given + family if given and family else (given + full or family)
        if family and full and not given:
            names = full + family  # "Name" and "Surname"
        # A column of addresses under another header could be the teachers' or the parents'.
        emails = [c for c in self.having("email") if role_of(self.headers[c]) or self._is_varied(c)]
        ids = [column for column in emails if self.cells(column)][:1] + first("id")
        if not names:
            short = [c for c in self.having(None) if c not in answers and self._is_varied(c)]
            names = [c for c in short if self._looks_like_names(c)][:1]
            if not names and not ids:
                distinct = [c for c in short if len(set(self.cells(c))) == len(self.rows)]
                names = [c for c in distinct if not any(":" in cell for cell in self.cells(c))][:1]
        return tuple(names + ids)

    def _is_varied(self, column: int) -> bool:
        return len(set(self.cells(column))) * 2 > len(self.rows)

    def _looks_like_names(self, column: int) -> bool:
        cells = self.cells(column)
        return sum(is_full_name(cell) and cell[0].isupper() for cell in cells if len(cell) < 80) * 2 > len(
            cells
        )


def _header_row(rows: list[list[str]]) -> int | None:
    """The row with the most headers that we know, or else the first full one unless that holds an answer."""
    top = rows[:HEADER_ROWS]
    usual = median(sum(map(bool, row)) for row in rows)
    known = [known_headers(row) for row in top]
    candidates = [at for at, row in enumerate(top) if known[at] and sum(map(bool, row)) * 2 > usual]
    if candidates:
        return max(candidates, key=lambda at: known[at])
    at = next((at for at, row in enumerate(top) if sum(map(bool, row)) >= usual), 0)
    is_answer = any(
        EMAIL.fullmatch(c) or (prose_words(c) >= _SENTENCE and c[-1] not in "?:") for c in top[at]
    )
    return None if is_answer else at
