/* Experiment files: whatever is accepted must be written and read back as the same experiment. */
#include "rt-experiment.h"
#include "rt-fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(RtExperiment) experiment = rt_experiment_parse(bytes, NULL, &error);

    if (!fuzz_accepted(experiment != NULL, error))
        return 0;

    g_autofree char *json = rt_experiment_to_json(experiment, RT_JSON_COMPLETE);
    g_autoptr(GBytes) written = g_bytes_new_static(json, strlen(json));
    g_autoptr(RtExperiment) again = rt_experiment_parse(written, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(rt_experiment_equal(experiment, again));
    g_assert_true(rt_experiment_extends(experiment, again, NULL));
    return 0;
}
