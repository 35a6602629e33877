"""From the first start to an exported table, and through a whole interrupted sweep."""

import csv
import json
import re

import pytest

from steps import export_runs, list_experiments, read_kept, wait_for_status

VARIANTS = ["baseline", "rescaled", "conservative", "combined"]


def test_first_start_to_the_same_table_as_the_command_line(launch, home, cli):
    window = launch()
    window.find("Noise amplitude", "spin button").value = 0.35
    window.find("Runs per cell", "spin button").value = 2
    window.press("Run")
    window.find("Arena")
    window.find(re.compile("^Tick [1-9]"), "label")
    window.activate("win.page", "compare")
    wait_for_status(window, "Quick start", "Finished, 8 runs")
    table = export_runs(window, home / "runs.csv")

    rows = list(csv.DictReader(table.decode().splitlines()))
    assert ([(row["variant"], row["repeat"], row["noise"]) for row in rows]
            == [(variant, repeat, "0.35") for variant in VARIANTS for repeat in "01"])
    (home / "quick.json").write_text(cli("preset", "quick").stdout)
    cli("run", "quick.json", "--set", "noise=0.35", "--set", "runs=2", "-o", "q.rtevo", cwd=home)
    assert table == cli("export", home / "q.rtevo", "--table", "runs", text=False).stdout

    # An export that fails says why, and harms nothing.
    [results] = home.glob(".local/share/rtevo/experiments/*/results.rtevo")
    before = results.read_bytes()
    window.wait_until_in_front()
    window.key("ctrl+shift+e")
    window.choose_file(results, "Export")
    window.press("Replace")
    window.find(re.compile("results.rtevo(?s:.*)Your results are safe"), "label")
    assert results.read_bytes() == before


def count_done(window, state):
    return int(wait_for_status(window, "Pursuit", rf"^{state}(\d+) of 400000")[1])


def wait_for_more_than(window, done):
    window.wait_for(lambda: count_done(window, "(?:Running, )?") > done, "more runs")


@pytest.mark.sanitize
def test_a_sweep_is_paused_resumed_after_a_restart_compared_and_exported(launch, home, cli):
    window = launch()
    window.activate("win.new-blank", "pursuit")
    window.press("Sweep Variant")
    window.press("Sweep Noise amplitude")
    window.find("Values of Noise amplitude", "text box").text = "0; 0,6"
    # So many that it cannot end by itself, however slow the test is.
    window.find("Runs per cell", "spin button").value = 100000
    window.find("4 cells × 100000 runs = 400000 runs")
    window.activate("win.run")
    window.activate("win.page", "setup")
    wait_for_more_than(window, 8)
    window.activate("win.pause")
    paused_at = count_done(window, "Paused at ")
    window.resize(1100, 720)
    frame = window.find(role="window")
    window.wait_for(lambda: frame.extents[2] < 1150, "the new size")
    size = frame.extents[2:]
    window.key("alt+3", "ctrl+w")
    assert window.process.wait(60) == 0
    window.quit()

    window = launch()
    window.find("“Pursuit” was interrupted")
    assert window.active_title() == "Pursuit – RtEvo"
    assert window.call_actions("win.page", "Describe", "s")[0][2] == ["compare"]
    assert window.find(role="window").extents[2:] == size
    kept = count_done(window, "Stopped at ")
    assert kept >= paused_at
    window.activate("win.run")
    wait_for_more_than(window, kept)
    window.activate("win.cancel")
    done = count_done(window, "Stopped at ")
    assert list_experiments(window)[1][0] == "Quick start"

    window.key("ctrl+3")
    window.find(re.compile("Baseline.*Combined|Combined.*Baseline"), "label")
    window.key("ctrl+4")
    timeline = window.find_all("Timeline", "slider")[-1]
    window.wait_for(lambda: timeline.value > 0, "the arenas to play")
    window.key("ctrl+1")

    lines = export_runs(window, home / "runs.csv").splitlines()[1:]
    assert len({tuple(line.split(b",")[:2]) for line in lines}) == len(lines) == done
    (home / "start.json").write_text(json.dumps(read_kept(home)["Pursuit"] | {"runs": 1}))
    cli("run", home / "start.json", "-o", home / "start.rtevo")
    first = cli("export", home / "start.rtevo", "--table", "runs", text=False).stdout.splitlines()
    assert len(first) == 5 and set(first[1:]) <= set(lines)

    window.activate("win.export")
    window.press("Save…")
    window.choose_file(home / "figure.svg", "Save Figure")
    window.quit()  # which waits for the export
    assert b"</svg>" in (home / "figure.svg").read_bytes()
