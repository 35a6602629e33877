"""Small experiments, and ways to run and read them."""

import csv
import io
import json
import time

PURSUIT = {
    "name": "Small", "system": "pursuit", "runs": 12,
    "parameters": {"max_ticks": 400, "population": 16, "generations": 4},
    "sweep": {"variant": ["none", "baseline", "combined"], "noise": [0, 0.25]},
}
DUEL = {
    "system": "duel", "runs": 4,
    "parameters": {"rounds": 3, "round_seconds": 4, "agents": 4},
    "sweep": {"bot_skill": [0.2, 0.8], "adapt": [True, False]},
}
ENDLESS = {"system": "pursuit", "runs": 1000000, "parameters": {"max_ticks": 200}}
TABLES = ["runs", "summary", "tests", "steps"]


def write(path, experiment, **changes):
    path.write_text(json.dumps({**experiment, **changes}), encoding="utf-8")
    return path


def compute(cli, folder, stem, experiment, **changes):
    results = folder / f"{stem}.rtevo"
    cli("run", write(folder / f"{stem}.json", experiment, **changes), "-o", results)
    return results


def parse(data):
    text = data if isinstance(data, str) else data.decode()
    return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))


def rows(cli, table, *arguments):
    return parse(cli("export", "--table", table, *arguments, text=False).stdout)


def tables(cli, results, names=TABLES, **options):
    return {table: cli("export", "--table", table, "--", results, text=False, **options).stdout
            for table in names}


def count_done(cli, results):
    info = cli("info", results, "--json", status=None)
    return json.loads(info.stdout)["runs_done"] if info.returncode == 0 else 0


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return value
