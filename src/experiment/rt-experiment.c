#include "rt-experiment-private.h"

#include "rt-sweep.h"

#include <glib/gi18n.h>

const RtParameter rt_seed_parameter = {
    .key = "seed",
    .type = RT_PARAMETER_INTEGER,
    .default_value = 1,
    .maximum = 0x1p53 - 1, /* every JSON reader keeps whole numbers exact up to here */
    .step = 1,
    .usual_maximum = 1000,
    .group = N_("Experiment"),
    .label = N_("Seed"),
    .help = N_("Decides every random draw. The same seed gives the same results on any computer."),
};

const RtParameter rt_runs_parameter = {
    .key = "runs",
    .type = RT_PARAMETER_INTEGER,
    .default_value = 100,
    .minimum = 1,
    .maximum = RT_MAX_RUNS,
    .step = 1,
    .usual_maximum = 1000,
    .group = N_("Experiment"),
    .label = N_("Runs per cell"),
    .help = N_("How often each combination of values is run. More runs give narrower intervals."),
};

struct RtExperiment {
    char *name;
    char *description;
    guint64 seed;
    guint runs;
    RtSettings settings; /* of the first cell */
    guint n_sweeps;
    RtSweep sweeps[RT_MAX_PARAMETERS];
};

RtExperiment *rt_experiment_new(const RtSystem *system)
{
    RtExperiment *experiment = g_new0(RtExperiment, 1);

    experiment->name = g_strdup("");
    experiment->description = g_strdup("");
    experiment->seed = (guint64)rt_seed_parameter.default_value;
    experiment->runs = system->default_runs;
    rt_settings_init(&experiment->settings, system);
    return experiment;
}

RtExperiment *rt_experiment_copy(const RtExperiment *experiment)
{
    RtExperiment *copy = g_memdup2(experiment, sizeof *experiment);

    copy->name = g_strdup(experiment->name);
    copy->description = g_strdup(experiment->description);
    for (guint i = 0; i < copy->n_sweeps; i++) {
        RtSweep *sweep = &copy->sweeps[i];
        sweep->values = g_memdup2(sweep->values, sweep->n_values * sizeof(RtValue));
    }
    return copy;
}

void rt_experiment_free(RtExperiment *experiment)
{
    if (experiment == NULL)
        return;
    for (guint i = 0; i < experiment->n_sweeps; i++)
        g_free(experiment->sweeps[i].values);
    g_free(experiment->name);
    g_free(experiment->description);
    g_free(experiment);
}

const RtSystem *rt_experiment_get_system(const RtExperiment *experiment)
{
    return experiment->settings.system;
}

static void replace_text(char **field, const char *text, glong max_length)
{
    char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);

    if (g_utf8_strlen(valid, -1) > max_length)
        *g_utf8_offset_to_pointer(valid, max_length) = '\0';
    g_free(*field);
    *field = valid;
}

const char *rt_experiment_get_name(const RtExperiment *experiment)
{
    return experiment->name;
}

void rt_experiment_set_name(RtExperiment *experiment, const char *name)
{
    replace_text(&experiment->name, name, RT_MAX_NAME_LENGTH);
}

const char *rt_experiment_get_description(const RtExperiment *experiment)
{
    return experiment->description;
}

void rt_experiment_set_description(RtExperiment *experiment, const char *description)
{
    replace_text(&experiment->description, description, RT_MAX_DESCRIPTION_LENGTH);
}

guint64 rt_experiment_get_seed(const RtExperiment *experiment)
{
    return experiment->seed;
}

void rt_experiment_set_seed(RtExperiment *experiment, guint64 seed)
{
    experiment->seed = seed;
}

guint rt_experiment_get_runs(const RtExperiment *experiment)
{
    return experiment->runs;
}

void rt_experiment_set_runs(RtExperiment *experiment, guint runs)
{
    experiment->runs = runs;
}

static const RtParameter *get_parameter(const RtExperiment *experiment, guint parameter)
{
    g_assert(parameter < experiment->settings.system->n_parameters);

    return &experiment->settings.system->parameters[parameter];
}

