/* Holm's correction, and the error rate that it holds on data with no true difference. */
#include "rt-random.h"
#include "rt-test.h"

#include <math.h>

#define N_CELLS 4
#define N_PAIRS 6
#define MAX_RUNS 100

typedef struct {
    const char *name;
    RtTest test;
    guint n_runs;
} Case;

static void test_adjusts_in_place(void)
{
    double p[] = {0.04, NAN, 0.01, 0.6, 0.011, 0.7};
    const double expected[] = {0.12, NAN, 0.05, 1, 0.05, 1};

    rt_holm_adjust(p, G_N_ELEMENTS(p));
    for (gsize i = 0; i < G_N_ELEMENTS(p); i++)
        g_assert_true(isnan(expected[i]) ? isnan(p[i]) : fabs(p[i] - expected[i]) < 1e-15);
}

/* Like capture times: skewed, cut off at a limit, and in paired cells with a shared start. */
static void simulate(const Case *study, RtRandom *random, double cells[N_CELLS][MAX_RUNS])
{
    const RtTest test = study->test;
    const gboolean paired =
        test == RT_TEST_MCNEMAR || test == RT_TEST_PAIRED_T || test == RT_TEST_WILCOXON;

    for (guint run = 0; run < study->n_runs; run++) {
        const double start = paired ? 0.5 * rt_random_normal(random) : 0;

        for (guint cell = 0; cell < N_CELLS; cell++) {
            const double time = fmin(round(300 * exp(start + rt_random_normal(random))), 600);

            cells[cell][run] =
                test == RT_TEST_MCNEMAR || test == RT_TEST_FISHER ? time < 600 : time;
        }
    }
}

static gboolean rejects_any(const double *p)
{
    for (guint i = 0; i < N_PAIRS; i++)
        if (p[i] < 0.05)
            return TRUE;
    return FALSE;
}

static void test_error_rate(gconstpointer data)
{
    const Case *study = data;
    const guint n_studies = g_test_thorough() ? 50000 : 2000;
    RtRandom random = rt_random_stream(1, study->n_runs, study->test, 0, 0);
    guint uncorrected = 0, corrected = 0;

    for (guint i = 0; i < n_studies; i++) {
        double cells[N_CELLS][MAX_RUNS], p[N_PAIRS];
        guint n_pairs = 0;

        simulate(study, &random, cells);
        for (guint a = 0; a < N_CELLS; a++)
            for (guint b = a + 1; b < N_CELLS; b++)
                p[n_pairs++] =
                    rt_test_run(study->test, cells[a], study->n_runs, cells[b], study->n_runs).p;
        uncorrected += rejects_any(p);
        rt_holm_adjust(p, N_PAIRS);
        corrected += rejects_any(p);
    }
    g_test_message("%s: %.2f%% with the correction, %.2f%% without", study->name,
                   100.0 * corrected / n_studies, 100.0 * uncorrected / n_studies);
    g_assert_cmpuint(corrected, <=, n_studies / 20);
    g_assert_cmpuint(uncorrected, >, n_studies / 20);
}

int main(int argc, char **argv)
{
    static const Case cases[] = {
        {"/holm/mcnemar/100", RT_TEST_MCNEMAR, 100},
        {"/holm/fisher/100", RT_TEST_FISHER, 100},
        {"/holm/paired-t/100", RT_TEST_PAIRED_T, 100},
        {"/holm/welch/100", RT_TEST_WELCH, 100},
        {"/holm/wilcoxon/12", RT_TEST_WILCOXON, 12},
        {"/holm/wilcoxon/70", RT_TEST_WILCOXON, 70},
        {"/holm/mann-whitney/8", RT_TEST_MANN_WHITNEY, 8},
        {"/holm/mann-whitney/40", RT_TEST_MANN_WHITNEY, 40},
    };

    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/holm/adjusts-in-place", test_adjusts_in_place);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].name, &cases[i], test_error_rate);
    return g_test_run();
}
