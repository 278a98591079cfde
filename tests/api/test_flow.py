from plagcheck.services import files
from tests.essays import LIFTED, a_class, essay, zipped
from tests.teaching import work

COPIES = {("Ana Ruiz", "Ben Okafor"), ("Chloe Martin", "Dev Patel")}


def test_an_upload_becomes_a_report_with_the_copied_text_located(teacher):
    essays = teacher.new_set()
    assert teacher.state(essays) == "empty"
    teacher.send(essays, files={f"{name}.txt": text.encode() for name, text in a_class().items()})
    assert teacher.state(essays) == "working"
    work()
    assert teacher.state(essays) == "ready"
    pairs = teacher.pairs(essays)
    assert pairs.keys() == COPIES
    pair = pairs["Chloe Martin", "Dev Patel"]
    for side in "ab":
        span = pair["passages"][0][side]
        assert a_class()[pair[side]][span["start"] : span["end"]].rstrip(".") == LIFTED.rstrip(".")


def test_a_late_file_is_scanned_and_pairs_keep_their_ids(teacher, essays):
    before = {names: pair["id"] for names, pair in teacher.pairs(essays).items()}
    teacher.upload(essays, {"Gita Rao": essay("finn")})
    after = teacher.pairs(essays)
    assert after.keys() == COPIES | {("Finn Walsh", "Gita Rao")}
    assert {names: after[names]["id"] for names in before} == before


def test_a_handout_added_later_clears_the_pair_that_shared_it(teacher, essays):
    teacher.upload(essays, handouts={"reading": LIFTED})
    assert teacher.pairs(essays).keys() == {("Ana Ruiz", "Ben Okafor")}


def test_a_source_counts_as_evidence(teacher, essays):
    teacher.upload(essays, sources={"model answer": essay("finn")})
    assert ("Finn Walsh", "model answer.txt") in teacher.pairs(essays)
    assert len(teacher.report(essays)["submissions"]) == 6


def test_unreadable_files_are_listed_and_stop_nothing(teacher):
    essays = teacher.new_set()
    good = {f"{name}.txt": text.encode() for name, text in a_class().items()}
    teacher.send(
        essays, files=good | {"Gita Rao.pdf": b"%PDF-1.4 cut", "late.zip": b"PK\3\4 cut", "Hal Berg.txt": b""}
    )
    work()
    report = teacher.report(essays)
    assert {entry["file"] for entry in report["not_checked"]} == {"Gita Rao.pdf", "late.zip", "Hal Berg.txt"}
    assert all(entry["reason"] for entry in report["not_checked"])
    assert teacher.pairs(essays).keys() == COPIES


def test_the_same_export_again_adds_only_what_is_new(teacher):
    essays = teacher.new_set()
    export = {
        f"{name}_40{n}_assignsubmission_file/essay.txt": text
        for n, (name, text) in enumerate(a_class().items())
    }
    teacher.send(essays, files={"first.zip": zipped(export)})
    work()
    export["Finn Walsh_405_assignsubmission_file/again.txt"] = essay("finn") + " The end."
    teacher.send(essays, files={"second.zip": zipped(export)})
    work()
    assert sorted(len(s["files"]) for s in teacher.report(essays)["submissions"]) == [1, 1, 1, 1, 1, 2]
    assert teacher.pairs(essays).keys() == COPIES
    assert len(files.names_in(files.folder(essays.id, "originals"))) == 7
    assert files.names_in(files.folder(essays.id, "uploads")) == []


def test_two_uploads_of_essay_txt_are_two_students(teacher):
    essays = teacher.new_set()
    for ending in ("", " That is all."):
        teacher.send(essays, files={"essay.txt": (essay("one") + ending).encode()})
    work()
    assert len(teacher.pairs(essays)) == 1


def test_files_under_an_unknown_field_are_refused(teacher):
    essays = teacher.new_set()
    with open(__file__, "rb") as file:  # noqa: PTH123
        answer = teacher.client.post(f"/api/v1/sets/{essays.id}/files", {"file": file})
    assert answer.status_code == 400
    assert "handouts" in answer.json()["detail"]


def test_the_same_file_from_two_students_stays_two_documents(essays):
    checksums = list(essays.documents.values_list("checksum", flat=True))
    assert (len(checksums), len(set(checksums))) == (6, 5)
