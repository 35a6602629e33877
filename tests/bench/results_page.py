"""What the scripts behind `./dev results` share. Their one argument is the path of rtevo-cli.

Results are kept in build/results, so an interrupted script resumes.
"""

import csv
import hashlib
import io
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "build" / "results"
CLI = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/release/src/cli/rtevo-cli")


def call(*arguments, program=CLI):
    return subprocess.run([program, *map(str, arguments)], check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text)))


def run(experiment, *options):
    """Compute what is missing of an experiment, and return its results file."""
    text = json.dumps(experiment)
    path = FOLDER / f"{experiment['system']}-{hashlib.sha256(text.encode()).hexdigest()[:12]}.json"
    FOLDER.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    call("run", path, "-o", path.with_suffix(".rtevo"), "--quiet", *options)
    return path.with_suffix(".rtevo")


def export(results, table, *options):
    return read_csv(call("export", results, "--table", table, *options))


def describe(changes):
    words = (f"`{key}` {json.dumps(value).strip(chr(34))}" for key, value in changes.items())
    return ", ".join(words) or "defaults"


def rewrite(page, table_makers):
    """Put each function's rows in place of the table after the page's `<!-- its name -->`."""
    for make_table in table_makers:
        header, *rows = make_table()
        marker = f"<!-- {make_table.__name__} -->\n"
        table = marker + "".join(f"| {' | '.join(map(str, row))} |\n"
                                 for row in [header, ["---"] * len(header), *rows])
        text, count = re.subn(re.escape(marker) + r"(\|.*\n)*", lambda _: table,
                              page.read_text(encoding="utf-8"))
        if count != 1:
            sys.exit(f"{page} must hold {marker.strip()} once")
        page.write_text(text, encoding="utf-8")
        print(table, flush=True)
