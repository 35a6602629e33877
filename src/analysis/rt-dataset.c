#include "rt-dataset-private.h"

#include "rt-summary.h"

#include <glib/gi18n.h>

/* With more values than this, a label leaves those that a file fixes to the experiment's name. */
#define MAX_VALUES_IN_LABEL 3

/* All that was loaded, which a dataset shares with its subsets. */
typedef struct {
    RtSources *sources;
    RtDatasetCell *cells;
    guint n_cells;
    GArray *repeats; /* the cells' runs lie end to end in these columns */
    GArray *outcomes[RT_MAX_MEASURES];
    GPtrArray *labels;
} Pool;

struct RtDataset {
    Pool *pool;
    GPtrArray *cells;
    guint varying[RT_MAX_PARAMETERS];
    guint n_varying;
    gboolean spans_experiments;
};

static void pool_clear(gpointer data)
{
    Pool *pool = data;

    for (guint i = 0; i < pool->sources->system->n_outcomes; i++)
        g_array_unref(pool->outcomes[i]);
    g_array_unref(pool->repeats);
    g_ptr_array_unref(pool->labels);
    g_free(pool->cells);
    rt_sources_free(pool->sources);
}

/* Takes @sources. */
static Pool *pool_new(RtSources *sources)
{
    Pool *pool = g_atomic_rc_box_new0(Pool);
    gsize n_cells = 0;

    for (guint i = 0; i < sources->count; i++)
        n_cells += rt_experiment_count_cells(rt_sources_get_experiment(sources, i));
    pool->sources = sources;
    pool->cells = g_new0(RtDatasetCell, n_cells);
    pool->labels = g_ptr_array_new_with_free_func(g_free);
    pool->repeats = g_array_sized_new(FALSE, FALSE, sizeof(guint32), 1);
    for (guint i = 0; i < sources->system->n_outcomes; i++)
        pool->outcomes[i] = g_array_sized_new(FALSE, FALSE, sizeof(double), 1);
    return pool;
}

static gboolean pool_add_run(guint cell, const RtResult *result, gpointer data, GError **error)
{
    Pool *pool = data;

    pool->cells[pool->n_cells + cell].n_runs++;
    g_array_append_val(pool->repeats, result->repeat);
    for (guint i = 0; i < pool->sources->system->n_outcomes; i++)
        g_array_append_val(pool->outcomes[i], result->outcomes[i]);
    return TRUE;
}

static gboolean pool_add_source(Pool *pool, guint source, GCancellable *cancellable, GError **error)
{
    const RtExperiment *experiment = rt_sources_get_experiment(pool->sources, source);
    const guint n_cells = rt_experiment_count_cells(experiment);

    if (!rt_store_read(rt_sources_get_store(pool->sources, source), RT_ALL_CELLS, RT_READ_OUTCOMES,
                       pool_add_run, pool, cancellable, error))
        return FALSE;
    for (guint number = 0; number < n_cells; number++) {
        RtDatasetCell *cell = &pool->cells[pool->n_cells++];

        cell->source = source;
        cell->path = pool->sources->paths[source];
        cell->experiment = pool->sources->names[source];
        cell->number = number;
        cell->seed = rt_experiment_get_seed(experiment);
        rt_experiment_get_cell(experiment, number, &cell->settings);
    }
    return TRUE;
}

/* Only once the columns have stopped growing, and so moving. */
static void pool_point_at_runs(Pool *pool)
{
    guint start = 0;

    for (guint c = 0; c < pool->n_cells; c++) {
        RtDatasetCell *cell = &pool->cells[c];

        cell->repeats = &g_array_index(pool->repeats, guint32, start);
        for (guint i = 0; i < pool->sources->system->n_outcomes; i++)
            cell->outcomes[i] = &g_array_index(pool->outcomes[i], double, start);
        start += cell->n_runs;
    }
}

static void dataset_clear(gpointer data)
{
    RtDataset *dataset = data;

    g_ptr_array_unref(dataset->cells);
    g_atomic_rc_box_release_full(dataset->pool, pool_clear);
}

/* Takes a reference to @pool. */
static RtDataset *dataset_new(Pool *pool)
{
    RtDataset *dataset = g_atomic_rc_box_new0(RtDataset);

    dataset->pool = pool;
    dataset->cells = g_ptr_array_new();
    return dataset;
}

