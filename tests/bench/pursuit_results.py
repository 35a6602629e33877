#!/usr/bin/python3
"""Recompute the tables of docs/pursuit-results.md. Usage: pursuit_results.py [RTEVO_CLI]

Each table replaces the one that follows its `<!-- name -->` comment. Results are kept in
build/results, so an interrupted call resumes.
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
PAGE = ROOT / "docs" / "pursuit-results.md"
FOLDER = ROOT / "build" / "results"
CLI = sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/release/src/cli/rtevo-cli"

RUNS = 1000
VARIANTS = ["baseline", "rescaled", "conservative", "combined"]
PAPER_NOISES = [0, 0.2, 0.3, 0.4, 0.6]
PAPER = {
    "baseline": ["100", "92", "66", "~55", "~55"],
    "rescaled": ["100", "96", "~90", "~52", "~60"],
    "conservative": ["100", "97", "~73", "~60", "~60"],
    "combined": ["100", "100", ">90", ">80", ">80"],
}
CHOICES = [
    {},
    {"population": 16},
    {"population": 256},
    {"generations": 5},
    {"generations": 80},
    {"speed": 0.75},
    {"speed": 3},
    {"fitness": "scaled"},
    {"activation": "logistic"},
    {"initial_weight": 0.1},
    {"reevaluate": False},
    {"lookahead_noise": False},
    {"age_reward": 0.0005},
    {"age_reward": 0.05},
]
REMEDIES = [{}, {"resamples": 4}, {"roles": "by_distance"}, {"roles_per_slice": 3},
            {"mutation_scale": 0.5}, {"variant": "none"}]


def call(*arguments):
    return subprocess.run([CLI, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def preset(name):
    return json.loads(call("preset", name))


def compute(parameters, sweep=None, runs=RUNS, options=()):
    """Run an experiment, and return its results file."""
    text = json.dumps({"system": "pursuit", "runs": runs, "parameters": parameters,
                       "sweep": sweep or {}})
    experiment = FOLDER / f"pursuit-{hashlib.sha256(text.encode()).hexdigest()[:12]}.json"
    results = experiment.with_suffix(".rtevo")
    experiment.write_text(text)
    call("run", experiment, "-o", results, "--quiet", *options)
    return results


def export(results, table, *options):
    return list(csv.DictReader(io.StringIO(call("export", results, "--table", table, *options))))


def summarise(*arguments, **keywords):
    return export(compute(*arguments, **keywords), "summary")


def rate(cell):
    mean, low, high = (100 * float(cell[f"capture_{key}"]) for key in ("rate", "low", "high"))
    return f"{mean:.1f} ({low:.1f}–{high:.1f})"


def ticks(cell):
    mean = float(cell["mean_ticks"])
    return f"{mean:.0f} ± {float(cell['ticks_high']) - mean:.0f}"


def both(cell):
    return f"{rate(cell)}; {ticks(cell)}"


def cost(cell):
    return f"{float(cell['mean_rollout_ticks']):,.0f}"


def points(test):
    mean, low, high = (100 * float(test[key]) for key in ("difference", "low", "high"))
    return f"{mean:+.1f} ({low:+.1f} to {high:+.1f})".replace("-", "−")


def describe(changes):
    words = (f"`{key}` {json.dumps(value).strip(chr(34))}" for key, value in changes.items())
    return ", ".join(words) or "defaults"


def rows_of(cells, length):
    return [cells[first:first + length] for first in range(0, len(cells), length)]


def grid(parameters, sweep, show, transpose=False):
    """A table with a row for each value of the sweep's first key, or of its second."""
    (row_key, row_values), (column_key, column_values) = sweep.items()
    cells = rows_of(summarise(parameters, sweep), len(column_values))
    table = [[f"`{column_key if transpose else row_key}`", *column_values]]
    table += [[value, *map(show, row)] for value, row in zip(row_values, cells)]
    return list(zip(*table)) if transpose else table


def paper_results():
    return compute({}, preset("noise-tolerance")["sweep"])


def capture_rates():
    table = [["`noise`", *PAPER_NOISES]]
    for variant, cells in zip(VARIANTS, rows_of(export(paper_results(), "summary"), 5)):
        table += [[f"{variant}: paper", *PAPER[variant]], ["ours", *map(rate, cells)]]
    return table + [["none: ours", rate(summarise({"variant": "none"})[0]), *["the same"] * 4]]


def gains():
    """Each variant against the baseline, and the two remedies against the better one alone."""
    tests = {(int(test["cell_a"]), int(test["cell_b"])): test
             for test in export(paper_results(), "tests", "--by", "variant")
             if test["measure"] == "captured"}
    table = [["`noise`", *PAPER_NOISES[1:]]]
    for a, b in [(0, 1), (0, 2), (0, 3), (2, 3)]:
        table.append([f"{VARIANTS[b]} − {VARIANTS[a]}",
                      *(points(tests[5 * a + i, 5 * b + i]) for i in range(1, 5))])
    return table


