import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "plagcheck.settings")

app = Celery("plagcheck")
app.config_from_object("django.conf:settings", namespace="CELERY")


@signals.setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """With no receiver here, each worker process would replace our formatter, which keeps secrets out."""
