from datetime import datetime

import pytest

from plagcheck.intake import Student
from tests.intake.making import exported, files_by_author, texts_of, zipped

NOTHING_TYPED = "There is no student submission text data for this assignment."
ROSTER = """
submission_1:
  :submitters:
  - :name: Ana Ruiz
    :sid: '007'
    :email: Ana@example.org
  :created_at: 2026-03-04 21:26:05.000000000 Z
submission_2:
  :submitters:
  - {":name": Ben Okafor, ":sid": 8}
  - {":name": Dev Patel, ":sid": 9}
3.pdf:
  :submitters:
  - :name: Eun-ji Park
"""
EVENING = datetime.fromisoformat("2026-03-04 21:26:05")


def receipt(who, typed=NOTHING_TYPED):
    return (
        f"Name: {who}\nAssignment: Essay_1\nCurrent Mark: Needs Marking\n\nSubmission Field:\n{typed}\n\n"
        "Comments:\nSorry it is late.\n\nFiles:\n\tOriginal filename: essay.txt\n"
    ).replace("\n", "\r\n")


def canvas_entry(title, text):
    return f"<html><head><title>{title}</title></head><body><h1>{title}</h1><div>{text}</div></body></html>"


EXPORTS = {
    "moodle": {
        "Ana Ruiz_1_assignsubmission_file/essay.txt": "a",
        "Ana Ruiz_1_assignsubmission_onlinetext/onlinetext.html": "<p>b</p>",
        "Ana Ruiz_2_assignsubmission_file_/essay.txt": "c",
        "Ben Okafor_3_assignsubmission_file_my_essay.txt": "d",
    },
    "canvas": {
        "ruizana_1_880341_essay.txt": "a",
        "ruizana_LATE_1_880342_essay-1.txt": "b",
        "ruizana_2_880343_essay.txt": "c",
        "okaforben_3_text.html": canvas_entry("Essay 1: Ben Okafor", "d"),
    },
    "blackboard": {
        "Essay_1_a_ruiz_attempt_2026-03-04-21-26-05.txt": receipt("Ana Ruiz (a_ruiz)"),
        "Essay_1_a_ruiz_attempt_2026-03-04-21-26-05_essay.txt": "a",
        "Essay_1_a_ruiz_attempt_2026-03-05-09-00-00.txt": receipt("Ana Ruiz (a_ruiz)", "b"),
        "Essay_1_b_ruiz_attempt_2026-03-04-21-26-05.txt": receipt("Ana Ruiz (b_ruiz)", "c"),
        "Essay_1_ben_attempt_2026-03-04-21-26-05.txt": receipt("Ben Okafor (ben)", "<p>d</p>"),
    },
    "brightspace": {
        "index.html": "<p>Ana Ruiz, Ben Okafor</p>",
        "1-44 - Ana Ruiz - Mar 4, 2026 926 PM - essay.txt": "a",
        "1-44 - Ana Ruiz - Mar 5, 2026 1005 AM - essay.txt": "b",
        "2-44 - Ana Ruiz - 4 March 2026 21_26/essay.txt": "c",
        "3-44 - Ben Okafor - Mar 4, 2026 926 PM - Ben - essay 2026.txt": "d",
    },
    "teams": {
        "9A/Submitted files/Ana Ruiz/Essay 1/Version 1/essay.txt": "a",
        "9A/Submitted files/Ana Ruiz/Essay 1/Version 2/essay.txt": "b",
        "9B/Submitted files/Ana Ruiz/Essay 1/essay.txt": "c",
        "9B/Submitted files/Ben Okafor/Essay 1/essay.txt": "d",
    },
    "classroom": {
        "9A/Ana Ruiz - Essay 1.txt": "a",
        "9A/Ana Ruiz - Notes.txt": "b",
        "9B/Ana Ruiz - Essay 1.txt": "c",
        "9B/Ben Okafor - Essay 1.txt": "d",
    },
}


def works(result):
    """Each author's texts, by key."""
    found = {}
    for item, text in zip(result.items, texts_of(result), strict=True):
        found[item.author.key] = "".join(sorted(found.get(item.author.key, "") + text))
    return found


@pytest.mark.parametrize("platform", EXPORTS)
def test_attempts_are_gathered_and_namesakes_kept_apart(tmp_path, platform):
    result = exported(tmp_path, {f"Wrapper/{name}": text for name, text in EXPORTS[platform].items()})
    assert sorted(works(result).values()) == ["ab", "c", "d"]
    assert not result.refusals
    by_author = files_by_author(result)
    assert len(by_author) == 3 and "Ben Okafor" in by_author
    assert all(len(set(files)) == len(files) for files in by_author.values())


@pytest.mark.parametrize("platform", EXPORTS)
def test_keys_last_into_a_fuller_export_under_another_name(tmp_path, platform):
    earlier = exported(tmp_path, dict(list(EXPORTS[platform].items())[:2]), "monday.zip")
    later = exported(tmp_path, EXPORTS[platform], "friday.zip")
    assert len(works(earlier)) == 1
    assert works(later)[earlier.items[0].author.key] == "ab"


def test_moodle_blind_marking_names_nobody(tmp_path):
    result = exported(tmp_path, {f"Teilnehmer_{n}_assignsubmission_file/a.txt": "a" for n in (7, 8)})
    assert list(files_by_author(result)) == ["Teilnehmer 7", "Teilnehmer 8"]
    assert not any(item.author.students for item in result.items)


