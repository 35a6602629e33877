/* Typed text: a value of every parameter, a KEY=VALUE assignment, a shard, a local number. */
#include "rt-fuzz.h"
#include "rt-number.h"
#include "rt-runner.h"
#include "rt-systems.h"

static void try_value(const RtParameter *parameter, const char *text)
{
    g_autoptr(GError) error = NULL;
    RtValue value;
    RtValue again;
    gboolean ok = rt_parameter_parse(parameter, text, &value, &error);

    if (!fuzz_accepted(ok, error))
        return;

    g_autofree char *spelled = rt_parameter_format(parameter, value);
    g_assert_true(rt_parameter_parse(parameter, spelled, &again, NULL));
    g_assert_true(rt_value_equal(value, again));
}

static void try_assignment(const RtSystem *system, const char *text)
{
    g_autoptr(RtExperiment) experiment = rt_experiment_new(system);
    g_autoptr(RtExperiment) before = rt_experiment_copy(experiment);
    g_autoptr(GError) error = NULL;
    gboolean ok = rt_experiment_assign(experiment, text, &error);

    g_assert_true(fuzz_accepted(ok, error) || rt_experiment_equal(experiment, before));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autofree char *delocalized = rt_number_delocalize(text);
    RtShard shard;

    try_value(&rt_seed_parameter, delocalized);
    if (rt_shard_parse(text, &shard, NULL))
        g_assert_true(shard.index >= 1 && shard.index <= shard.count);

    /* File parameters are left out: they would have the fuzzer's text read from the disk. */
    for (guint i = 0; i < rt_systems_count(); i++) {
        const RtSystem *system = rt_systems_get(i);
        gboolean has_files = FALSE;

        for (guint j = 0; j < system->n_parameters; j++) {
            if (system->parameters[j].type == RT_PARAMETER_FILE)
                has_files = TRUE;
            else
                try_value(&system->parameters[j], text);
        }
        if (!has_files)
            try_assignment(system, text);
    }
    return 0;
}
