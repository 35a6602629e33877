#include "rt-comparison.h"

#include "rt-dataset-private.h"
#include "rt-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_PAIRS 1000000

/* Cells pair up if they agree in the shared parameters, and differ in what they are paired by. */
typedef struct {
    const RtDataset *dataset;
    int by;
    guint shared[RT_MAX_PARAMETERS];
    guint n_shared;
} Pairing;

typedef struct {
    guint a;
    guint b;
} Pair;

gboolean rt_comparison_parse_by(const RtSystem *system, const char *typed, int *by, GError **error)
{
    if (rt_text_matches_key(typed, "experiment")) {
        *by = RT_BY_EXPERIMENT;
        return TRUE;
    }
    if (rt_text_matches_key(typed, "all")) {
        *by = RT_BY_ALL;
        return TRUE;
    }
    *by = rt_system_find_parameter(system, typed, error);
    return *by >= 0;
}

static gboolean is_swept(const RtDataset *dataset, guint parameter)
{
    const RtSources *sources = rt_dataset_get_sources(dataset);

    for (guint i = 0; i < sources->n_swept; i++)
        if (sources->parameters[i] == parameter)
            return TRUE;
    return FALSE;
}

static Pairing plan_pairing(const RtDataset *dataset, int by)
{
    guint n_varying;
    const guint *varying = rt_dataset_get_varying(dataset, &n_varying);
    Pairing pairing = {.dataset = dataset, .by = by};

    if (by == RT_BY_DEFAULT)
        pairing.by =
            n_varying > 0 && is_swept(dataset, varying[0]) ? (int)varying[0] : RT_BY_EXPERIMENT;
    for (guint i = 0; i < n_varying && by != RT_BY_ALL; i++)
        if (pairing.by == RT_BY_EXPERIMENT ? is_swept(dataset, varying[i])
                                           : (int)varying[i] != pairing.by)
            pairing.shared[pairing.n_shared++] = varying[i];
    return pairing;
}

static int compare_shared(gconstpointer first, gconstpointer second, gpointer data)
{
    const Pairing *pairing = data;
    const RtDatasetCell *a = rt_dataset_get_cell(pairing->dataset, *(const guint *)first);
    const RtDatasetCell *b = rt_dataset_get_cell(pairing->dataset, *(const guint *)second);
    int order = 0;

    for (guint i = 0; i < pairing->n_shared && order == 0; i++)
        order = rt_value_compare(a->settings.values[pairing->shared[i]],
                                 b->settings.values[pairing->shared[i]]);
    return order;
}

static gboolean is_contrast(const Pairing *pairing, Pair pair)
{
    const RtDatasetCell *a = rt_dataset_get_cell(pairing->dataset, pair.a);
    const RtDatasetCell *b = rt_dataset_get_cell(pairing->dataset, pair.b);

    if (pairing->by == RT_BY_ALL)
        return TRUE;
    if (pairing->by == RT_BY_EXPERIMENT)
        return a->source != b->source;
    return !rt_value_equal(a->settings.values[pairing->by], b->settings.values[pairing->by]);
}

static int compare_pairs(gconstpointer first, gconstpointer second)
{
    const Pair *x = first, *y = second;

    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

/* In the order of the dataset. It stops once it is past the limit. */
static GArray *list_pairs(Pairing *pairing)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));

    for (guint i = 0; i < rt_dataset_get_n_cells(pairing->dataset); i++)
        if (rt_dataset_get_cell(pairing->dataset, i)->n_runs > 0)
            g_array_append_val(order, i);
    /* The sort is stable, so within a group a stays before b. */
    g_array_sort_with_data(order, compare_shared, pairing);

    const guint *cells = (const guint *)order->data;

    for (guint i = 0; i < order->len && pairs->len <= MAX_PAIRS; i++) {
        for (guint j = i + 1; j < order->len; j++) {
            const Pair pair = {cells[i], cells[j]};

            if (compare_shared(&pair.a, &pair.b, pairing) != 0)
                break;
            if (is_contrast(pairing, pair))
                g_array_append_val(pairs, pair);
        }
    }
    g_array_sort(pairs, compare_pairs);
    return pairs;
}

