#include "rt-options.h"

#include "rt-keys.h"
#include "rt-presets.h"
#include "rt-text.h"

#include <glib/gi18n.h>

gboolean rt_option_require(const char *name, const char *value, GError **error)
{
    if (value != NULL && value[0] != '\0')
        return TRUE;
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("The option %s is required"), name);
    return FALSE;
}

gboolean rt_option_require_results(const char *path, GError **error)
{
    if (g_strcmp0(path, "-") == 0)
        return rt_fail(error, RT_ERROR_INPUT,
                       _("Results cannot go to standard output. Give --output a file name."));
    return rt_option_require("--output", path, error);
}

gboolean rt_option_parse_count(const char *name, const char *text, guint minimum, guint maximum,
                               guint *number, GError **error)
{
    const RtParameter parameter = {name, RT_PARAMETER_INTEGER, minimum, minimum, maximum};
    RtValue value;

    if (text == NULL)
        return TRUE;
    if (!rt_parameter_parse(&parameter, text, &value, error))
        return FALSE;
    *number = (guint)value.number;
    return TRUE;
}

gboolean rt_option_parse_word(const char *name, const char *text, const char *const *words,
                              guint *index, GError **error)
{
    if (text == NULL)
        return TRUE;

    const int found = rt_keys_choose(words, name, text, error);

    if (found >= 0)
        *index = (guint)found;
    return found >= 0;
}

static void add_hint(GError **error, const char *hint)
{
    g_autofree char *message = (*error)->message;

    (*error)->message = g_strconcat(message, "\n", hint, NULL);
}

static RtExperiment *load(const char *path, GError **error)
{
    RtExperiment *experiment =
        rt_experiment_load(g_str_equal(path, "-") ? "/dev/stdin" : path, error);
    const RtPreset *preset = rt_presets_find(path, NULL);

    if (preset != NULL && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *hint =
            g_strdup_printf(_("To use the preset, first save it: rtevo-cli preset %s > %s.json"),
                            preset->key, preset->key);

        add_hint(error, hint);
    }
    return experiment;
}

/* The clean spelling of the key of an accepted @assignment. */
static const char *name_key(const RtSystem *system, const char *assignment)
{
    g_autofree char *typed = g_strndup(assignment, strcspn(assignment, "="));
    const int parameter = rt_system_find_parameter(system, typed, NULL);

    if (parameter >= 0)
        return system->parameters[parameter].key;
    return rt_text_matches_key(typed, rt_seed_parameter.key) ? rt_seed_parameter.key
                                                             : rt_runs_parameter.key;
}

/* As in "variant=baseline,none" or "noise=0:0.1:1". */
static gboolean looks_like_bare_list(const char *assignment)
{
    return strpbrk(assignment, ",;:") != NULL && strpbrk(assignment, "[{/") == NULL &&
           !g_regex_match_simple("= *\\d+(,\\d{3})+ *$", assignment, G_REGEX_RAW, 0);
}

static gboolean assign(RtExperiment *experiment, const char *assignment, GHashTable *assigned,
                       GError **error)
{
    if (!rt_experiment_assign(experiment, assignment, error)) {
        if (looks_like_bare_list(assignment))
            /* Translators: keep the examples as they are. */
            add_hint(error, _("To sweep a parameter, write a list such as 'noise=[0, 0.2]' or a "
                              "range such as 'noise={from: 0, to: 1, step: 0.2}'"));
        return FALSE;
    }

    const char *key = name_key(rt_experiment_get_system(experiment), assignment);

    return g_hash_table_add(assigned, (gpointer)key) ||
           rt_fail(error, RT_ERROR_INPUT, _("“%s” is given twice"), key);
}

RtExperiment *rt_option_load_experiment(const char *path, GStrv assignments, GError **error)
{
    g_autoptr(RtExperiment) experiment = load(path, error);
    g_autoptr(GHashTable) assigned = g_hash_table_new(g_str_hash, g_str_equal);

    if (experiment == NULL)
        return NULL;
    for (; assignments != NULL && *assignments != NULL; assignments++)
        if (!assign(experiment, *assignments, assigned, error))
            return NULL;
    return rt_experiment_check(experiment, error) ? g_steal_pointer(&experiment) : NULL;
}
