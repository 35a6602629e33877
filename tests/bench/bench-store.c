/* The store's share of a sweep, and how fast results load. The thread that calls a runner does all
 * the storing and none of the computing, so its processor time is the store's. */
#include "rt-presets.h"
#include "rt-runner.h"
#include "rt-systems.h"
#include "rt-writer.h"

#include <glib/gstdio.h>
#include <time.h>

#define SWEEP_RUNS 20
#define LARGE_FILE_RUNS 100000

static double read_clock(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static gboolean time_sweep(const RtExperiment *experiment, const char *path, GError **error)
{
    const RtRunnerOptions options = {.kernel = rt_systems_get_best_kernel()};
    g_autoptr(RtRunner) runner = rt_runner_new(experiment, path, &options);
    double all = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    double storing = read_clock(CLOCK_THREAD_CPUTIME_ID);

    if (!rt_runner_run(runner, NULL, error))
        return FALSE;
    storing = read_clock(CLOCK_THREAD_CPUTIME_ID) - storing;
    all = read_clock(CLOCK_PROCESS_CPUTIME_ID) - all;
    g_print("  The store takes %.2f%% of the sweep's processor time (%.0f ms of %.2f s; "
            "target: under 3%%)\n",
            100 * storing / all, storing * 1e3, all);
    return TRUE;
}

/* Fills @path with copies of the sweep's runs, so that they are of a real size. */
static gboolean multiply(RtStore *store, const char *path, GError **error)
{
    g_autoptr(RtExperiment) experiment = rt_experiment_copy(rt_store_get_experiment(store));
    guint n_cells = rt_experiment_count_cells(experiment);
    guint runs = rt_experiment_get_runs(experiment);

    rt_experiment_set_runs(experiment, LARGE_FILE_RUNS / n_cells);
    g_autoptr(RtWriter) writer = rt_writer_open(path, experiment, NULL, error);
    for (guint i = 0; writer != NULL && i < LARGE_FILE_RUNS; i++) {
        g_autoptr(RtResult) result =
            rt_store_read_run(store, i % n_cells, i / n_cells % runs, error);

        if (result == NULL)
            return FALSE;
        result->repeat = i / n_cells;
        if (!rt_writer_add(writer, i % n_cells, result, error))
            return FALSE;
    }
    return writer != NULL && rt_writer_commit(writer, error);
}

static gboolean ignore_run(guint cell, const RtResult *result, gpointer data, GError **error)
{
    return TRUE;
}

static gboolean time_loading(const char *path, RtReadDetail detail, GError **error)
{
    double start = read_clock(CLOCK_THREAD_CPUTIME_ID);
    g_autoptr(RtStore) store = rt_store_open(path, error);

    if (store == NULL || !rt_store_read(store, RT_ALL_CELLS, detail, ignore_run, NULL, NULL, error))
        return FALSE;
    g_print("  Opening %u such runs and reading their %s takes %.0f ms of processor time\n",
            rt_store_count_done(store, RT_ALL_CELLS),
            detail == RT_READ_STEPS ? "steps" : "outcomes",
            (read_clock(CLOCK_THREAD_CPUTIME_ID) - start) * 1e3);
    return TRUE;
}

static gboolean bench(const char *small, const char *large, GError **error)
{
    g_autoptr(RtExperiment) experiment = rt_preset_load(rt_presets_find("noise-tolerance", NULL));

    rt_experiment_set_runs(experiment, SWEEP_RUNS);
    if (!time_sweep(experiment, small, error))
        return FALSE;

    g_autoptr(RtStore) store = rt_store_open(small, error);
    return store != NULL && multiply(store, large, error) &&
           time_loading(large, RT_READ_OUTCOMES, error) &&
           time_loading(large, RT_READ_STEPS, error);
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("bench-store-XXXXXX", &error);

    if (folder != NULL) {
        g_autofree char *small = g_build_filename(folder, "small.rtevo", NULL);
        g_autofree char *large = g_build_filename(folder, "large.rtevo", NULL);

        bench(small, large, &error);
        g_unlink(small);
        g_unlink(large);
        g_rmdir(folder);
    }
    if (error != NULL)
        g_printerr("%s\n", error->message);
    return error != NULL;
}
