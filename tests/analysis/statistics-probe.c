/* Lets test_statistics.py call the statistics. Each line is "NAME A… / B…"; so is each answer. */
#include "rt-distribution.h"
#include "rt-test.h"

#include <stdio.h>

static GArray *parse_values(char **words)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));

    for (; *words != NULL && !g_str_equal(*words, "/"); words++) {
        const double value = g_ascii_strtod(*words, NULL);

        g_array_append_val(values, value);
    }
    return values;
}

static void print_interval(RtInterval interval)
{
    printf("%.17g %.17g %.17g ", interval.value, interval.low, interval.high);
}

static void answer(const char *name, double *a, guint n_a, const double *b, guint n_b)
{
    const RtMoments moments = rt_moments_of(a, n_a);

    if (g_str_equal(name, "mean"))
        print_interval(rt_moments_estimate(&moments, RT_MEASURE_REAL));
    if (g_str_equal(name, "wilson"))
        print_interval(rt_interval_wilson((guint)a[0], (guint)a[1]));
    if (g_str_equal(name, "student"))
        printf("%.17g %.17g", rt_student_two_sided(a[0], a[1]), rt_student_95(a[1]));
    if (g_str_equal(name, "normal"))
        printf("%.17g", rt_normal_two_sided(a[0]));
    if (g_str_equal(name, "binomial"))
        printf("%.17g", rt_binomial_two_sided((guint)a[0], (guint)a[1]));
    if (g_str_equal(name, "hypergeometric"))
        printf("%.17g",
               rt_hypergeometric_two_sided((guint)a[0], (guint)a[1], (guint)a[2], (guint)a[3]));
    if (g_str_equal(name, "quantile"))
        printf("%.17g", rt_sorted_quantile(a, rt_values_sort(a, n_a), b[0]));
    for (RtTest test = 0; test <= RT_TEST_MANN_WHITNEY; test++) {
        if (g_str_equal(name, rt_test_get_key(test))) {
            const RtTestResult result = rt_test_run(test, a, n_a, b, n_b);

            print_interval(result.difference);
            printf("%.17g %.17g", result.p, result.vargha_delaney_a);
        }
    }
    printf("\n");
    fflush(stdout);
}

int main(void)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;

    while (getline(&line, &capacity, stdin) > 0) {
        g_auto(GStrv) words = g_strsplit(g_strchomp(line), " ", -1);
        g_autoptr(GArray) a = parse_values(words + 1);
        g_autoptr(GArray) b = parse_values(words + 2 + a->len);

        answer(words[0], (double *)a->data, a->len, (const double *)b->data, b->len);
    }
    return 0;
}
