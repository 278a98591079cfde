import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from plagcheck.intake import Author, display_names, name_key
from plagcheck.intake.names import person_in
from tests.intake.making import exported, files_by_author, gathered, zipped

STUDENTS = ["Ana Ruiz", "Ben Okafor", "Dev Patel"]


def layout(tmp_path, names, **options):
    return files_by_author(gathered(tmp_path, {name: name for name in names}, **options))


def keys(result):
    return [item.author.key for item in result.items]


def test_sibling_folders_are_students_below_any_wrapper(tmp_path):
    names = [
        f"Year 9/Period {n}/{who}/{file}" for n in (1, 2) for who in STUDENTS for file in ("a.txt", "b/c.txt")
    ]
    assert layout(tmp_path, names) == {
        f"{who} (Period {n})": ["a.txt", "b/c.txt"] for who in STUDENTS for n in (1, 2)
    }


def test_a_zip_for_each_student(tmp_path):
    result = exported(tmp_path, {f"{who}.zip": zipped({"essay.txt": "same"}) for who in STUDENTS})
    assert files_by_author(result) == {who: ["essay.txt"] for who in STUDENTS}


@pytest.mark.parametrize(
    "folders", [("Period 1", "Period 2", "Period 3"), ("9A", "9B", "9C"), ("Oak", "Elm", "Ash")]
)
def test_small_classes_are_not_taken_for_students(tmp_path, folders):
    result = gathered(tmp_path, {f"{folder}/{who}.txt": who for folder in folders for who in STUDENTS})
    assert len(set(keys(result))) == 9
    assert "each file is its own submission" in result.notes[0]


def test_a_folder_of_late_work_among_the_students(tmp_path):
    names = [*(f"{who}/essay.txt" for who in STUDENTS), "Late/Finn.txt", "Late/Gita.txt"]
    assert set(layout(tmp_path, names)) == {*STUDENTS, "Finn", "Gita"}


def test_group_by_overrides_the_guess(tmp_path):
    two = ["Wrapper/ana/1.txt", "Wrapper/ana/2.txt", "Wrapper/ben/1.txt"]
    assert len(layout(tmp_path, two)) == 3
    assert layout(tmp_path, two, group_by="folder") == {"ana": ["1.txt", "2.txt"], "ben": ["1.txt"]}
    assert len(layout(tmp_path, [*two, "Wrapper/dev/1.txt"])) == 3
    assert len(layout(tmp_path, [*two, "Wrapper/dev/1.txt"], group_by="file")) == 4
    moodle = [f"Ana Ruiz_1_assignsubmission_file/{n}.txt" for n in (1, 2)]
    assert list(layout(tmp_path, moodle, group_by="file")) == ["Ana Ruiz (1.txt)", "Ana Ruiz (2.txt)"]


def test_a_loose_file_is_known_again_by_name_and_content(tmp_path):
    first = keys(gathered(tmp_path, {"essay.txt": "Ana's"}))
    assert keys(exported(tmp_path, {"essay.txt": "Ana's"}, "other.zip")) == first
    assert keys(gathered(tmp_path, {"essay.txt": "Ben's"})) != first


def test_the_same_file_from_two_students_is_two_submissions(tmp_path):
    same = zipped({"essay.txt": "same"})
    assert len(set(keys(gathered(tmp_path, {"a.zip": same, "b.zip": same})))) == 2


def test_folders_of_namesakes_in_separate_uploads_stay_apart(tmp_path):
    covers = {f"{who}/cover.txt": "Cover sheet" for who in STUDENTS}
    uploads = (covers | {f"{who}/essay.txt": who + text for who in STUDENTS} for text in "12")
    one, other = (exported(tmp_path, members) for members in uploads)
    assert not set(keys(one)) & {
        key for item in other.items for key in (item.author.key, *item.author.aliases)
    }


