"""Where an export goes, and what survives when it fails."""

import os
import resource
import shutil
import stat
import subprocess

import pytest

import sweeps


@pytest.fixture(scope="module")
def expected(cli, pursuit):
    return cli("export", pursuit, "--table", "runs", text=False).stdout


def export(cli, results, target, **options):
    return cli("export", results, "--table", "runs", "-o", target, **options)


@pytest.mark.parametrize("name", ["a b né 日本 100%25%s?mode=ro#", "-o", "file:x", "n" * 240,
                                  os.fsdecode(b"latin\xe9")])
def test_odd_paths(cli, pursuit, expected, tmp_path, name):
    shutil.copy(pursuit.with_suffix(".json"), tmp_path / f"{name}.json")
    cli("run", "-o", f"{name}.rtevo", "--", f"{name}.json", cwd=tmp_path)
    cli("export", "--table", "runs", "-o", f"{name}.csv", "--", f"{name}.rtevo", cwd=tmp_path)
    assert (tmp_path / f"{name}.csv").read_bytes() == expected
    assert len(list(tmp_path.iterdir())) == 3


def test_a_replaced_file_keeps_its_mode_and_its_links(cli, pursuit, expected, tmp_path):
    target, link = tmp_path / "real.csv", tmp_path / "link.csv"
    link.symlink_to("real.csv")
    export(cli, pursuit, link)
    target.write_text("old")
    target.chmod(0o640)
    with target.open() as reader:
        export(cli, pursuit, link)
        assert reader.read() == "old"
    assert link.is_symlink() and target.read_bytes() == expected
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1"])
def test_standard_output_by_name(cli, pursuit, expected, tmp_path, name):
    assert export(cli, pursuit, name, text=False).stdout == expected
    log = tmp_path / "log"
    log.write_bytes(b"before\n")
    with log.open("ab") as output:
        cli.start("export", pursuit, "--table", "runs", "-o", name, stdout=output).communicate()
    assert log.read_bytes() == b"before\n" + expected


def test_a_named_pipe(cli, pursuit, expected, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with cli.start("export", pursuit, "--table", "runs", "-o", pipe) as process:
        assert pipe.read_bytes() == expected
    assert process.returncode == 0 and pipe.is_fifo()


def test_a_closed_pipe_is_no_error(cli, pursuit):
    reader, writer = os.pipe()
    os.close(reader)
    for command in [["export", pursuit, "--table", "steps"], ["parameters"], ["trace", pursuit]]:
        process = cli.start(*command, stdout=writer)
        assert (process.communicate()[1], process.returncode) == ("", 0)
    os.close(writer)


def test_results_are_never_overwritten(cli, pursuit, tmp_path):
    results = shutil.copy(pursuit, tmp_path / "r.rtevo")
    (tmp_path / "soft.svg").symlink_to(results)
    os.link(results, tmp_path / "hard.svg")
    for target in [results, tmp_path / "soft.svg", tmp_path / "hard.svg"]:
        assert "input" in export(cli, results, target, status=2).stderr
        assert "holds results" in export(cli, pursuit, target, status=2).stderr
        cli("trace", results, "-o", target, status=2)
        cli("figure", results, "-o", target, status=2)
    with open(results, "ab") as output:
        process = cli.start("export", results, "--table", "runs", stdout=output)
        assert "input" in process.communicate()[1]
    assert results.read_bytes() == pursuit.read_bytes()


def test_a_failed_export_leaves_the_old_one(cli, pursuit, tmp_path):
    target = tmp_path / "out.csv"
    target.write_text("old")
    done = export(cli, pursuit, target, status=1,
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert "out.csv" in done.stderr and "too large" in done.stderr
    export(cli, tmp_path / "absent.rtevo", target, status=2)
    assert target.read_text() == "old" and list(tmp_path.iterdir()) == [target]


def test_a_full_disk(cli, pursuit):
    assert "No space left" in export(cli, pursuit, "/dev/full", status=1).stderr
    with open("/dev/full", "w") as full:
        process = cli.start("preset", "quick", stdout=full)
        assert "No space left" in process.communicate()[1] and process.returncode == 1


def test_targets_that_cannot_be(cli, pursuit, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    for target in [tmp_path, tmp_path / "absent" / "a.csv", tmp_path / "loop"]:
        assert str(target) in export(cli, pursuit, target, status=2).stderr


@pytest.mark.parametrize("locked", ["out.csv", "."])
def test_a_read_only_target(cli, pursuit, tmp_path, locked):
    target = tmp_path / "out.csv"
    target.write_text("old")
    (tmp_path / locked).chmod(0o555)
    # Without its capabilities, root is held to the modes like anyone else.
    plain = ["setpriv", "--bounding-set=-all"] if os.getuid() == 0 else []
    done = subprocess.run([*plain, cli.path, "export", pursuit, "--table", "runs", "-o", target],
                          env=cli.environment(), capture_output=True, text=True)
    assert done.returncode == 1 and "Permission denied" in done.stderr
    assert target.read_text() == "old"


def test_the_same_export_twice(cli, each_system):
    assert sweeps.tables(cli, each_system) == sweeps.tables(cli, each_system)