/* The place of @parameter among the sweeps; n_sweeps if it is fixed. */
static guint find_place(const RtExperiment *experiment, guint parameter)
{
    guint place = 0;

    while (place < experiment->n_sweeps && experiment->sweeps[place].parameter != parameter)
        place++;
    return place;
}

RtValue rt_experiment_get_value(const RtExperiment *experiment, guint parameter)
{
    g_return_val_if_fail(parameter < experiment->settings.system->n_parameters, rt_value_of(0));

    return experiment->settings.values[parameter];
}

void rt_experiment_set_value(RtExperiment *experiment, guint parameter, RtValue value)
{
    g_return_if_fail(parameter < experiment->settings.system->n_parameters);

    guint place = find_place(experiment, parameter);

    experiment->settings.values[parameter] = value;
    if (place == experiment->n_sweeps)
        return;
    g_free(experiment->sweeps[place].values);
    experiment->n_sweeps--;
    for (guint i = place; i < experiment->n_sweeps; i++)
        experiment->sweeps[i] = experiment->sweeps[i + 1];
}

guint rt_experiment_count_sweeps(const RtExperiment *experiment)
{
    return experiment->n_sweeps;
}

const RtSweep *rt_experiment_get_sweep(const RtExperiment *experiment, guint index)
{
    g_return_val_if_fail(index < experiment->n_sweeps, NULL);

    return &experiment->sweeps[index];
}

const RtSweep *rt_experiment_find_sweep(const RtExperiment *experiment, guint parameter)
{
    guint place = find_place(experiment, parameter);

    return place < experiment->n_sweeps ? &experiment->sweeps[place] : NULL;
}

gboolean rt_experiment_check_room(const RtExperiment *experiment, guint parameter, double n_values,
                                  GError **error)
{
    double cells = n_values;

    for (guint i = 0; i < experiment->n_sweeps; i++) {
        if (experiment->sweeps[i].parameter != parameter)
            cells *= experiment->sweeps[i].n_values;
    }
    if (cells <= RT_MAX_CELLS)
        return TRUE;
    return rt_fail(error, RT_ERROR_INPUT,
                   _("The sweep of “%s” takes the experiment past the limit of 100,000 cells"),
                   get_parameter(experiment, parameter)->key);
}

/* Takes the values of @sweep. */
static gboolean put_sweep(RtExperiment *experiment, RtSweep sweep, GError **error)
{
    guint place = find_place(experiment, sweep.parameter);

    if (!rt_values_check(sweep.values, sweep.n_values, get_parameter(experiment, sweep.parameter),
                         error)) {
        g_free(sweep.values);
        return FALSE;
    }
    if (place < experiment->n_sweeps)
        g_free(experiment->sweeps[place].values);
    else
        experiment->n_sweeps++;
    experiment->sweeps[place] = sweep;
    experiment->settings.values[sweep.parameter] = sweep.values[0];
    return TRUE;
}

gboolean rt_experiment_sweep_list(RtExperiment *experiment, guint parameter, const RtValue *values,
                                  guint n_values, GError **error)
{
    if (!rt_experiment_check_room(experiment, parameter, n_values, error))
        return FALSE;

    RtValue *copy = g_memdup2(values, n_values * sizeof *values);
    return put_sweep(experiment, (RtSweep){parameter, n_values, copy}, error);
}

gboolean rt_experiment_sweep_range(RtExperiment *experiment, guint parameter, RtRange range,
                                   GError **error)
{
    const RtParameter *declared = get_parameter(experiment, parameter);
    double count = rt_range_count(range, declared, error);

    if (count == 0 || !rt_experiment_check_room(experiment, parameter, count, error))
        return FALSE;

    RtValue *values = rt_range_expand(range, declared, (guint)count);
    return put_sweep(experiment, (RtSweep){parameter, (guint)count, values, TRUE, range}, error);
}

guint rt_experiment_count_cells(const RtExperiment *experiment)
{
    guint cells = 1;

    for (guint i = 0; i < experiment->n_sweeps; i++)
        cells *= experiment->sweeps[i].n_values;
    return cells;
}

guint64 rt_experiment_count_runs(const RtExperiment *experiment)
{
    return (guint64)rt_experiment_count_cells(experiment) * experiment->runs;
}

