"""Each command as a user meets it: its output, its refusals and its exit status."""

import contextlib
import json
import os
import pty
import re
import shutil
import signal
import sqlite3
import termios

import pytest

import sweeps
from sweeps import PURSUIT, rows


@pytest.mark.parametrize("line, words", [
    ("", "Commands:"),
    ("exprot", "Did you mean “export”"),
    ("--frobnicate", "--frobnicate"),
    ("run", "missing"),
    ("run E", "--output"),
    ("run E -o -", "standard output"),
    ("run E E -o out", "Unexpected"),
    ("run E -o out --job 2", "run --help"),
    ("run E -o out --jobs -1", "--jobs"),
    ("run E -o out --kernel sse", "scalar"),
    ("run E -o out --shard 3/2", "3/2"),
    ("run E -o out --set noise", "KEY=VALUE"),
    ("run E -o out --set nois=1", "noise"),
    ("run E -o out --set noise=NaN", "NaN"),
    ("run E -o out --set clock=real --shard 1/2", "clock"),
    ("run E -o out --set prey=person", "person"),
    ("run quick -o out", "rtevo-cli preset quick > quick.json"),
    ("run absent.json -o out", "absent.json"),
    ("run R -o out", "results"),
    ("run E -o E", "experiment"),
    ("run E -o R --set seed=5", "seed"),
    ("info E", "experiment"),
    ("export R", "--table"),
    ("export R --table all", "summary"),
    ("export R --table runs --by noise", "tests only"),
    ("export R --table tests --by hidden", "variant, noise"),
    ("export R --table tests --test z", "rank"),
    ("export R --table runs --where noise", "KEY=VALUE"),
    ("export R --table runs --where noise=0.9", "No cell"),
    ("trace R --cell 6 -o out", "0 to 5"),
    ("trace R --repeat 12 -o out", "0 to 11"),
    ("trace R --what all", "controllers"),
    ("trace R --step 999", "999"),
    ("figure R -o out.gif", "svg"),
    ("figure R -o out.svg --kind pie", "capture-rate"),
    ("figure R -o out.svg --size 1x1", "millimetres"),
    ("report R", "--output"),
    ("merge R", "--output"),
    ("verify R --all --sample 3", "either"),
    ("submit E -o out", "--tasks"),
    ("submit E -o out --tasks 0", "--tasks"),
    ("submit E E -o out --tasks 2", "Unexpected"),
    ("preset slow", "noise-tolerance"),
    ("parameters go", "pursuit"),
    ("bench go", "pursuit"),
])
def test_bad_usage_exits_2(cli, pursuit, tmp_path, line, words):
    files = {"E": pursuit.with_suffix(".json"), "R": pursuit}
    before = [path.read_bytes() for path in files.values()]
    done = cli(*[files.get(word, word) for word in line.split()], status=2, cwd=tmp_path,
               env={"PATH": str(tmp_path)})
    assert words in done.stderr
    assert done.stdout == "" and not list(tmp_path.iterdir())
    assert [path.read_bytes() for path in files.values()] == before


