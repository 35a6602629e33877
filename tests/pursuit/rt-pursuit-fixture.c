#include "rt-pursuit-fixture.h"

#define SMALL "population=21 generations=4 slice_ticks=30 max_ticks=150 "

const char *const rt_fixture_tour[] = {
    "generations=5 max_ticks=180",
    SMALL "variant=baseline noise=0.6 fitness=scaled",
    SMALL "variant=rescaled noise=0 prey=simple",
    SMALL "variant=conservative reevaluate=false lookahead_noise=false",
    SMALL "variant=none",
    SMALL "variant=offline offline_budget=15000",
    SMALL "prey=swerving noise_kind=bias activation=logistic",
    SMALL "prey=gap_seeking noise_kind=speed predators=8 hidden=2 arena_size=300",
    SMALL "prey=switching switch_ticks=11 noise_kind=position predators=1 hidden=17",
    SMALL "noise_kind=delay roles=by_distance roles_per_slice=2",
    SMALL "opponent_model=learned prey=gap_seeking prey_speed=2 resamples=2",
    SMALL "population=301 hidden=1 max_ticks=60",
    NULL,
};

RtRunSpec rt_fixture_spec(const char *changes)
{
    RtRunSpec spec = {.seed = 7, .kernel = RT_N_KERNELS - 1};
    g_auto(GStrv) words = g_strsplit(changes, " ", -1);

    while (!rt_kernel_is_available(spec.kernel))
        spec.kernel--;
    rt_settings_init(&spec.settings, &rt_pursuit_system);
    for (char **word = words; *word != NULL; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);
        g_autoptr(GError) error = NULL;

        if (pair[0] != NULL)
            rt_settings_set(&spec.settings, pair[0], pair[1], &error);
        g_assert_no_error(error);
    }
    return spec;
}

RtResult *rt_fixture_compute(const RtRunSpec *spec)
{
    g_autoptr(GError) error = NULL;
    RtResult *result = rt_run_compute(spec, &error);

    g_assert_no_error(error);
    return result;
}

GPtrArray *rt_fixture_watch(const RtRunSpec *spec, RtResult **result)
{
    GPtrArray *slices = g_ptr_array_new_with_free_func((GDestroyNotify)rt_snapshot_unref);
    g_autoptr(GError) error = NULL;
    RtRunSpec observed = *spec;

    observed.observed = TRUE;

    g_autoptr(RtRun) run = rt_run_new(&observed, &error);

    g_assert_no_error(error);
    while (!rt_run_is_finished(run)) {
        g_assert_true(rt_run_step(run, NULL));
        g_ptr_array_add(slices, rt_run_snapshot(run));
    }
    if (result != NULL)
        *result = rt_run_dup_result(run);
    return slices;
}

double rt_fixture_get_measure(const RtResult *result, guint slice, RtSliceMeasure measure)
{
    g_assert_cmpuint(slice, <, result->n_steps);
    return result->steps[slice * RT_SLICE_N_MEASURES + measure];
}

void rt_fixture_assert_same(const RtResult *a, const RtResult *b)
{
    const gsize row_size = RT_SLICE_N_MEASURES * sizeof(double);

    g_assert_cmphex(a->digest, ==, b->digest);
    for (guint i = 0; i < RT_PURSUIT_N_OUTCOMES; i++)
        g_assert_cmpfloat(a->outcomes[i], ==, b->outcomes[i]);
    g_assert_cmpmem(a->steps, (int)(a->n_steps * row_size), b->steps, (int)(b->n_steps * row_size));
}
