"""Results files that the command-line tests share, and must leave as they are."""

import pytest

import sweeps


@pytest.fixture(scope="session")
def pursuit(cli, tmp_path_factory):
    return sweeps.compute(cli, tmp_path_factory.mktemp("pursuit"), "small", sweeps.PURSUIT)


@pytest.fixture(scope="session")
def duel(cli, tmp_path_factory):
    return sweeps.compute(cli, tmp_path_factory.mktemp("duel"), "small", sweeps.DUEL)


@pytest.fixture(params=["pursuit", "duel"])
def each_system(request):
    return request.getfixturevalue(request.param)