def test_moodle_groups(tmp_path):
    new = {"Team Red_77_assignsubmission_file/a.txt": "a", "Default group_assignsubmission_file/a.txt": "b"}
    assert list(files_by_author(exported(tmp_path, new))) == ["Team Red", "Default group"]
    members = {"Team Red-Ana Ruiz_1": "a", "Team Red-Eun-ji Park_2": "a", "Team Blue-Ben Okafor_3": "a"}
    old = exported(tmp_path, {f"{who}_assignsubmission_file_/a.txt": text for who, text in members.items()})
    assert files_by_author(old) == {"Team Red": ["a.txt"], "Team Blue": ["a.txt"]}
    assert old.items[1].author.students == (Student("Ana Ruiz"), Student("Eun-ji Park"))


def test_moodle_hyphenated_names_with_one_file_are_not_a_group(tmp_path):
    names = ["Anne-Marie Roux", "Anne-Sophie Blanc"]
    result = exported(
        tmp_path, {f"{name}_{n}_assignsubmission_file/a.txt": "a" for n, name in enumerate(names)}
    )
    assert list(files_by_author(result)) == names


def test_a_students_own_zip_and_spreadsheet_are_their_work(tmp_path):
    inner = zipped({"okaforben_3_880341_essay.txt": "a", "data.csv": "Name,Answer\nAna,One two"})
    result = exported(tmp_path, {"Ana Ruiz_1_assignsubmission_file/work.zip": inner})
    assert files_by_author(result) == {
        "Ana Ruiz": ["work.zip/data.csv", "work.zip/okaforben_3_880341_essay.txt"]
    }


def test_canvas_anonymous_grading_and_links(tmp_path):
    members = {
        "anon_Xk3fQ_880341_a.txt": "a",
        "anon_Xk3fQ_880342_b.txt": "b",
        "ruizana_5012_link.html": "<html>",
    }
    result = exported(tmp_path, members)
    assert files_by_author(result) == {"Anonymous Xk3fQ": ["a.txt", "b.txt"]}
    (refusal,) = result.refusals
    assert refusal.file.endswith("ruizana_5012_link.html") and "link" in refusal.reason


@pytest.mark.parametrize(
    "names",
    [
        ["history_2026_1001_ana.txt", "history_2026_1002_ben.txt"],
        ["history_9_1001_ana.txt", "history_9_1002_ben.txt", "english_9_1003_dev.txt"],
        ["scan_20260304_120000_1.txt", "scan_20260304_120100_1.txt", "img_20260305_120100_1.txt"],
    ],
)
def test_names_that_only_look_like_canvas_are_not_joined(tmp_path, names):
    assert len(files_by_author(exported(tmp_path, dict.fromkeys(names, "a")))) == len(names)


def test_blackboard_receipts(tmp_path):
    essay = "First part.\n\nComments:\nare welcome, I wrote."
    dutch = (
        "Naam: Dev Patel (dev)\n\nInzendingsveld:\nEr is geen tekst.\n\nOpmerkingen:\nGeen.\n\nBestanden:\nx"
    )
    result = exported(
        tmp_path,
        {
            "E_ana_attempt_2026-03-04-21-26-05.txt": receipt("Ana Ruiz (ana)", essay),
            "E_ben_attempt_2026-03-04-21-26-05.txt": receipt("Ben Okafor (ben)"),
            "E_dev_poging_2026-03-04-21-26-05.txt": dutch,
            "E_dev_poging_2026-03-04-21-26-05_a.txt": "Opstel",
        },
    )
    assert texts_of(result) == [essay, "Opstel"]
    assert result.items[0].author.students == (Student("Ana Ruiz", "blackboard:ana"),)
    assert result.items[0].submitted_at == EVENING
    assert [refusal.file for refusal in result.refusals] == [
        "export.zip/E_ben_attempt_2026-03-04-21-26-05.txt"
    ]


def test_brightspace_times(tmp_path):
    times = [str(item.submitted_at) for item in exported(tmp_path, EXPORTS["brightspace"]).items]
    assert times[:3] == ["2026-03-04 21:26:00", "2026-03-05 10:05:00", "2026-03-04 21:26:00"]


def test_teams_with_several_assignments_says_so(tmp_path):
    result = exported(
        tmp_path, {f"Submitted files/Ana Ruiz/{task}/a.txt": task for task in ("Poem", "Story")}
    )
    assert files_by_author(result) == {"Ana Ruiz": ["Poem/a.txt", "Story/a.txt"]}
    assert "2 assignments" in result.notes[0]


def test_gradescope(tmp_path):
    members = dict.fromkeys(["submission_1/a.txt", "submission_2/a.txt", "3.pdf", "submission_4/a.txt"], "a")
    members["submission_metadata.yml"] = ROSTER
    result = exported(tmp_path, {f"assignment_12_export/{name}": text for name, text in members.items()})
    assert list(files_by_author(result)) == [
        "Ana Ruiz",
        "Ben Okafor & Dev Patel",
        "Eun-ji Park",
        "Submission 4",
    ]
    assert result.items[0].author.students == (Student("Ana Ruiz", "ana@example.org"),)
    assert result.items[0].submitted_at == EVENING


@pytest.mark.parametrize(
    ("stems", "names"),
    [
        (["Cold War - Ana Ruiz", "Cold War - Ben Okafor"], {"Ana Ruiz", "Ben Okafor"}),
        (["Ana Ruiz - Essay", "Ana Ruiz - Essay(1)", "mine"], {"Ana Ruiz", "Ana Ruiz (2)", "mine"}),
        (["Cold War - ana", "Cold War - ben"], {"Cold War - ana", "Cold War - ben"}),
    ],
)
def test_classroom_never_joins_two_students(tmp_path, stems, names):
    assert set(files_by_author(exported(tmp_path, {f"{stem}.txt": stem for stem in stems}))) == names
