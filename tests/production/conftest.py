from contextlib import ExitStack

import pytest

from tests.production.programs import Postgres, Redis
from tests.production.school import School


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="module")
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture(scope="module")
def schools(tmp_path_factory):
    """Gives the module's school in a mode, with every process running."""
    opened = {}
    with ExitStack() as stack:

        def school_in(mode, **environment):
            if mode not in opened:
                opened[mode] = stack.enter_context(
                    School(tmp_path_factory.mktemp(mode), **environment)
                ).open()
            opened[mode].revive()
            return opened[mode]

        yield school_in


@pytest.fixture
def embedded(schools):
    return schools("embedded")


@pytest.fixture(scope="module")
def shared_servers(postgres, redis):
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}


@pytest.fixture
def cluster(shared_servers, schools):
    return schools("cluster", **shared_servers)


@pytest.fixture(params=["embedded", "cluster"])
def school(request):
    return request.getfixturevalue(request.param)
