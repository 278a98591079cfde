"""Django and Celery settings, from the environment. docs/configuration.md lists the variables."""

import re
import sys
from datetime import timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import File

from plagcheck import data_folder
from plagcheck.intake import Limits

django_stubs_ext.monkeypatch([File])  # lets Django's classes take type parameters at run time
env = environ.Env()


def whole_number(variable: str, default: int) -> int:
    value: str = env.str(variable, "").strip() or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{variable} must be a whole number above 0, not {value!r}.")
    return int(value)


def one_of(variable: str, default: str, *choices: str) -> str:
    value: str = env.str(variable, "").strip().lower() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{variable} must be one of {', '.join(choices)}, not {value!r}.")
    return value


DATA_DIR = data_folder.private_folder(
    Path(env.str("PLAGCHECK_DATA_DIR", "") or platformdirs.user_data_dir("plagcheck")).expanduser().resolve()
)
SCRATCH_DIR = data_folder.private_folder(DATA_DIR / "scratch")
SECRET_KEY = env.str("PLAGCHECK_SECRET_KEY", "") or data_folder.secret_key(DATA_DIR)
DEBUG = env.bool("PLAGCHECK_DEBUG", False)
try:
    LIMITS: Limits = Limits.from_environment()
except ValueError as error:
    raise ImproperlyConfigured(error) from error
UPLOADS_PER_HOUR = whole_number("PLAGCHECK_UPLOADS_PER_HOUR", 20_000)
LEASE_SECONDS = whole_number("PLAGCHECK_LEASE_SECONDS", 30)
LARGE_SET = whole_number("PLAGCHECK_LARGE_SET", 1000)

# Where users reach the app, when that is not this machine's loopback address.
PUBLIC_URL: str = env.str("PLAGCHECK_URL", "").strip().rstrip("/").lower()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    if not (address := re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?", PUBLIC_URL)):
        raise ImproperlyConfigured(
            "PLAGCHECK_URL must look like https://plagcheck.example.org, with no path."
        )
    ALLOWED_HOSTS.append(address[1])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
USES_HTTPS: bool = PUBLIC_URL.startswith("https://")
if USES_HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
TRUSTED_PROXY: str = env.str("PLAGCHECK_TRUSTED_PROXY", "").strip()
if TRUSTED_PROXY not in ("", "*"):
    try:
        ip_address(TRUSTED_PROXY)
    except ValueError as error:
        raise ImproperlyConfigured("PLAGCHECK_TRUSTED_PROXY must be one IP address, or *.") from error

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
    "plagcheck.web.middleware.KnownHost",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "plagcheck.web.middleware.RequestLog",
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
    "plagcheck.web.middleware.ShowOutages",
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
else:
    # Notice a database that has gone without a word, well before a lease runs out.
    PROMPT = {"connect_timeout": 10, "keepalives_idle": 5, "keepalives_interval": 3, "keepalives_count": 3}
    DATABASES["default"]["OPTIONS"] = PROMPT | DATABASES["default"].get("OPTIONS", {})
    if password_file := env.str("PLAGCHECK_DATABASE_PASSWORD_FILE", ""):
        DATABASES["default"]["PASSWORD"] = Path(password_file).read_text(encoding="utf-8").strip()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STORAGES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "plagcheck.storage.DurableStorage",
        "OPTIONS": {"location": DATA_DIR / "files", "allow_overwrite": True},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if bucket := env.str("PLAGCHECK_S3_BUCKET", ""):
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "location": env.str("PLAGCHECK_S3_PREFIX", "").strip("/"),
            "endpoint_url": env.str("PLAGCHECK_S3_ENDPOINT_URL", "") or None,
            "region_name": env.str("PLAGCHECK_S3_REGION", "") or None,
            "max_memory_size": 16 * 2**20,  # a larger download goes through scratch space
        },
    }
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

FILE_UPLOAD_HANDLERS = ["plagcheck.incoming.StreamToDisk"]
DATA_UPLOAD_MAX_NUMBER_FILES = None  # the handler counts them, and says what the limit is
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20  # the paths of a dropped folder come as one field
WEB_SERVER: dict[str, Any] = {
    "threads": 8,
    "max_request_body_size": LIMITS.upload_bytes,
    "ident": "plagcheck",
    "connection_limit": 400,  # idle browsers keep several each
    "asyncore_use_poll": True,
    "recv_bytes": 2**18,
    "url_scheme": "https" if USES_HTTPS else "http",
}
if TRUSTED_PROXY:  # from anyone else, these headers are dropped
    WEB_SERVER |= {
        "trusted_proxy": TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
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
AXES_CLIENT_IP_CALLABLE = "plagcheck.web.middleware.client_address"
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
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    # A message that cannot be sent at once is dropped, and the next tick makes up for it.
    {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5, "socket_keepalive": True}
    if REDIS_URL
    else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_DISABLE_PREFETCH = bool(REDIS_URL)  # a busy worker leaves messages to an idle one
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 2**20  # KiB: a process is replaced after a huge scan
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 60
CELERY_DB_REUSE_MAX = 1000  # tasks; Celery would otherwise connect to the database afresh for each
CELERY_IMPORTS = ["plagcheck.tasks"]
TICK_SECONDS = LEASE_SECONDS / 6
CELERY_BEAT_SCHEDULE = {
    name: {"task": f"plagcheck.{name}", "schedule": seconds}
    for name, seconds in {
        "recover": TICK_SECONDS,
        "tidy": TICK_SECONDS,
        "every_tick": TICK_SECONDS,
        "now_and_then": 600,
    }.items()
}

LOG_FORMAT = one_of("PLAGCHECK_LOG_FORMAT", "text" if sys.stderr.isatty() else "json", "text", "json")
LOG_LEVEL = one_of("PLAGCHECK_LOG_LEVEL", "warning", "info", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "plagcheck.logs.JsonLines"}, "text": {"()": "plagcheck.logs.Text"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "ERROR" if LOG_LEVEL == "ERROR" else "WARNING"},
    "loggers": {
        "plagcheck": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR"},  # a 404 is no news
        "multiprocessing": {"handlers": ["console"], "propagate": False},  # Celery's pool
        "waitress.queue": {"level": "ERROR"},
    },
}
