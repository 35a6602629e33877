/* From the model to the text of an experiment file, laid out as a person would write it. */
#include "rt-experiment-private.h"

#include "rt-json.h"
#include "rt-number.h"

typedef struct {
    GString *json;
    RtNameFileFunc name_file;
    gpointer data;
} Output;

static void append_value(const Output *output, const RtParameter *parameter, RtValue value)
{
    g_autofree char *text = value.file != NULL
                                ? g_strdup(output->name_file(value.file, output->data))
                                : rt_parameter_format(parameter, value);

    if (parameter->type == RT_PARAMETER_CHOICE || parameter->type == RT_PARAMETER_FILE)
        rt_json_append_string(output->json, text);
    else
        g_string_append(output->json, text);
}

char *rt_experiment_write_member(const RtParameter *parameter, RtValue value,
                                 RtNameFileFunc name_file, gpointer data)
{
    Output output = {g_string_new(NULL), name_file, data};

    g_string_printf(output.json, "\"%s\": ", parameter->key);
    append_value(&output, parameter, value);
    return g_string_free(output.json, FALSE);
}

static void append_label(GString *json, const char *key, const char *text)
{
    if (*text == '\0')
        return;
    g_string_append_printf(json, ",\n  \"%s\": ", key);
    rt_json_append_string(json, text);
}

static void append_fixed_values(const Output *output, const RtExperiment *experiment,
                                RtJsonDetail detail)
{
    const RtSystem *system = rt_experiment_get_system(experiment);
    guint count = 0;

    for (guint i = 0; i < system->n_parameters; i++) {
        const RtParameter *parameter = &system->parameters[i];
        RtValue value = rt_experiment_get_value(experiment, i);
        gboolean is_default = rt_value_equal(value, rt_value_of(parameter->default_value));

        if (rt_experiment_find_sweep(experiment, i) != NULL ||
            (is_default && detail == RT_JSON_MINIMAL))
            continue;
        g_string_append(output->json, count++ == 0 ? ",\n  \"parameters\": {" : ",");
        g_string_append_printf(output->json, "\n    \"%s\": ", parameter->key);
        append_value(output, parameter, value);
    }
    if (count > 0)
        g_string_append(output->json, "\n  }");
}

static void append_sweep(const Output *output, const RtParameter *parameter, const RtSweep *sweep)
{
    char from[RT_NUMBER_SIZE];
    char to[RT_NUMBER_SIZE];
    char step[RT_NUMBER_SIZE];

    g_string_append_printf(output->json, "\n    \"%s\": ", parameter->key);
    if (sweep->is_range) {
        g_string_append_printf(output->json, "{ \"from\": %s, \"to\": %s, \"step\": %s }",
                               rt_number_format(sweep->range.from, from),
                               rt_number_format(sweep->range.to, to),
                               rt_number_format(sweep->range.step, step));
        return;
    }
    for (guint i = 0; i < sweep->n_values; i++) {
        g_string_append(output->json, i == 0 ? "[" : ", ");
        append_value(output, parameter, sweep->values[i]);
    }
    g_string_append_c(output->json, ']');
}

char *rt_experiment_write(const RtExperiment *experiment, RtJsonDetail detail,
                          RtNameFileFunc name_file, gpointer data)
{
    const RtSystem *system = rt_experiment_get_system(experiment);
    guint n_sweeps = rt_experiment_count_sweeps(experiment);
    Output output = {g_string_new(NULL), name_file, data};

    g_string_printf(output.json, "{\n  \"format\": %d", RT_EXPERIMENT_FORMAT);
    append_label(output.json, "name", rt_experiment_get_name(experiment));
    append_label(output.json, "description", rt_experiment_get_description(experiment));
    append_label(output.json, "system", system->key);
    g_string_append_printf(output.json, ",\n  \"seed\": %" G_GUINT64_FORMAT ",\n  \"runs\": %u",
                           rt_experiment_get_seed(experiment), rt_experiment_get_runs(experiment));
    append_fixed_values(&output, experiment, detail);

    for (guint i = 0; i < n_sweeps; i++) {
        const RtSweep *sweep = rt_experiment_get_sweep(experiment, i);

        g_string_append(output.json, i == 0 ? ",\n  \"sweep\": {" : ",");
        append_sweep(&output, &system->parameters[sweep->parameter], sweep);
    }
    g_string_append(output.json, n_sweeps > 0 ? "\n  }\n}\n" : "\n}\n");
    return g_string_free(output.json, FALSE);
}

static const char *get_own_name(const RtAttachment *file, gpointer data)
{
    return file->name;
}

char *rt_experiment_to_json(const RtExperiment *experiment, RtJsonDetail detail)
{
    return rt_experiment_write(experiment, detail, get_own_name, NULL);
}