def test_damaged_results_exit_2_untouched(cli, pursuit, tmp_path):
    cut = tmp_path / "cut.rtevo"
    content = pursuit.read_bytes()[:pursuit.stat().st_size // 2]
    cut.write_bytes(content)
    for command in ["info", "verify", "trace", "export --table runs", "figure -o a.svg",
                    "report -o page", "merge -o all.rtevo"]:
        assert "cut.rtevo" in cli(*command.split(), cut, status=2, cwd=tmp_path).stderr
    assert cut.read_bytes() == content and list(tmp_path.iterdir()) == [cut]


def test_every_preset_is_a_valid_experiment(cli):
    names = [line.split()[0] for line in cli("presets").stdout.splitlines()]
    assert {"quick", "noise-tolerance"} <= set(names)
    for name in names:
        short, full = (cli("run", "-", "--dry-run", input=cli("preset", name, *option).stdout)
                       for option in [[], ["--complete"]])
        assert short.stdout == full.stdout and short.stdout.startswith("cell,")


def test_a_dry_run_lists_the_cells(cli, tmp_path):
    experiment = sweeps.write(tmp_path / "e.json", PURSUIT,
                              sweep={"variant": ["none", "baseline"],
                                     "noise": {"from": 0.05, "to": 0.2, "step": 0.05}})
    done = cli("run", experiment, "-o", tmp_path / "r.rtevo", "--dry-run", "--set",
               "variant=combined", "--set", "runs=1e3")
    assert done.stdout == "cell,noise,runs\n0,0.05,1000\n1,0.1,1000\n2,0.15,1000\n3,0.2,1000\n"
    assert list(tmp_path.iterdir()) == [experiment]


def test_run_extends_and_prints_an_aligned_summary(cli, pursuit, tmp_path):
    results = sweeps.compute(cli, tmp_path, "few", PURSUIT, runs=5)
    done = cli("run", pursuit.with_suffix(".json"), f"-o{results}", "-j3")
    assert re.fullmatch(r"30 runs were there already.\nComputed 42 runs in .*\n", done.stderr)
    header, *lines = done.stdout.splitlines()
    assert {len(line) for line in lines} == {len(header)}
    for line, row in zip(lines, rows(cli, "summary", pursuit), strict=True):
        shown = dict(zip(header.split(), line.split(), strict=True))
        assert shown.pop("variant") == row["variant"]
        assert [float(v) for v in shown.values()] == pytest.approx(
            [float(row[key]) for key in shown], rel=1e-3, abs=0.051)
    quiet = cli("run", pursuit.with_suffix(".json"), "-o", results, "--quiet")
    assert quiet.stdout == quiet.stderr == ""


def test_a_narrow_terminal_gets_the_summary_in_panels(cli, pursuit):
    command = ["run", pursuit.with_suffix(".json"), "-o", pursuit]
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 60))
    cli.start(*command, stdout=terminal).communicate()
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while True:
            shown += os.read(screen, 4096)
    os.close(screen)

    assert max(map(len, shown.splitlines())) <= 60
    panels = [panel.splitlines() for panel in shown.decode().split("\r\n\r\n")]
    for whole, *parts in zip(cli(*command).stdout.splitlines(), *panels, strict=True):
        assert all(part.split()[:3] == whole.split()[:3] for part in parts)
        assert [word for part in parts for word in part.split()[3:]] == whole.split()[3:]