static gboolean varies(const RtDataset *dataset, guint parameter)
{
    for (guint i = 1; i < dataset->cells->len; i++)
        if (!rt_value_equal(rt_dataset_get_cell(dataset, 0)->settings.values[parameter],
                            rt_dataset_get_cell(dataset, i)->settings.values[parameter]))
            return TRUE;
    return FALSE;
}

static void find_what_varies(RtDataset *dataset)
{
    const RtSources *sources = dataset->pool->sources;

    for (guint i = 0; i < sources->n_leading; i++)
        if (varies(dataset, sources->parameters[i]))
            dataset->varying[dataset->n_varying++] = sources->parameters[i];
    for (guint i = 1; i < dataset->cells->len; i++)
        if (rt_dataset_get_cell(dataset, i)->source != rt_dataset_get_cell(dataset, 0)->source)
            dataset->spans_experiments = TRUE;
}

RtDataset *rt_dataset_load(const char *const *paths, GCancellable *cancellable, GError **error)
{
    RtSources *sources = rt_sources_open(paths, error);

    if (sources == NULL)
        return NULL;

    Pool *pool = pool_new(sources);
    g_autoptr(RtDataset) dataset = dataset_new(pool);

    for (guint i = 0; i < sources->count; i++)
        if (!pool_add_source(pool, i, cancellable, error))
            return NULL;
    pool_point_at_runs(pool);
    for (guint i = 0; i < pool->n_cells; i++)
        g_ptr_array_add(dataset->cells, &pool->cells[i]);
    find_what_varies(dataset);
    for (guint i = 0; i < pool->n_cells; i++) {
        char *label = rt_dataset_describe_cell(dataset, i);

        g_ptr_array_add(pool->labels, label);
        pool->cells[i].label = label;
    }
    return g_steal_pointer(&dataset);
}

RtDataset *rt_dataset_ref(RtDataset *dataset)
{
    return g_atomic_rc_box_acquire(dataset);
}

void rt_dataset_unref(RtDataset *dataset)
{
    g_atomic_rc_box_release_full(dataset, dataset_clear);
}

RtDataset *rt_dataset_select(RtDataset *dataset, const guint *indices, guint n_indices)
{
    RtDataset *subset = dataset_new(g_atomic_rc_box_acquire(dataset->pool));

    for (guint i = 0; i < n_indices; i++)
        g_ptr_array_add(subset->cells, (gpointer)rt_dataset_get_cell(dataset, indices[i]));
    find_what_varies(subset);
    return subset;
}

const RtSources *rt_dataset_get_sources(const RtDataset *dataset)
{
    return dataset->pool->sources;
}

const RtSystem *rt_dataset_get_system(const RtDataset *dataset)
{
    return dataset->pool->sources->system;
}

const char *const *rt_dataset_get_paths(const RtDataset *dataset)
{
    return (const char *const *)dataset->pool->sources->paths;
}

guint rt_dataset_get_n_cells(const RtDataset *dataset)
{
    return dataset->cells->len;
}

const RtDatasetCell *rt_dataset_get_cell(const RtDataset *dataset, guint index)
{
    g_assert(index < dataset->cells->len);
    return g_ptr_array_index(dataset->cells, index);
}

guint64 rt_dataset_count_runs(const RtDataset *dataset)
{
    guint64 count = 0;

    for (guint i = 0; i < dataset->cells->len; i++)
        count += rt_dataset_get_cell(dataset, i)->n_runs;
    return count;
}

const guint *rt_dataset_get_varying(const RtDataset *dataset, guint *n_varying)
{
    *n_varying = dataset->n_varying;
    return dataset->varying;
}

gboolean rt_dataset_spans_experiments(const RtDataset *dataset)
{
    return dataset->spans_experiments;
}

int rt_value_compare(RtValue a, RtValue b)
{
    if (a.file != NULL || b.file != NULL)
        return g_strcmp0(a.file != NULL ? a.file->sha256 : NULL,
                         b.file != NULL ? b.file->sha256 : NULL);
    return (a.number > b.number) - (a.number < b.number);
}

