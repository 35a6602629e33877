#include "rt-system.h"

#include "rt-text.h"

#include <glib/gi18n.h>

int rt_system_find_parameter(const RtSystem *system, const char *typed, GError **error)
{
    const char *keys[RT_MAX_PARAMETERS + 1] = {NULL};

    for (guint i = 0; i < system->n_parameters; i++) {
        keys[i] = system->parameters[i].key;
        if (g_str_equal(typed, keys[i]))
            return (int)i;
    }
    for (guint i = 0; i < system->n_parameters; i++) {
        if (rt_text_matches_key(typed, keys[i]))
            return (int)i;
    }

    g_autofree char *shown = rt_text_excerpt(typed);
    g_autofree char *known = g_strjoinv(", ", (char **)keys);
    const char *suggestion = rt_text_suggest_key(typed, keys);
    if (suggestion != NULL)
        g_set_error(error, RT_ERROR, RT_ERROR_INPUT, _("Unknown key “%s”. Did you mean “%s”?"),
                    shown, suggestion);
    else
        g_set_error(error, RT_ERROR, RT_ERROR_INPUT,
                    _("Unknown key “%s”. The parameters of %s are: %s"), shown, system->key, known);
    return -1;
}

int rt_measures_find(const RtMeasure *measures, guint n_measures, const char *key)
{
    for (guint i = 0; i < n_measures; i++) {
        if (g_strcmp0(measures[i].key, key) == 0)
            return (int)i;
    }
    return -1;
}

void rt_settings_init(RtSettings *settings, const RtSystem *system)
{
    g_return_if_fail(system->n_parameters <= RT_MAX_PARAMETERS);

    *settings = (RtSettings){.system = system};
    for (guint i = 0; i < system->n_parameters; i++)
        settings->values[i] = rt_value_of(system->parameters[i].default_value);
}

gboolean rt_settings_set(RtSettings *settings, const char *key, const char *text, GError **error)
{
    int index = rt_system_find_parameter(settings->system, key, error);

    return index >= 0 && rt_parameter_parse(&settings->system->parameters[index], text,
                                            &settings->values[index], error);
}

gboolean rt_settings_check(const RtSettings *settings, GError **error)
{
    const RtSystem *system = settings->system;

    for (guint i = 0; i < system->n_parameters; i++) {
        if (!rt_parameter_check(&system->parameters[i], settings->values[i].number, error))
            return FALSE;
    }
    return system->check(settings, error);
}

gpointer rt_snapshot_new(gsize size, GDestroyNotify clear)
{
    g_return_val_if_fail(size >= sizeof(RtSnapshot), NULL);

    RtSnapshot *snapshot = g_atomic_rc_box_alloc0(size);
    snapshot->clear = clear;
    return snapshot;
}

RtSnapshot *rt_snapshot_ref(RtSnapshot *snapshot)
{
    return g_atomic_rc_box_acquire((gpointer)snapshot);
}

void rt_snapshot_unref(RtSnapshot *snapshot)
{
    g_atomic_rc_box_release_full(snapshot, snapshot->clear);
}
