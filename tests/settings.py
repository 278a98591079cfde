"""The product's settings, on a throwaway data folder. DATABASE_URL, if set, is used as it is."""

import atexit
import os
import shutil
import tempfile

os.environ["PLAGCHECK_DATA_DIR"] = tempfile.mkdtemp(prefix="plagcheck-test-")
os.environ.pop("REDIS_URL", None)  # tests that want a broker start their own processes
atexit.register(shutil.rmtree, os.environ["PLAGCHECK_DATA_DIR"], ignore_errors=True)

from plagcheck.settings import *  # noqa: F403
from plagcheck.settings import DATA_DIR, DATABASES, USES_SQLITE

if USES_SQLITE:  # a file, since a job's lease is renewed from another thread
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
