/* Results files: opened, read in every way, and then written to. */
#include "rt-fuzz.h"
#include "rt-writer.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void read_all(RtStore *store)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RtResult) first = rt_store_read_run(store, 0, 0, NULL);
    gboolean ok = rt_store_check(store, NULL, &error);

    fuzz_accepted(ok, error);
    g_assert_true(first == NULL || first->repeat == 0);
    g_free(rt_store_describe_missing(store));
}

static void add_a_run(const char *path, const RtExperiment *stored)
{
    g_autoptr(RtExperiment) experiment = rt_experiment_copy(stored);
    const RtResult result = {.repeat = rt_experiment_get_runs(stored)};
    g_autoptr(GError) error = NULL;

    rt_experiment_set_runs(experiment, result.repeat + 1);
    gboolean ok = rt_writer_keep_run(path, experiment, 0, &result, &error);
    fuzz_accepted(ok, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *path = NULL;
    g_autoptr(GError) error = NULL;
    int descriptor = g_file_open_tmp("fuzz-XXXXXX.rtevo", &path, NULL);

    g_assert_cmpint(write(descriptor, data, size), ==, size);
    close(descriptor);

    g_autoptr(RtStore) store = rt_store_open(path, &error);
    if (fuzz_accepted(store != NULL, error)) {
        read_all(store);
        add_a_run(path, rt_store_get_experiment(store));
    }
    g_unlink(path);
    return 0;
}