def test_a_long_summary_comes_in_blocks(cli, tmp_path):
    experiment = sweeps.write(tmp_path / "e.json", PURSUIT, runs=1,
                              parameters={"variant": "none", "max_ticks": 10},
                              sweep={"noise": {"from": 0, "to": 1, "step": 0.001}})
    blocks = cli("run", experiment, "-o", tmp_path / "r.rtevo").stdout.split("\n\n")
    assert [len(block.splitlines()) for block in blocks] == [1001, 2]
    assert blocks[0].splitlines()[-1].split()[:2] == ["999", "0.999"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_finished_runs(cli, tmp_path, number):
    command = ["run", sweeps.write(tmp_path / "e.json", sweeps.ENDLESS), "-o", tmp_path / "r.rtevo",
               "--jobs", 1]
    with cli.start(*command) as process:
        try:
            sweeps.wait_until(lambda: sweeps.count_done(cli, tmp_path / "r.rtevo"))
            assert "r.rtevo" in cli(*command, status=1).stderr
        finally:
            process.send_signal(number)
        message = process.stderr.read()
    assert process.returncode == 130
    assert message.startswith(f"{sweeps.count_done(cli, tmp_path / 'r.rtevo')} of 1000000 runs")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["e.json", "r.rtevo"]


def test_a_terminal_gets_a_progress_bar(cli, tmp_path):
    screen, terminal = pty.openpty()
    shown = b""
    with cli.start("run", sweeps.write(tmp_path / "e.json", sweeps.ENDLESS), "-o",
                   tmp_path / "r.rtevo", "--jobs", 1, stderr=terminal) as process:
        os.close(terminal)
        try:
            while b" left" not in shown:
                shown += os.read(screen, 4096)
        finally:
            process.terminate()
    os.close(screen)
    assert re.search(rb"\r\[[#.]+\] +\d+%  \d+ of 1000000 runs, \d.* left", shown)


def test_info_gives_back_the_experiment(cli, pursuit, tmp_path):
    printed = cli("info", pursuit, "--json").stdout
    info = json.loads(printed)
    assert (info["runs_done"], info["runs_total"], info["cells"]) == (72, 72, 6)
    assert info["experiment"]["sweep"] == PURSUIT["sweep"]
    assert '"mutation_scale" : 0.1,' in printed
    assert cli("--version").stdout == f"rtevo-cli {info['program_version']}\n"
    assert re.search(r"^runs_done +72$", cli("info", pursuit).stdout, re.M)
    cli("run", "-", "-o", tmp_path / "again.rtevo",
        input=cli("info", pursuit, "--experiment").stdout)
    assert sweeps.tables(cli, tmp_path / "again.rtevo") == sweeps.tables(cli, pursuit)


def test_merge_says_what_is_missing(cli, pursuit, tmp_path):
    shards = [tmp_path / f"{i}.rtevo" for i in (1, 2, 3)]
    for i, shard in enumerate(shards, 1):
        cli("run", pursuit.with_suffix(".json"), "--shard", f"{i}/3", "-o", shard)
    results = tmp_path / "all.rtevo"
    assert "missing" in cli("merge", *shards[:2], "-o", results).stderr
    assert cli("merge", *shards[1:], "-o", results).stderr == (
        "Added 24 runs.\n24 runs were there already.\nThe experiment is complete.\n")
    assert sweeps.tables(cli, results) == sweeps.tables(cli, pursuit)


def test_trace(cli, pursuit, duel):
    ticks = sweeps.parse(cli("trace", pursuit, "--cell", 5, "--repeat", 2, text=False).stdout)
    assert list(ticks[0])[:5] == ["tick", "prey_x", "prey_y", "p1_x", "p1_y"]
    assert [int(row["tick"]) for row in ticks] == list(
        range(int(rows(cli, "runs", pursuit)[5 * 12 + 2]["ticks"]) + 1))
    for results in [pursuit, duel]:
        kinds = [cli("trace", results, "--cell", 2, "--what", what).stdout
                 for what in ["ticks", "generations", "controllers"]]
        assert len(set(kinds)) == 3 and all(kind.count("\n") > 1 for kind in kinds)
    assert len({cli("trace", duel, "--round", step, "--agent", agent).stdout
                for step, agent in [(1, 1), (1, 2), (2, 1)]}) == 3


def test_verify(cli, each_system):
    assert "Recomputed 5 of" in cli("verify", each_system, "--sample", 5).stdout
    assert re.search(r"Recomputed (\d+) of \1 runs", cli("verify", each_system, "--all").stdout)


def test_runs_of_another_model_version_verify_while_they_repeat(cli, pursuit, tmp_path):
    older = shutil.copy(pursuit, tmp_path / "older.rtevo")
    with sqlite3.connect(older) as database:
        database.execute("UPDATE experiment SET model_version = 99")
    database.close()
    cli("verify", older, "--sample", 2)
    assert "not add to them" in cli("info", older).stderr


def test_every_kind_of_figure(cli, each_system, tmp_path):
    system = json.loads(cli("info", each_system, "--json").stdout)["system"]
    listed = cli("parameters", system).stdout.split("Kinds of figure\n")[1]
    for kind in [line.split()[0] for line in listed.splitlines()]:
        cli("figure", each_system, "--kind", kind, "-o", tmp_path / "figure.svg")
        assert b"<svg" in (tmp_path / "figure.svg").read_bytes()


def test_figure_options(cli, pursuit, tmp_path):
    def draw(name, *options):
        cli("figure", pursuit, "-o", tmp_path / name, *options)
        return (tmp_path / name).read_bytes()

    picture = draw("a.png", "--size", "127x50.8", "--dpi", 100)
    assert picture[16:24] == (500).to_bytes(4, "big") + (200).to_bytes(4, "big")
    assert draw("a.pdf").startswith(b"%PDF")
    assert len(sweeps.parse(draw("a.csv"))) == 6
    assert len(sweeps.parse(draw("a.csv", "--where", "variant=none"))) == 2
    assert draw("a.csv", "--x", "variant", "--series", "noise") != draw("a.csv")
    assert len({draw("a.svg", "--kind", "trajectory", "--cell", cell, "--repeat", repeat)
                for cell, repeat in [(2, 0), (2, 1), (3, 0)]}) == 3


def test_report(cli, pursuit, tmp_path):
    assert "index.html" in cli("report", pursuit, "-o", tmp_path / "report").stderr
    for table, content in sweeps.tables(cli, pursuit).items():
        assert (tmp_path / "report" / f"{table}.csv").read_bytes() == content


@pytest.mark.release
def test_bench(cli):
    bench = json.loads(cli("bench", "pursuit", "--kernel", "auto", "--json").stdout)
    assert {(line["system"], line["kernel"]) for line in bench["timings"]} == {
        ("pursuit", bench["auto"])}
    assert all(line["nanoseconds"] > 0 for line in bench["timings"])
