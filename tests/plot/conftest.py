"""Results files that the figure and report tests share, and must leave as they are."""

import pytest

import sweeps

AWKWARD_NAME = "=1+1 <b>&amp; \"a\" 日本語 Хищник </title><script>"


@pytest.fixture(scope="session")
def awkward_name():
    return AWKWARD_NAME


@pytest.fixture(scope="session")
def pursuit(cli, tmp_path_factory):
    return sweeps.compute(cli, tmp_path_factory.mktemp("pursuit"), "small", sweeps.PURSUIT,
                          name=AWKWARD_NAME)


@pytest.fixture(scope="session")
def duel(cli, tmp_path_factory):
    return sweeps.compute(cli, tmp_path_factory.mktemp("duel"), "small", sweeps.DUEL, name="Duel")


@pytest.fixture(scope="session")
def german(locale_path):
    return {"LOCPATH": str(locale_path), "LC_ALL": "de_DE.UTF-8"}