def capture_times():
    sweep = {"variant": ["baseline", "combined"], "noise": [0, 0.04, 0.1, 0.2, 0.6]}
    return grid({}, sweep, lambda cell: f"{ticks(cell)}; {float(cell['ticks_sd']):.0f}")


def real_time():
    paused = summarise({}, {"variant": ["baseline", "combined"]})
    results = compute({"clock": "real", "cpu_share": 0.005}, {"variant": ["baseline", "combined"]},
                      runs=200, options=("--jobs", "100"))
    steps = export(results, "steps")
    table = [["`variant`", "Paused game", "Real time", "Generations a slice in real time"]]
    for before, cell in zip(paused, export(results, "summary")):
        counts = [int(step["generations"]) for step in steps if step["cell"] == cell["cell"]]
        table.append([cell["variant"], both(before), both(cell), round(sum(counts) / len(counts))])
    return table


def choices():
    table = [["Change", "baseline, 0.2", "combined, 0.2", "baseline, 0.6", "combined, 0.6", "none"]]
    for changes in CHOICES:
        sweep = {"noise": [0.2, 0.6], "variant": ["baseline", "combined"]}
        cells = summarise(changes, sweep, 500) + summarise({**changes, "variant": "none"}, runs=500)
        table.append([describe(changes), *(f"{100 * float(c['capture_rate']):.0f}" for c in cells)])
    return table


def learned_model():
    return grid({}, preset("beyond-the-paper")["sweep"], both, transpose=True)


def other_preys():
    sweep = {"prey": ["simple", "swerving", "gap_seeking", "switching"]}
    columns = {
        "Given, no noise": {"noise": 0},
        "Given, noise 0.6": {"noise": 0.6},
        "Learned, noise 0.6": {"noise": 0.6, "opponent_model": "learned"},
        "No learning": {"variant": "none"},
    }
    cells = zip(*(summarise(changes, sweep) for changes in columns.values()))
    return [["`prey`", *columns], *([row[0]["prey"], *map(both, row)] for row in cells)]


def fast_prey():
    best = preset("fast-prey")["parameters"]
    world = {key: best.pop(key) for key in ("prey_speed", "noise")}
    without_model = {key: value for key, value in best.items() if key != "opponent_model"}
    settings = [{"variant": "none"}, {}, without_model, {"opponent_model": "learned"}, best]
    cells = [summarise({**world, **changes})[0] for changes in settings]
    return [["Learner", "Captures; ticks", "Rollout-ticks"],
            *([describe(changes), both(cell), cost(cell)] for changes, cell in zip(settings, cells))]


def noise_kinds():
    sweep = {**preset("noise-kinds")["sweep"], "noise": [0.1, 0.2, 0.6]}
    return grid({}, sweep, both)


def slice_length():
    experiment = preset("slice-length")
    return grid(experiment["parameters"], experiment["sweep"], both, transpose=True)


def remedies():
    cells = [summarise(changes, {"noise": [0.2, 0.6]}) for changes in REMEDIES]
    return [["Change", "`noise` 0.2", "`noise` 0.6"],
            *([describe(changes), *map(both, row)] for changes, row in zip(REMEDIES, cells))]


def offline():
    """The first offline budget is what the online learner spent at that noise."""
    table = [["`noise`", "Learner", "Captures; ticks", "Rollout-ticks"]]
    for noise in (0, 0.2, 0.6):
        online = summarise({"noise": noise})[0]
        frozen = {"noise": noise, "variant": "offline"}
        budget = round(float(online["mean_rollout_ticks"]))
        cells = {
            "combined": online,
            "offline, equal budget": summarise({**frozen, "offline_budget": budget})[0],
            "offline, 200 runs": summarise({**frozen, "offline_budget": 10**7}, runs=200)[0],
        }
        table += [[noise, name, both(cell), cost(cell)] for name, cell in cells.items()]
    return table


TABLES = [capture_rates, gains, capture_times, learned_model, other_preys, fast_prey, noise_kinds,
          slice_length, remedies, offline, choices, real_time]


def to_markdown(table):
    header, *rows = table
    return "".join(f"| {' | '.join(map(str, row))} |\n"
                   for row in [header, ["---"] * len(header), *rows])


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for make_table in TABLES:
        marker = f"<!-- {make_table.__name__} -->\n"
        table = marker + to_markdown(make_table())
        page, count = re.subn(re.escape(marker) + r"(\|.*\n)*", lambda _: table,
                              PAGE.read_text(encoding="utf-8"))
        if count != 1:
            sys.exit(f"{PAGE} must hold {marker.strip()} once")
        PAGE.write_text(page, encoding="utf-8")
        print(table, flush=True)


if __name__ == "__main__":
    main()
