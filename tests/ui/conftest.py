import signal

import pytest

from desktop import Desktop, Workbench


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as running:
        yield running


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "home"
    folder.mkdir()
    return folder


@pytest.fixture
def launch(desktop, build_dir, home):
    """Starts the workbench in `home`. Unless the test killed it, it must quit cleanly after."""
    started = []

    def start(*arguments, env=None):
        program = build_dir / "src" / "app" / "rtevo"
        started.append(Workbench(desktop, program, home, *arguments, env=env))
        return started[-1]

    yield start
    try:
        for workbench in started:
            if workbench.process.returncode != -signal.SIGKILL:
                workbench.quit()
    finally:
        for workbench in started:
            workbench.kill()