void rt_experiment_get_cell(const RtExperiment *experiment, guint cell, RtSettings *settings)
{
    *settings = experiment->settings;
    for (guint i = experiment->n_sweeps; i-- > 0;) {
        const RtSweep *sweep = &experiment->sweeps[i];

        settings->values[sweep->parameter] = sweep->values[cell % sweep->n_values];
        cell /= sweep->n_values;
    }
}

guint rt_experiment_get_cell_position(const RtExperiment *experiment, guint cell, guint index)
{
    g_return_val_if_fail(index < experiment->n_sweeps, 0);

    for (guint i = index + 1; i < experiment->n_sweeps; i++)
        cell /= experiment->sweeps[i].n_values;
    return cell % experiment->sweeps[index].n_values;
}

void rt_experiment_get_spec(const RtExperiment *experiment, guint cell, guint repeat,
                            RtKernel kernel, RtRunSpec *spec)
{
    *spec = (RtRunSpec){.seed = experiment->seed, .repeat = repeat, .kernel = kernel};
    rt_experiment_get_cell(experiment, cell, &spec->settings);
}

char *rt_experiment_describe_cell(const RtExperiment *experiment, guint cell)
{
    GString *text = g_string_new(NULL);
    RtSettings settings;

    rt_experiment_get_cell(experiment, cell, &settings);
    for (guint i = 0; i < experiment->n_sweeps; i++) {
        guint parameter = experiment->sweeps[i].parameter;
        const RtParameter *declared = get_parameter(experiment, parameter);
        g_autofree char *value = rt_parameter_format(declared, settings.values[parameter]);

        g_string_append_printf(text, "%s%s=%s", i > 0 ? ", " : "", declared->key, value);
    }
    return g_string_free(text, FALSE);
}

static gboolean check_cells(const RtExperiment *experiment, GError **error)
{
    guint n_cells = rt_experiment_count_cells(experiment);
    RtSettings settings;

    for (guint cell = 0; cell < n_cells; cell++) {
        rt_experiment_get_cell(experiment, cell, &settings);
        /* Swept values were checked as they were set, and the first cell has all the others. */
        if (cell == 0 ? rt_settings_check(&settings, error)
                      : settings.system->check(&settings, error))
            continue;
        if (n_cells > 1) {
            g_autofree char *values = rt_experiment_describe_cell(experiment, cell);
            /* Translators: this comes before the message of an error. %s is like "noise=0.2". */
            g_prefix_error(error, _("With %s: "), values);
        }
        return FALSE;
    }
    return TRUE;
}

gboolean rt_experiment_check(const RtExperiment *experiment, GError **error)
{
    if (!rt_parameter_check(&rt_seed_parameter, (double)experiment->seed, error) ||
        !rt_parameter_check(&rt_runs_parameter, experiment->runs, error))
        return FALSE;
    if (rt_experiment_count_runs(experiment) > RT_MAX_RUNS)
        return rt_fail(error, RT_ERROR_INPUT,
                       /* Translators: both counts are large, or at least 2. */
                       _("“runs” of %u in each of %u cells is past the limit of 10,000,000 runs"),
                       experiment->runs, rt_experiment_count_cells(experiment));
    return check_cells(experiment, error);
}

RtNeeds rt_experiment_get_needs(const RtExperiment *experiment)
{
    guint n_cells = rt_experiment_count_cells(experiment);
    RtNeeds needs = 0;
    RtSettings settings;

    for (guint cell = 0; cell < n_cells; cell++) {
        rt_experiment_get_cell(experiment, cell, &settings);
        needs |= settings.system->get_needs(&settings);
    }
    return needs;
}

GPtrArray *rt_experiment_list_files(const RtExperiment *experiment)
{
    GPtrArray *files = g_ptr_array_new();

    for (guint i = 0; i < experiment->settings.system->n_parameters; i++) {
        const RtSweep *sweep = rt_experiment_find_sweep(experiment, i);
        const RtValue *values = sweep != NULL ? sweep->values : &experiment->settings.values[i];

        for (guint j = 0; j < (sweep != NULL ? sweep->n_values : 1); j++) {
            if (values[j].file != NULL)
                g_ptr_array_add(files, (gpointer)values[j].file);
        }
    }
    return files;
}