def test_a_folder_that_gains_a_file_keeps_its_earlier_key_as_an_alias(tmp_path):
    members = {f"{who}/essay.txt": who for who in STUDENTS}
    earlier = exported(tmp_path, members).items[0].author
    later = exported(tmp_path, members | {"Ana Ruiz/appendix.txt": "more"}).items[0].author
    assert earlier.key in later.aliases


@pytest.mark.parametrize(
    "label", ["essay", "1", "Essay 2 final", "student12", "s00012", "Untitled document (3)"]
)
def test_a_generic_label_is_not_a_person(label):
    assert person_in(label) == ""


def test_names_link_across_spellings():
    assert (
        name_key(person_in("martin_chloe essay v2")) == name_key("Chloé Martin") != name_key("Chloé Martins")
    )


@settings(derandomize=True, database=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["A", "B", "A (1)", "A (2)"]), st.sampled_from(["", "1", "2"]))))
def test_display_names_are_unique_and_change_only_for_namesakes(people):
    authors = [Author(str(key), name, tag=tag) for key, (name, tag) in enumerate(people)]
    names = display_names(authors)
    assert len(set(names.values())) == len(authors)
    assert names == display_names(reversed(authors))
    for author in authors:
        assert names[author.key] == author.name or [name for name, _ in people].count(author.name) > 1


PARTS = st.sampled_from(
    [*STUDENTS, "Period 1", "essay", "Ana Ruiz - Essay", "ruizana_1_880341_a", "A_1_assignsubmission_file"]
)


@settings(
    derandomize=True, database=None, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.sets(st.lists(PARTS, min_size=1, max_size=3).map("/".join)),
    st.sampled_from(["auto", "file", "folder"]),
)
def test_every_file_becomes_one_item_whatever_the_layout_and_order(tmp_path, names, group_by):
    contents = {f"{name}.txt": name for name in sorted(names)}
    outcomes = []
    for ordered in (contents, dict(reversed(contents.items()))):
        items = gathered(tmp_path, ordered, group_by=group_by).items
        assert sorted(item.file.path.read_text() for item in items) == sorted(names)
        assert len({(item.author.key, item.file.name) for item in items}) == len(names)
        outcomes.append({item.file.path.read_text(): item.author.key for item in items})
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    "pattern",
    ["Cold War - 10023{}.txt", "Animal Farm - s10023{}.txt", "English Literature - Candidate {}.txt"],
)
def test_a_title_with_a_number_is_not_one_student(tmp_path, pattern):
    names = [pattern.format(number) for number in range(6)]
    assert layout(tmp_path, names) == {name.removesuffix(".txt"): [name] for name in names}


def in_pairs(*folders):
    return [f"{folders[n // 2]}/{who}.txt" for n, who in enumerate([*STUDENTS, "Eli Katz", "Fay Wong"])]


def test_tutors_folders_do_not_join_their_students(tmp_path):
    found = layout(tmp_path, in_pairs("Mr Smith", "Ms Jones", "Dr Rao"))
    assert sorted(map(len, found.values())) == [1] * 5


def test_folders_that_could_be_topics_or_students_bring_a_note(tmp_path):
    (note,) = gathered(
        tmp_path, {name: name for name in in_pairs("Cold War", "Roman Empire", "Ming China")}
    ).notes
    assert "(“Cold War”, “Roman Empire”) hold files that may be named after several" in note


def test_numbered_drafts_in_a_classroom_download_are_one_students(tmp_path):
    drafts = ["Eva Novak - Draft 1.txt", "Eva Novak - Draft 2.txt"]
    assert layout(tmp_path, [f"{who} - Essay 1.txt" for who in STUDENTS] + drafts)["Eva Novak"] == drafts


def test_titles_that_look_like_names_do_not_split_a_students_folder(tmp_path):
    files = ["Cold War.txt", "Reflective Journal.txt"]
    names = [f"{who}/{file}" for who in STUDENTS for file in files]
    assert layout(tmp_path, names) == dict.fromkeys(STUDENTS, files)
    assert not gathered(tmp_path, {name: name for name in names}).notes
