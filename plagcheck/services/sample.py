"""A class to try the product on."""

import tempfile
import tomllib
from importlib.resources import files as package_files
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from plagcheck import intake
from plagcheck.models import DocumentSet, Submission, User
from plagcheck.services import courses, uploads


@transaction.atomic
def create(user: User) -> DocumentSet:
    """A course and a set of model-written essays, uploaded as a teacher would."""
    written = tomllib.loads((package_files("plagcheck") / "sample_class.toml").read_text(encoding="utf-8"))
    course = courses.create_course(user, _("Sample course"))
    document_set = courses.create_set(user, course, written["title"], is_sample=True)
    with tempfile.TemporaryDirectory(dir=settings.SCRATCH_DIR) as folder:

        def saved(name: str, text: str) -> intake.File:
            path = Path(folder, uuid4().hex)
            path.write_text(text, encoding="utf-8")
            return intake.File(f"{name}.txt", path)

        incoming = {
            Submission.Role.SUBMISSION: [saved(name, text) for name, text in written["essays"].items()],
            Submission.Role.HANDOUT: [saved("Assignment", written["handout"])],
        }
        uploads.accept(user, document_set, incoming)
    return document_set
