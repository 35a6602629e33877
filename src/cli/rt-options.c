#include "rt-options.h"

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

static gboolean parse_as(const RtParameter *parameter, const char *text, guint *number,
                         GError **error)
{
    RtValue value;

    if (text == NULL)
        return TRUE;
    if (!rt_parameter_parse(parameter, text, &value, error))
        return FALSE;
    *number = (guint)value.number;
    return TRUE;
}

gboolean rt_option_parse_count(const char *name, const char *text, guint minimum, guint maximum,
                               guint *number, GError **error)
{
    const RtParameter parameter = {name, RT_PARAMETER_INTEGER, minimum, minimum, maximum};

    return parse_as(&parameter, text, number, error);
}

gboolean rt_option_parse_word(const char *name, const char *text, const char *const *words,
                              guint *index, GError **error)
{
    g_autofree RtChoice *choices = g_new0(RtChoice, g_strv_length((char **)words) + 1);
    const RtParameter parameter = {name, RT_PARAMETER_CHOICE, .choices = choices};

    for (guint i = 0; words[i] != NULL; i++)
        choices[i] = (RtChoice){words[i], words[i]};
    return parse_as(&parameter, text, index, error);
}

RtExperiment *rt_option_load_experiment(const char *path, GStrv assignments, GError **error)
{
    g_autoptr(RtExperiment) experiment =
        rt_experiment_load(g_str_equal(path, "-") ? "/dev/stdin" : path, error);

    if (experiment == NULL)
        return NULL;
    for (; assignments != NULL && *assignments != NULL; assignments++)
        if (!rt_experiment_assign(experiment, *assignments, error))
            return NULL;
    return rt_experiment_check(experiment, error) ? g_steal_pointer(&experiment) : NULL;
}
