"""Django and Celery settings, from the environment. docs/configuration.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs

from plagcheck import data_folder
from plagcheck.intake import Limits

django_stubs_ext.monkeypatch()  # lets Django's classes take type parameters at run time
env = environ.Env()

DATA_DIR = data_folder.private_folder(
    Path(env.str("PLAGCHECK_DATA_DIR", "") or platformdirs.user_data_dir("plagcheck")).expanduser().resolve()
)
SCRATCH_DIR = data_folder.private_folder(DATA_DIR / "scratch")
SECRET_KEY = env.str("PLAGCHECK_SECRET_KEY", "") or data_folder.secret_key(DATA_DIR)
DEBUG = env.bool("PLAGCHECK_DEBUG", False)
LIMITS: Limits = Limits.from_environment()

# Where users reach the app, when that is not this machine's loopback address.
PUBLIC_URL: str = env.str("PLAGCHECK_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(str(urlsplit(PUBLIC_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

INSTALLED_APPS = [
    "plagcheck",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "ninja",  # serves the API docs from local files
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "plagcheck.web.middleware.SignInRequired",
    "plagcheck.web.middleware.SchoolTimeZone",
    "plagcheck.web.middleware.ShowRefusals",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "plagcheck.urls"

# A wheel carries the templates inside the package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [] if (PACKAGE_DIR / "templates").is_dir() else [PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "plagcheck.web.tags"],
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "plagcheck.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
USES_SQLITE: bool = DATABASES["default"]["ENGINE"].endswith("sqlite3")
if USES_SQLITE:
    DATABASES["default"]["OPTIONS"] = {
        # A transaction that starts as a reader fails at once if it must then wait to write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STORAGES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": DATA_DIR / "files", "allow_overwrite": True},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

FILE_UPLOAD_HANDLERS = ["plagcheck.incoming.StreamToDisk"]
FILE_UPLOAD_PERMISSIONS = data_folder.OWNER_ONLY_FILE
FILE_UPLOAD_DIRECTORY_PERMISSIONS = data_folder.OWNER_ONLY_FOLDER
DATA_UPLOAD_MAX_NUMBER_FILES = LIMITS.files
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20  # the paths of a dropped folder come as one field
WEB_SERVER: dict[str, Any] = {
    "threads": 8,
    "max_request_body_size": LIMITS.upload_bytes,
    "ident": "plagcheck",
}

AUTH_USER_MODEL = "plagcheck.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole school may share one address
AXES_LOCKOUT_TEMPLATE = "people/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

NINJA_PAGINATION_CLASS = "plagcheck.api.common.Pages"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

MAIL_IS_SET_UP: bool = bool(env.str("PLAGCHECK_EMAIL_URL", ""))
if MAIL_IS_SET_UP:
    vars().update(env.email("PLAGCHECK_EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.str("PLAGCHECK_EMAIL_FROM", "plagcheck@localhost")
EMAIL_TIMEOUT = 10

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = "UTC"  # pages and schedules use the school's zone, which an administrator sets

REDIS_URL: str = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"polling_interval": 0.05}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_IMPORTS = ["plagcheck.tasks"]
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # the database holds all that must last
CELERY_BEAT_SCHEDULE = {"tick": {"task": "plagcheck.tick", "schedule": 5, "options": {"expires": 30}}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"waitress.queue": {"level": "ERROR"}},
}
