from tests.teaching import work


def test_the_sample_class_shows_each_kind_of_finding(teacher):
    set_id = teacher.api("POST", "/sample")["id"]
    work()
    report = teacher.api("GET", f"/sets/{set_id}/report")
    assert len(report["submissions"]) == 20
    assert sorted(sorted(name.split()[0] for name in group) for group in report["groups"]) == [
        ["Amara", "Bruno"],
        ["Carys", "Dmitri"],
        ["Elif", "Farid"],
        ["Greta", "Hugo", "Imogen"],
    ]
    assert [s["name"] for s in report["submissions"] if s["warnings"]] == ["Tilly Sample"]
    assert "model-written" in teacher.pages.get(f"/sets/{set_id}/").text
