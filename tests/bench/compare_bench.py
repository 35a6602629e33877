"""Runs bench-compare on a private X server with no GPU. Usage: compare_bench.py [BUILD_FOLDER]"""

import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent


def main():
    sys.path.insert(0, str(TESTS / "ui"))
    from desktop import Desktop

    build = Path(sys.argv[1]) if len(sys.argv) > 1 else TESTS.parent / "build" / "release"
    with Desktop() as desktop:
        environment = {key: value for key, value in desktop.environment.items() if key != "G_SLICE"}
        return subprocess.run([build / "tests" / "bench" / "bench-compare"],
                              env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
