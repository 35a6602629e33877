import subprocess


def test_projects_and_widgets_are_finalised(desktop, build_dir, home):
    environment = desktop.environment | {"HOME": str(home), "GSK_RENDERER": "cairo",
                                         "XDG_CACHE_HOME": desktop.folder}
    # Whole stacks, so that the suppressions can name leaks inside GLib and GTK.
    environment["LSAN_OPTIONS"] = (environment.get("LSAN_OPTIONS", "")
                                   + ":fast_unwind_on_malloc=0:malloc_context_size=8")
    done = subprocess.run([build_dir / "tests" / "app" / "test-lifetimes"], env=environment,
                          capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
