"""Spreadsheets of answers: a submission for each student, and a document for each answer."""

import re
from collections import Counter
from collections.abc import Mapping

from plagcheck.intake import reasons
from plagcheck.intake.archives import Entry
from plagcheck.intake.columns import EMAIL, NO_ANSWER, Table
from plagcheck.intake.names import name_key, person_in
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import Author, Columns, File, Item, Sheet, Student
from plagcheck.intake.sorting import Sorting
from plagcheck.intake.text import clean_name, numbered, suffix
from plagcheck.intake.times import parse_time

_SUFFIXES = frozenset(("csv", "tsv", "xls", "xlsx", "xlsm", "xlsb", "ods"))
_WORKSHEET = re.compile(r" \[[^\[\]]*\]$")
# Excel's "Unicode text" and other tables are saved as .txt too.
_MAY_BE_TABLE = re.compile(
    rb"(?i)\W{0,4}(?:(?:last|first) name|(?:sur)?name|student|timestamp|email)\W?[\t;,]"
)
_LIST_NUMBER = re.compile(r"\d{1,3}")
_BY_ID = "row:"  # opens the key of an author who has an id
_UNNAMED = re.compile(r"Row \d+")
_LONGEST_NAME = 120
_LONGEST_LABEL = 80
_MANY_SHEETS = 3


def claim(entries: list[Entry], sorting: Sorting, chosen: Mapping[str, Columns]) -> list[Entry]:
    """Cut up the spreadsheets among the files, and return the other files."""
    candidates, others = [], []
    for entry in entries:
        is_sure = entry.file.name in chosen or _is_spreadsheet(entry)
        if is_sure or _MAY_BE_TABLE.match(entry.head.replace(b"\0", b"")):
            candidates.append((entry, is_sure, sorting.children.submit("tables", entry.file)))
        else:
            others.append(entry)
    names = numbered(entry.file.name for entry, _, _ in candidates)  # a sheet is known by its name
    for (entry, is_sure, future), file_name in zip(candidates, names, strict=True):
        try:
            tables = _named_tables(file_name, future.result())
        except Unreadable as fault:
            if is_sure:
                sorting.gathered.refusals.append(fault.of(file_name))
            else:
                others.append(entry)
            continue
        columns = {name: chosen.get(name) or table.guess() for name, table in tables.items()}
        if is_sure:  # many spreadsheets that list nobody are themselves the students' work
            is_work = len(candidates) >= _MANY_SHEETS and not any(
                name in chosen or columns[name].names or table.having("time", "answer")
                for name, table in tables.items()
            )
        else:
            is_work = not all(table.is_regular and columns[name].names for name, table in tables.items())
        if is_work:
            others.append(entry)
            continue
        first_item = len(sorting.gathered.items)
        for name, table in tables.items():
            sorting.gathered.notes += [
                f"“{header}” in {name} was not compared, since its text repeats from row to row as a "
                "question's does. If it holds students' answers, choose the columns."
                for header in table.passed_over(columns[name])
                if name not in chosen
            ]
            try:
                _cut(File(name, entry.file.path), table, columns[name], sorting)
            except Unreadable as fault:
                sorting.gathered.refusals.append(fault.of(name))
        _note_namesakes(file_name, sorting.gathered.items[first_item:], sorting)
    return others


def _note_namesakes(book: str, items: list[Item], sorting: Sorting) -> None:
    """Within a worksheet or across them, as in "Draft" and "Final"."""
    without_id = {item.author.key: item.author for item in items if not item.author.key.startswith(_BY_ID)}
    bearers = Counter(author.name for author in without_id.values() if not _UNNAMED.fullmatch(author.name))
    if twice := sorted(name for name, count in bearers.items() if count > 1):
        sorting.gathered.notes.append(
            f"{book} has several rows for {', '.join(twice[:5])}{' and others' * (len(twice) > 5)}, and "
            "no id or email address to say whether they are one student. Each row is its own submission."
        )


def _is_spreadsheet(entry: Entry) -> bool:
    if entry.package == "odf":
        return b"opendocument.spreadsheet" in entry.head or suffix(entry.file.name) == "ods"
    return entry.package == "workbook" if entry.package else suffix(entry.file.name) in _SUFFIXES


def _named_tables(name: str, worksheets: list[tuple[str, list[list[str]]]]) -> dict[str, Table]:
    """One of several worksheets is called "book.xlsx [Period 2]", and can be gathered alone by that name."""
    if len(worksheets) == 1:
        return {name: Table.of(worksheets[0][1])}
    book = _WORKSHEET.sub("", name)
    by_name = {f"{book} [{clean_name(title)}]": rows for title, rows in worksheets}
    return {each: Table.of(rows) for each, rows in by_name.items() if name not in by_name or each == name}