static int compare_values(gconstpointer a, gconstpointer b)
{
    return rt_value_compare(*(const RtValue *)a, *(const RtValue *)b);
}

GArray *rt_dataset_list_values(const RtDataset *dataset, guint parameter)
{
    GArray *list = g_array_sized_new(FALSE, FALSE, sizeof(RtValue), dataset->cells->len);
    guint kept = 0;

    for (guint i = 0; i < dataset->cells->len; i++)
        g_array_append_val(list, rt_dataset_get_cell(dataset, i)->settings.values[parameter]);
    g_array_sort(list, compare_values);

    RtValue *values = (RtValue *)list->data;

    for (guint i = 0; i < list->len; i++)
        if (kept == 0 || !rt_value_equal(values[i], values[kept - 1]))
            values[kept++] = values[i];
    return g_array_set_size(list, kept);
}

static char *describe_value(const RtParameter *parameter, RtValue value)
{
    g_autofree char *text = rt_parameter_format_label(parameter, value);

    if (parameter->type == RT_PARAMETER_CHOICE)
        return g_steal_pointer(&text);
    if (parameter->type == RT_PARAMETER_REAL || parameter->type == RT_PARAMETER_INTEGER)
        return g_strdup_printf(C_("parameter and number", "%s %s"), _(parameter->label), text);
    return g_strdup_printf(C_("parameter and value", "%s: %s"), _(parameter->label), text);
}

char *rt_dataset_describe_cell(const RtDataset *dataset, guint index)
{
    const RtDatasetCell *cell = rt_dataset_get_cell(dataset, index);
    const gboolean named = dataset->spans_experiments || dataset->n_varying == 0;
    const RtExperiment *experiment =
        rt_sources_get_experiment(dataset->pool->sources, cell->source);
    GString *label = g_string_new(named ? cell->experiment : NULL);

    for (guint i = 0; i < dataset->n_varying; i++) {
        const guint parameter = dataset->varying[i];

        if (dataset->n_varying > MAX_VALUES_IN_LABEL &&
            rt_experiment_find_sweep(experiment, parameter) == NULL)
            continue;

        g_autofree char *part = describe_value(&cell->settings.system->parameters[parameter],
                                               cell->settings.values[parameter]);

        /* Not a comma, which is the decimal mark of many languages. */
        if (label->len > 0)
            g_string_append(label, " · ");
        g_string_append(label, part);
    }
    return g_string_free(label, FALSE);
}

RtInterval rt_dataset_cell_estimate(const RtDatasetCell *cell, guint outcome)
{
    const RtMoments moments = rt_moments_of(cell->outcomes[outcome], cell->n_runs);

    return rt_moments_estimate(&moments, cell->settings.system->outcomes[outcome].type);
}

void rt_dataset_cell_summarise(const RtDatasetCell *cell, double *values)
{
    const RtSystem *system = cell->settings.system;
    g_autoptr(RtSummary) summary = rt_summary_new(system);

    for (guint run = 0; run < cell->n_runs; run++) {
        double outcomes[RT_MAX_MEASURES];

        for (guint i = 0; i < system->n_outcomes; i++)
            outcomes[i] = cell->outcomes[i][run];
        rt_summary_add(summary, outcomes);
    }
    for (guint i = 0; i < system->n_summary; i++)
        values[i] = rt_summary_get(summary, i);
}

typedef struct {
    const RtDatasetCell *cell;
    guint next;
    RtResultFunc func;
    gpointer data;
} HeldRuns;

static gboolean pass_held_run(guint cell, const RtResult *result, gpointer data, GError **error)
{
    HeldRuns *held = data;

    if (held->next == held->cell->n_runs || held->cell->repeats[held->next] != result->repeat)
        return TRUE;
    held->next++;
    return held->func(cell, result, held->data, error);
}

gboolean rt_dataset_read_cell(const RtDataset *dataset, guint index, RtReadDetail detail,
                              RtResultFunc func, gpointer data, GCancellable *cancellable,
                              GError **error)
{
    const RtDatasetCell *cell = rt_dataset_get_cell(dataset, index);
    HeldRuns held = {cell, 0, func, data};

    return rt_store_read(rt_sources_get_store(dataset->pool->sources, cell->source), cell->number,
                         detail, pass_held_run, &held, cancellable, error);
}
