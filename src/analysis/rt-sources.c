#include "rt-sources.h"

#include <glib/gi18n.h>

void rt_sources_free(RtSources *sources)
{
    g_strfreev(sources->paths);
    g_strfreev(sources->names);
    g_ptr_array_unref(sources->stores);
    g_free(sources);
}

static gboolean check_alike(const RtStore *first, const RtStore *other, GError **error)
{
    g_autofree char *first_name = g_filename_display_name(rt_store_get_path(first));
    g_autofree char *other_name = g_filename_display_name(rt_store_get_path(other));
    const RtSystem *first_system = rt_experiment_get_system(rt_store_get_experiment(first));
    const RtSystem *other_system = rt_experiment_get_system(rt_store_get_experiment(other));

    if (first_system != other_system)
        return rt_fail(error, RT_ERROR_INPUT,
                       _("“%s” holds %s results and “%s” holds %s results. "
                         "Different systems cannot be shown together."),
                       first_name, first_system->key, other_name, other_system->key);
    if (rt_store_get_model_version(first) != rt_store_get_model_version(other))
        return rt_fail(error, RT_ERROR_MODEL,
                       _("“%s” is of model version %u and “%s” of model version %u. "
                         "Different versions cannot be shown together."),
                       first_name, rt_store_get_model_version(first), other_name,
                       rt_store_get_model_version(other));
    return TRUE;
}

/* The experiment's name. Its file's name stands in for none, and tells namesakes apart. */
static char *propose_name(const RtSources *sources, guint index)
{
    const char *name = rt_experiment_get_name(rt_sources_get_experiment(sources, index));
    g_autofree char *file = g_filename_display_basename(sources->paths[index]);

    if (g_str_has_suffix(file, ".rtevo") && file[0] != '.')
        *strrchr(file, '.') = '\0';
    if (name[0] == '\0')
        return g_steal_pointer(&file);
    for (guint i = 0; i < sources->count; i++)
        if (i != index &&
            g_str_equal(name, rt_experiment_get_name(rt_sources_get_experiment(sources, i))))
            return g_strdup_printf("%s (%s)", name, file);
    return g_strdup(name);
}

static void name_experiments(RtSources *sources)
{
    sources->names = g_new0(char *, sources->count + 1);
    for (guint i = 0; i < sources->count; i++) {
        g_autofree char *proposal = propose_name(sources, i);
        char *name = g_strdup(proposal);

        for (guint n = 2; g_strv_contains((const char *const *)sources->names, name); n++) {
            g_free(name);
            name = g_strdup_printf("%s (%u)", proposal, n);
        }
        sources->names[i] = name;
    }
}

static gboolean differs_between_files(const RtSources *sources, guint parameter)
{
    const RtValue first = rt_experiment_get_value(rt_sources_get_experiment(sources, 0), parameter);

    for (guint i = 1; i < sources->count; i++)
        if (!rt_value_equal(
                first, rt_experiment_get_value(rt_sources_get_experiment(sources, i), parameter)))
            return TRUE;
    return FALSE;
}

static void place_parameter(RtSources *sources, guint *n_placed, guint parameter)
{
    for (guint i = 0; i < *n_placed; i++)
        if (sources->parameters[i] == parameter)
            return;
    sources->parameters[(*n_placed)++] = parameter;
}

static void order_parameters(RtSources *sources)
{
    guint n_placed = 0;

    for (guint i = 0; i < sources->count; i++) {
        const RtExperiment *experiment = rt_sources_get_experiment(sources, i);

        for (guint s = 0; s < rt_experiment_count_sweeps(experiment); s++)
            place_parameter(sources, &n_placed, rt_experiment_get_sweep(experiment, s)->parameter);
    }
    sources->n_swept = n_placed;
    for (guint p = 0; p < sources->system->n_parameters; p++)
        if (differs_between_files(sources, p))
            place_parameter(sources, &n_placed, p);
    sources->n_leading = n_placed;
    for (guint p = 0; p < sources->system->n_parameters; p++)
        place_parameter(sources, &n_placed, p);
}

RtSources *rt_sources_open(const char *const *paths, GError **error)
{
    g_return_val_if_fail(paths != NULL && paths[0] != NULL, NULL);

    g_autoptr(RtSources) sources = g_new0(RtSources, 1);

    sources->paths = g_strdupv((char **)paths);
    sources->count = g_strv_length(sources->paths);
    sources->stores = g_ptr_array_new_with_free_func((GDestroyNotify)rt_store_free);
    for (guint i = 0; i < sources->count; i++) {
        RtStore *store = rt_store_open(paths[i], error);

        if (store == NULL)
            return NULL;
        g_ptr_array_add(sources->stores, store);
        if (!check_alike(rt_sources_get_store(sources, 0), store, error))
            return NULL;
    }
    sources->system = rt_experiment_get_system(rt_sources_get_experiment(sources, 0));
    name_experiments(sources);
    order_parameters(sources);
    return g_steal_pointer(&sources);
}