def _cut(file: File, table: Table, columns: Columns, sorting: Sorting) -> None:
    if any(not 0 <= column < len(table.headers) for column in (*columns.names, *columns.answers)):
        columns = Columns((), ())
    sorting.gathered.sheets.append(Sheet(file, table.headers, columns))
    if not table.rows:
        raise reasons.no_text()
    if not columns.answers:
        raise Unreadable(
            "no_text", "No column of written answers was found in it. Choose the columns to use."
        )
    if table.overflowing and len(table.headers) - 1 not in columns.answers:
        raise Unreadable(
            "damaged",
            f"Row {table.overflowing} under the header has more cells than the header. "
            "Put answers that hold the separator in quotation marks, or save it as XLSX.",
        )
    if len(sorting.gathered.items) + len(table.rows) * len(columns.answers) > sorting.limits.files:
        raise reasons.over_limit("files", sorting.limits)
    questions = _questions(table, columns)
    authors = _authors(table, columns, questions, sorting)
    answered = set()
    for row, author, asked in zip(table.rows, authors, questions, strict=True):
        time = next(filter(None, (parse_time(row[column]) for column in table.having("time"))), None)
        for column, question in zip(columns.answers, asked, strict=True):
            if row[column] not in NO_ANSWER:
                answer = sorting.typed_file(question[:_LONGEST_LABEL].replace("/", " "), row[column])
                sorting.gathered.items.append(Item(answer, author, question, time, file.name))
                answered.add(author.key)
    silent = {author.key: author.name for author in authors if author.key not in answered}
    no_answer = Unreadable("no_text", "There is no text in this row's answers. Ask whether any were given.")
    sorting.gathered.refusals += [no_answer.of(f"{file.name}/{name}") for name in silent.values()]


def _questions(table: Table, columns: Columns) -> list[tuple[str, ...]]:
    """For each row, the question that each of its answers is to.

    That is the column's header, unless the table names the question beside each answer and
    rows differ in it: a quiz that shuffles its questions, or a table with a row for each answer.
    """
    headers = tuple(table.headers[column] for column in columns.answers)
    sources = [c for c in table.having("question") if c not in (*columns.answers, *columns.names)]
    if len(sources) == len(headers):
        asked = [tuple(clean_name(" ".join(row[c].split()))[:200] for c in sources) for row in table.rows]
        counts = Counter(question for row in asked for question in row)
        # Where each student got numbers of their own in the question, its wording would part them all.
        if len(set(asked)) > 1 and len(counts) * 2 <= counts.total() and "" not in counts:
            return asked
    return [headers] * len(table.rows)


def _authors(
    table: Table, columns: Columns, questions: list[tuple[str, ...]], sorting: Sorting
) -> list[Author]:
    """Rows with one id are one student's attempts. Rows with only a name in common may be namesakes."""
    people = _spelled_alike([_student(table, row, columns.names) for row in table.rows])
    holders = Counter(person.identifier for person in set(people))
    repeats = Counter(zip(people, (tuple(sorted(asked)) for asked in questions), strict=True))
    namesakes = {person for (person, _), count in repeats.items() if count > 1 and not person.identifier}
    # A key must outlast both a correction of the columns and a later export with marks in it.
    own = table.guess().answers or range(len(table.headers))
    authors: list[Author] = []
    known: dict[Student, Author] = {}
    for number, (row, person) in enumerate(zip(table.rows, people, strict=True), 1):
        tag = person.identifier.removeprefix("id:")
        if person.identifier:
            # Neither a number on a class list nor an id that two have typed says who somebody is.
            is_lasting = holders[person.identifier] == 1 and not _LIST_NUMBER.fullmatch(tag)
            students = (person,) if is_lasting else _known_by_name(person)
            key = f"{_BY_ID}{person.identifier}:{name_key(person.name)}"
            author = Author(key, person.name or tag, students, tag)
        elif person.name and person not in namesakes and person in known:
            author = known[person]
        else:
            # Without a name, an equal answer in another sheet is another student's, and the finding.
            label = person.name or " ".join(row[column] for column in table.having("time")) or str(number)
            key = sorting.key(label, max((row[column] for column in own), key=len))
            students = _known_by_name(person)
            author = known[person] = Author(key, person.name or f"Row {number}", students, f"row {number}")
        authors.append(author)
    return authors


def _spelled_alike(people: list[Student]) -> list[Student]:
    """With one id, "Ana" and "ruiz, ana" are the "Ana Ruiz" of an earlier row."""
    first: dict[str, Student] = {}
    alike = []
    for person in people:
        earlier = first.setdefault(person.identifier, person)
        fewer, more = sorted((set(name_key(each.name).split()) for each in (person, earlier)), key=len)
        alike.append(earlier if person.identifier and fewer and fewer <= more else person)
    return alike


def _known_by_name(person: Student) -> tuple[Student, ...]:
    return (Student(person.name),) if person_in(person.name) else ()


def _student(table: Table, row: list[str], columns: tuple[int, ...]) -> Student:
    names: list[str] = []
    identifiers: list[str] = []
    for column in sorted(columns, key=lambda column: table.roles[column] == "last"):
        cell, role = clean_name(" ".join(row[column].split()))[:_LONGEST_NAME], table.roles[column]
        if EMAIL.fullmatch(cell):
            identifiers.insert(0, cell.lower())
        elif role == "id" and cell.strip("-0").casefold() not in ("", "n/a", "none", "anonymous"):
            identifiers.append(f"id:{cell}")
        elif role not in ("email", "id") and cell not in NO_ANSWER:
            names.append(cell)
    return Student(" ".join(names), next(iter(identifiers), ""))
