#include "rt-fixtures.h"

#include "rt-digest.h"
#include "rt-duel-files.h"
#include "rt-runner.h"
#include "rt-systems.h"

void fixture_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

char *fixture_path(const char *name)
{
    char *path = g_build_filename(g_get_user_cache_dir(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0700);
    return path;
}

RtExperiment *fixture_experiment(const char *members)
{
    g_autofree char *text = g_strdup_printf("{%s}", members);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    RtExperiment *experiment = rt_experiment_parse(bytes, g_get_user_cache_dir(), &error);

    g_assert_no_error(error);
    return experiment;
}

guint fixture_parameter(const RtExperiment *experiment, const char *key)
{
    int parameter = rt_system_find_parameter(rt_experiment_get_system(experiment), key, NULL);

    g_assert_cmpint(parameter, >=, 0);
    return parameter;
}

void fixture_run(const RtExperiment *experiment, const char *path)
{
    const RtRunnerOptions options = {.jobs = 1, .kernel = rt_systems_get_best_kernel()};
    g_autoptr(RtRunner) runner = rt_runner_new(experiment, path, &options);
    g_autoptr(GError) error = NULL;

    rt_runner_run(runner, NULL, &error);
    g_assert_no_error(error);
}

typedef struct {
    const RtSystem *system;
    guint64 hash;
} Hash;

static void add_numbers(Hash *hash, const double *numbers, guint count)
{
    for (guint i = 0; i < count; i++) {
        guint64 bits;

        memcpy(&bits, &numbers[i], sizeof bits);
        hash->hash = rt_digest_add(hash->hash, bits);
    }
}

static gboolean add_run(guint cell, const RtResult *result, gpointer data, GError **error)
{
    Hash *hash = data;

    hash->hash = rt_digest_add(hash->hash, (guint64)cell << 32 | result->repeat);
    hash->hash = rt_digest_add(hash->hash, result->digest);
    add_numbers(hash, result->outcomes, hash->system->n_outcomes);
    add_numbers(hash, result->steps, result->n_steps * hash->system->n_step_measures);
    return TRUE;
}

gboolean fixture_try_hash_runs(const char *path, guint64 *result, GError **error)
{
    g_autoptr(RtStore) store = rt_store_open(path, error);
    if (store == NULL)
        return FALSE;

    const RtExperiment *experiment = rt_store_get_experiment(store);
    g_autofree char *json = rt_experiment_to_json(experiment, RT_JSON_COMPLETE);
    Hash hash = {rt_experiment_get_system(experiment), g_str_hash(json)};
    gboolean ok = rt_store_read(store, RT_ALL_CELLS, RT_READ_STEPS, add_run, &hash, NULL, error);

    *result = hash.hash;
    return ok;
}

guint64 fixture_hash_runs(const char *path)
{
    g_autoptr(GError) error = NULL;
    guint64 hash = 0;

    fixture_try_hash_runs(path, &hash, &error);
    g_assert_no_error(error);
    return hash;
}

void fixture_assert_error(GError **error, RtError code, const char *text)
{
    g_assert_error(*error, RT_ERROR, (int)code);
    if (strstr((*error)->message, text) == NULL)
        g_error("“%s” does not mention “%s”", (*error)->message, text);
    g_clear_error(error);
}

char *fixture_write_recording(const char *name, guint repeat)
{
    g_autoptr(RtExperiment) duel = fixture_experiment(TINY_DUEL);
    RtRunSpec spec = {.repeat = repeat, .observed = TRUE};
    char *path = fixture_path(name);

    rt_experiment_get_cell(duel, 0, &spec.settings);
    g_autoptr(RtRun) run = rt_run_new(&spec, NULL);
    g_assert_true(rt_run_step(run, NULL));

    g_autoptr(RtSnapshot) round = rt_run_snapshot(run);
    g_autoptr(GBytes) bytes = rt_duel_recording_save(&round, 1);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                      (gssize)g_bytes_get_size(bytes), NULL));
    return path;
}