static gboolean are_paired(const RtDatasetCell *a, const RtDatasetCell *b)
{
    return a->seed == b->seed && a->n_runs == b->n_runs &&
           memcmp(a->repeats, b->repeats, a->n_runs * sizeof *a->repeats) == 0;
}

static RtTest choose_test(RtMeasureType type, RtTestFamily family, gboolean paired)
{
    if (type == RT_MEASURE_YES_NO)
        return paired ? RT_TEST_MCNEMAR : RT_TEST_FISHER;
    if (family == RT_TESTS_RANK)
        return paired ? RT_TEST_WILCOXON : RT_TEST_MANN_WHITNEY;
    return paired ? RT_TEST_PAIRED_T : RT_TEST_WELCH;
}

/* The values of an outcome in the runs where both @cell and @partner have one. */
static double *gather(const RtDatasetCell *cell, const RtDatasetCell *partner, guint outcome,
                      guint *count)
{
    double *values = g_new(double, cell->n_runs);

    *count = 0;
    for (guint i = 0; i < cell->n_runs; i++)
        if (!isnan(cell->outcomes[outcome][i]) && !isnan(partner->outcomes[outcome][i]))
            values[(*count)++] = cell->outcomes[outcome][i];
    return values;
}

static RtComparison compare_cells(const RtDatasetCell *a, const RtDatasetCell *b, guint outcome,
                                  RtTestFamily family)
{
    const gboolean paired = are_paired(a, b);
    const RtTest test = choose_test(a->settings.system->outcomes[outcome].type, family, paired);
    guint n_a, n_b;
    g_autofree double *of_a = gather(a, paired ? b : a, outcome, &n_a);
    g_autofree double *of_b = gather(b, paired ? a : b, outcome, &n_b);
    RtComparison comparison = {a, b, outcome, {test, {NAN, NAN, NAN}, NAN, NAN}, NAN};

    if (n_a > 0 && n_b > 0)
        comparison.result = rt_test_run(test, of_a, n_a, of_b, n_b);
    return comparison;
}

/* Each pair has the same rows, so an outcome's are every @stride-th from @first. */
static void correct_family(GArray *comparisons, guint first, guint stride)
{
    const guint count = comparisons->len / stride;
    g_autofree double *p = g_new(double, count);

    for (guint i = 0; i < count; i++)
        p[i] = g_array_index(comparisons, RtComparison, first + i * stride).result.p;
    rt_holm_adjust(p, count);
    for (guint i = 0; i < count; i++)
        g_array_index(comparisons, RtComparison, first + i * stride).p_holm = p[i];
}

GArray *rt_comparisons_compute(const RtDataset *dataset, int by, RtTestFamily family,
                               GCancellable *cancellable, GError **error)
{
    const RtSystem *system = rt_dataset_get_system(dataset);
    Pairing pairing = plan_pairing(dataset, by);
    g_autoptr(GArray) pairs = list_pairs(&pairing);
    g_autoptr(GArray) comparisons = g_array_new(FALSE, FALSE, sizeof(RtComparison));
    guint tested[RT_MAX_MEASURES], n_tested = 0;

    if (pairs->len > MAX_PAIRS) {
        g_set_error(error, RT_ERROR, RT_ERROR_INPUT,
                    _("There are more than %u pairs of cells to test, which is the limit. "
                      "Choose fewer cells."),
                    MAX_PAIRS);
        return NULL;
    }
    for (guint i = 0; i < system->n_outcomes; i++)
        if (system->outcomes[i].more_phrase != NULL)
            tested[n_tested++] = i;
    for (guint i = 0; i < pairs->len * n_tested; i++) {
        const Pair pair = g_array_index(pairs, Pair, i / n_tested);

        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;

        const RtComparison comparison =
            compare_cells(rt_dataset_get_cell(dataset, pair.a),
                          rt_dataset_get_cell(dataset, pair.b), tested[i % n_tested], family);

        g_array_append_val(comparisons, comparison);
    }
    for (guint i = 0; i < n_tested; i++)
        correct_family(comparisons, i, n_tested);
    return g_steal_pointer(&comparisons);
}

gboolean rt_comparison_is_clear(const RtComparison *comparison)
{
    return comparison->p_holm < 0.05;
}
