from plagcheck.settings import *  # noqa: F403
from plagcheck.settings import INSTALLED_APPS

INSTALLED_APPS.append("tests.production.gates.Gated")
