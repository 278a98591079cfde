import boto3
import pytest
from botocore.config import Config

from tests.essays import a_class
from tests.production.programs import S3
from tests.production.school import LATE, School
from tests.server import wait_for

MISSING = """
import pathlib, pytest
from django.core.files.storage import default_storage
from plagcheck.services import files
for read in (files.read_bytes, default_storage.open, lambda name: files.on_disk(name, pathlib.Path())):
    pytest.raises(FileNotFoundError, read, "no/such/file")
assert files.names_in("no/such/") == []
"""


@pytest.fixture
def s3():
    with S3() as s3:
        keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test", "region_name": "us-east-1"}
        service = boto3.resource("s3", endpoint_url=s3.url, config=Config(proxies={}), **keys)
        s3.bucket = service.create_bucket(Bucket="school")
        yield s3


def test_processes_that_share_no_disk_work_through_s3(s3, shared_servers, tmp_path):
    def stored():
        return sorted(entry.key.split("/")[2] for entry in s3.bucket.objects.filter(Prefix="plagcheck/"))

    with School(tmp_path / "school", **shared_servers, **s3.environment) as school:
        school.command("migrate")
        school.add_administrator()
        worker = school.spawn("worker", PLAGCHECK_DATA_DIR=str(tmp_path / "worker"))
        school.spawn("beat", PLAGCHECK_DATA_DIR=str(tmp_path / "beat"))
        school.start("web")
        set_id, before = school.reviewed_set()
        with school.gates.shut("unpacking"):
            school.upload(set_id, files=LATE)
            school.gates.wait("unpacking")
            school.kill(worker)
        school.spawn("worker", PLAGCHECK_DATA_DIR=str(tmp_path / "another worker"))
        school.assert_nothing_lost(set_id, before)
        wait_for(lambda: stored() == ["cache"] * 2 + ["originals"] * 7, "the uploads to be deleted")
        assert not list(tmp_path.rglob("files"))

        side = before["pairs"][0]["passages"][0]["a"]
        original = school.signed_in().get(f"{school.url}/documents/{side['document_id']}/original/")
        assert original.content.decode() == a_class()[before["pairs"][0]["a"]]
        assert "all 9 are there" in school.command("doctor")
        school.command("shell", "-c", MISSING)
        school.command("backup", str(tmp_path / "school.zip"))

    moved = School(tmp_path / "moved", **s3.environment | {"PLAGCHECK_S3_PREFIX": "moved"})
    moved.command("restore", str(tmp_path / "school.zip"))
    assert "all 9 are there" in moved.command("doctor")
