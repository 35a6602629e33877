/* How one experiment stands to another: the same, an extension, or different. */
#include "rt-experiment-private.h"

#include "rt-sweep.h"
#include "rt-text.h"

#include <glib/gi18n.h>

static gboolean equal_sweeps(const RtSweep *a, const RtSweep *b)
{
    if (a->parameter != b->parameter || a->n_values != b->n_values || a->is_range != b->is_range)
        return FALSE;
    if (a->is_range)
        return a->range.from == b->range.from && a->range.to == b->range.to &&
               a->range.step == b->range.step;
    for (guint i = 0; i < a->n_values; i++) {
        if (!rt_value_equal(a->values[i], b->values[i]))
            return FALSE;
    }
    return TRUE;
}

gboolean rt_experiment_equal(const RtExperiment *a, const RtExperiment *b)
{
    const RtSystem *system = rt_experiment_get_system(a);

    if (system != rt_experiment_get_system(b) ||
        rt_experiment_get_seed(a) != rt_experiment_get_seed(b) ||
        rt_experiment_get_runs(a) != rt_experiment_get_runs(b) ||
        rt_experiment_count_sweeps(a) != rt_experiment_count_sweeps(b) ||
        !g_str_equal(rt_experiment_get_name(a), rt_experiment_get_name(b)) ||
        !g_str_equal(rt_experiment_get_description(a), rt_experiment_get_description(b)))
        return FALSE;

    for (guint i = 0; i < system->n_parameters; i++) {
        if (!rt_value_equal(rt_experiment_get_value(a, i), rt_experiment_get_value(b, i)))
            return FALSE;
    }
    for (guint i = 0; i < rt_experiment_count_sweeps(a); i++) {
        if (!equal_sweeps(rt_experiment_get_sweep(a, i), rt_experiment_get_sweep(b, i)))
            return FALSE;
    }
    return TRUE;
}

/* The values that @parameter takes, as a sweep even if it is fixed. @fixed is room for that. */
static RtSweep get_values(const RtExperiment *experiment, guint parameter, RtValue *fixed)
{
    const RtSweep *sweep = rt_experiment_find_sweep(experiment, parameter);

    *fixed = rt_experiment_get_value(experiment, parameter);
    return sweep != NULL ? *sweep : (RtSweep){parameter, 1, fixed};
}

static char *describe_value(const RtParameter *parameter, RtValue value)
{
    if (value.file == NULL)
        return rt_parameter_format(parameter, value);

    /* A file may have changed under the same name. */
    g_autofree char *name = g_path_get_basename(value.file->name);
    g_autofree char *shown = rt_text_excerpt(name);
    return g_strdup_printf("%s (SHA-256 %.8s)", shown, value.file->sha256);
}

static gboolean refuse_change(const char *key, const char *was, const char *is, GError **error)
{
    return rt_fail(error, RT_ERROR_INPUT, _("“%s” was “%s” and is now “%s”"), key, was, is);
}

static gboolean keeps_values(const RtExperiment *experiment, const RtExperiment *earlier,
                             guint parameter, GError **error)
{
    const RtParameter *declared = &rt_experiment_get_system(experiment)->parameters[parameter];
    RtValue fixed[2];
    RtSweep now = get_values(experiment, parameter, &fixed[0]);
    RtSweep before = get_values(earlier, parameter, &fixed[1]);
    g_autoptr(GHashTable) index = rt_values_index(now.values, now.n_values);

    for (guint i = 0; i < before.n_values; i++) {
        if (g_hash_table_contains(index, &before.values[i]))
            continue;

        g_autofree char *was = describe_value(declared, before.values[i]);
        g_autofree char *is = describe_value(declared, now.values[0]);
        if (now.n_values == 1 && before.n_values == 1)
            return refuse_change(declared->key, was, is, error);
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” no longer takes the value “%s”"),
                       declared->key, was);
    }
    return TRUE;
}

static gboolean refuse_count(const char *key, guint64 was, guint64 is, GError **error)
{
    g_autofree char *was_text = g_strdup_printf("%" G_GUINT64_FORMAT, was);
    g_autofree char *is_text = g_strdup_printf("%" G_GUINT64_FORMAT, is);

    return refuse_change(key, was_text, is_text, error);
}

gboolean rt_experiment_extends(const RtExperiment *experiment, const RtExperiment *earlier,
                               GError **error)
{
    const RtSystem *system = rt_experiment_get_system(experiment);

    if (system != rt_experiment_get_system(earlier))
        return refuse_change("system", rt_experiment_get_system(earlier)->key, system->key, error);
    if (rt_experiment_get_seed(experiment) != rt_experiment_get_seed(earlier))
        return refuse_count(rt_seed_parameter.key, rt_experiment_get_seed(earlier),
                            rt_experiment_get_seed(experiment), error);
    for (guint i = 0; i < system->n_parameters; i++) {
        if (!keeps_values(experiment, earlier, i, error))
            return FALSE;
    }
    if (rt_experiment_get_runs(experiment) < rt_experiment_get_runs(earlier))
        return refuse_count(rt_runs_parameter.key, rt_experiment_get_runs(earlier),
                            rt_experiment_get_runs(experiment), error);
    return TRUE;
}

guint *rt_experiment_map_cells(const RtExperiment *experiment, const RtExperiment *earlier)
{
    guint n_cells = rt_experiment_count_cells(earlier);
    guint *cells = g_new0(guint, n_cells);
    RtSettings settings;

    /* A cell's number has one digit for each sweep: the position of its value there. */
    for (guint i = 0; i < rt_experiment_count_sweeps(experiment); i++) {
        const RtSweep *sweep = rt_experiment_get_sweep(experiment, i);
        g_autoptr(GHashTable) index = rt_values_index(sweep->values, sweep->n_values);

        for (guint cell = 0; cell < n_cells; cell++) {
            rt_experiment_get_cell(earlier, cell, &settings);
            const RtValue *value = g_hash_table_lookup(index, &settings.values[sweep->parameter]);
            cells[cell] = cells[cell] * sweep->n_values + (guint)(value - sweep->values);
        }
    }
    return cells;
}
