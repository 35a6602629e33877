#include "rt-figure-plan.h"

#include "rt-numeral.h"
#include "rt-text.h"

#include <glib/gi18n.h>

#define NO_KEY G_MAXUINT
#define MAX_PANELS 16

static const char *get_key_name(const RtSystem *system, guint key)
{
    if (key == NO_KEY)
        return NULL;
    return key == RT_KEY_EXPERIMENT ? RT_FIGURE_KEY_EXPERIMENT : system->parameters[key].key;
}

gboolean rt_key_is_numeric(const RtSystem *system, guint key)
{
    return key != RT_KEY_EXPERIMENT && (system->parameters[key].type == RT_PARAMETER_REAL ||
                                        system->parameters[key].type == RT_PARAMETER_INTEGER);
}

/* Leaves @key alone if nothing was typed. */
static gboolean parse_key(const RtSystem *system, const char *typed, guint *key, GError **error)
{
    if (typed == NULL)
        return TRUE;

    int found = rt_text_matches_key(typed, RT_FIGURE_KEY_EXPERIMENT)
                    ? RT_KEY_EXPERIMENT
                    : rt_system_find_parameter(system, typed, error);

    *key = found;
    return found >= 0;
}

/* Fills in the keys that vary, and returns their number. */
static guint list_keys(const RtDataset *cells, guint keys[static RT_MAX_PARAMETERS + 1])
{
    guint count;
    const guint *varying = rt_dataset_get_varying(cells, &count);

    for (guint i = 0; i < count; i++)
        keys[i] = varying[i];
    if (rt_dataset_spans_experiments(cells))
        keys[count++] = RT_KEY_EXPERIMENT;
    return count;
}

/* Cells come experiment by experiment. */
gboolean rt_figure_is_swept(const RtDataset *cells, guint parameter)
{
    for (guint i = 1; i < rt_dataset_get_n_cells(cells); i++) {
        const RtDatasetCell *a = rt_dataset_get_cell(cells, i - 1);
        const RtDatasetCell *b = rt_dataset_get_cell(cells, i);

        if (a->source == b->source &&
            !rt_value_equal(a->settings.values[parameter], b->settings.values[parameter]))
            return TRUE;
    }
    return FALSE;
}

static gboolean tells_experiments_apart(const RtDataset *cells, guint key)
{
    g_autoptr(GArray) values = rt_dataset_list_values(cells, key);
    guint n_experiments = 1;

    for (guint i = 1; i < rt_dataset_get_n_cells(cells); i++)
        n_experiments +=
            rt_dataset_get_cell(cells, i - 1)->source != rt_dataset_get_cell(cells, i)->source;
    return values->len == n_experiments;
}

/* The keys that a figure may take unasked, beside @taken. A parameter stands for the experiments
 * only if it is all that sets them apart: else it would get the credit for the others' effect. */
static guint list_default_keys(const RtDataset *cells, guint taken,
                               guint keys[static RT_MAX_PARAMETERS + 1])
{
    guint count = list_keys(cells, keys);
    guint n_swept = 0;
    guint n_fixed = 0;
    guint fixed = NO_KEY;

    if (!rt_dataset_spans_experiments(cells))
        return count;
    for (guint i = 0; i + 1 < count; i++) {
        if (rt_figure_is_swept(cells, keys[i])) {
            keys[n_swept++] = keys[i];
        } else {
            fixed = keys[i];
            n_fixed++;
        }
    }

    gboolean is_stand_in =
        n_fixed == 1 && taken != RT_KEY_EXPERIMENT && tells_experiments_apart(cells, fixed);

    keys[n_swept] = is_stand_in ? fixed : RT_KEY_EXPERIMENT;
    return n_swept + 1;
}

static guint count_values(const RtDataset *cells, guint key)
{
    g_autoptr(GArray) values = key != RT_KEY_EXPERIMENT ? rt_dataset_list_values(cells, key) : NULL;

    return values != NULL ? values->len : 1;
}

/* Numbers make a better axis than names, and after that more values do. */
static gboolean is_better_axis(const RtDataset *cells, guint key, guint other)
{
    gboolean is_numeric = rt_key_is_numeric(rt_dataset_get_system(cells), key);

    if (is_numeric != rt_key_is_numeric(rt_dataset_get_system(cells), other))
        return is_numeric;
    return count_values(cells, key) > count_values(cells, other);
}

static guint choose_axis_key(const RtDataset *cells, guint taken)
{
    guint keys[RT_MAX_PARAMETERS + 1];
    guint count = list_default_keys(cells, taken, keys);
    guint best = NO_KEY;

    for (guint i = 0; i < count; i++) {
        if (keys[i] != taken && (best == NO_KEY || is_better_axis(cells, keys[i], best)))
            best = keys[i];
    }
    return best;
}

static guint choose_other_key(const RtDataset *cells, guint taken)
{
    guint keys[RT_MAX_PARAMETERS + 1];
    guint count = list_default_keys(cells, taken, keys);

    for (guint i = 0; i < count; i++) {
        if (keys[i] != taken)
            return keys[i];
    }
    return NO_KEY;
}

/* Replaces NO_KEY by a default, where there is one. */
static void choose_keys(const RtDataset *cells, const RtFigureKind *kind, guint *x, guint *series)
{
    if (rt_figure_uses_x(kind)) {
        if (*x == NO_KEY)
            *x = choose_axis_key(cells, *series);
        if (*series == NO_KEY)
            *series = choose_other_key(cells, *x);
    } else if (rt_figure_uses_series(kind) && *series == NO_KEY) {
        /* What would have been the x axis makes the panels, unless it is all there is. */
        guint axis = choose_axis_key(cells, NO_KEY);
        guint other = choose_other_key(cells, axis);

        *series = other != NO_KEY ? other : axis;
    }
}

void rt_figure_get_default_keys(RtDataset *dataset, const RtFigureKind *kind, const char **x,
                                const char **series)
{
    guint x_key = NO_KEY;
    guint series_key = NO_KEY;

    choose_keys(dataset, kind, &x_key, &series_key);
    *x = get_key_name(rt_dataset_get_system(dataset), x_key);
    *series = get_key_name(rt_dataset_get_system(dataset), series_key);
}

GPtrArray *rt_figure_list_keys(RtDataset *dataset)
{
    guint keys[RT_MAX_PARAMETERS + 1];
    guint count = list_keys(dataset, keys);
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < count; i++)
        g_ptr_array_add(names, (gpointer)get_key_name(rt_dataset_get_system(dataset), keys[i]));
    return names;
}

gboolean rt_figure_fits(RtDataset *dataset, const RtFigureKind *kind)
{
    guint keys[RT_MAX_PARAMETERS + 1];

    return kind->shape != RT_FIGURE_HEATMAP || list_default_keys(dataset, NO_KEY, keys) >= 2;
}

static const char *get_key_label(const RtSystem *system, guint key)
{
    return key == RT_KEY_EXPERIMENT ? _("Experiment") : _(system->parameters[key].label);
}

const char *rt_figure_get_key_label(const RtSystem *system, const char *key)
{
    guint found = NO_KEY;

    return parse_key(system, key, &found, NULL) && found != NO_KEY ? get_key_label(system, found)
                                                                   : key;
}

/* What a cell is sorted by. Cells are large, so a sort that read them would wait on memory. */
typedef struct {
    guint group;
    double number;
    const char *file; /* a nullable checksum */
} Place;

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

/* Of each cell, by its group in @split and then by @key. Free with g_free(). */
static Place *list_places(const RtSplit *split, const RtDataset *cells, guint key)
{
    Place *places = g_new(Place, MAX(rt_dataset_get_n_cells(cells), 1));

    for (guint i = 0; i < rt_dataset_get_n_cells(cells); i++) {
        const RtDatasetCell *cell = rt_dataset_get_cell(cells, i);
        RtValue value =
            key == RT_KEY_EXPERIMENT ? rt_value_of(cell->source) : cell->settings.values[key];

        places[i] =
            (Place){split->groups[i], value.number, value.file != NULL ? value.file->sha256 : NULL};
    }
    return places;
}

static int compare_refined(gconstpointer first, gconstpointer second, gpointer places)
{
    const Place *a = (const Place *)places + *(const guint *)first;
    const Place *b = (const Place *)places + *(const guint *)second;

    if (a->group != b->group)
        return compare_numbers(a->group, b->group);
    return a->file != b->file ? g_strcmp0(a->file, b->file) : compare_numbers(a->number, b->number);
}

static guint *sort_cells(const RtDataset *cells, GCompareDataFunc compare, gpointer data)
{
    guint count = rt_dataset_get_n_cells(cells);
    guint *order = g_new(guint, MAX(count, 1));

    for (guint i = 0; i < count; i++)
        order[i] = i;
    for (guint i = 1; i < count; i++) {
        if (compare(&order[i - 1], &order[i], data) > 0) {
            g_qsort_with_data(order, (int)count, sizeof *order, compare, data);
            break;
        }
    }
    return order;
}

static RtSplit split_new(const RtDataset *cells)
{
    guint count = MAX(rt_dataset_get_n_cells(cells), 1);

    return (RtSplit){
        .n_groups = 1, .groups = g_new0(guint, count), .examples = g_new0(guint, count)};
}

static void split_clear(RtSplit *split)
{
    g_free(split->groups);
    g_free(split->examples);
}

/* A new split, of the groups of @split by @key. */
static RtSplit split_further(const RtSplit *split, const RtDataset *cells, guint key)
{
    g_autofree Place *places = list_places(split, cells, key);
    g_autofree guint *order = sort_cells(cells, compare_refined, places);
    RtSplit finer = split_new(cells);

    memcpy(finer.keys, split->keys, sizeof finer.keys);
    finer.keys[split->n_keys] = key;
    finer.n_keys = split->n_keys + 1;
    for (guint i = 0; i < rt_dataset_get_n_cells(cells); i++) {
        if (i > 0 && compare_refined(&order[i - 1], &order[i], places) != 0)
            finer.n_groups++;
        finer.groups[order[i]] = finer.n_groups - 1;
        finer.examples[finer.n_groups - 1] = order[i];
    }
    return finer;
}

static void split_add_key(RtSplit *split, const RtDataset *cells, guint key)
{
    RtSplit finer = split_further(split, cells, key);

    split_clear(split);
    *split = finer;
}

/* Whether the cells of each group agree on @key. */
static gboolean split_settles(const RtSplit *split, const RtDataset *cells, guint key)
{
    g_autofree Place *places = list_places(split, cells, key);

    for (guint i = 0; i < rt_dataset_get_n_cells(cells); i++) {
        if (compare_refined(&i, &split->examples[split->groups[i]], places) != 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean split_has_key(const RtSplit *split, guint key)
{
    for (guint i = 0; i < split->n_keys; i++) {
        if (split->keys[i] == key)
            return TRUE;
    }
    return FALSE;
}

/* Whether an experiment's name, which the figure shows already, tells the value of @key. */
static gboolean follows_from_name(const RtFigurePlan *plan, const RtSplit *split, guint key)
{
    return split_has_key(split, RT_KEY_EXPERIMENT) && split_settles(split, plan->cells, key);
}

/* A key that is on neither axis joins the series' names if it goes with them, and else makes
 * panels. An experiment needs no name where its parameters tell it from the others. */
static void place_other_key(RtFigurePlan *plan, guint key)
{
    RtDataset *cells = plan->cells;

    if (split_has_key(&plan->x, key) || split_has_key(&plan->series, key) ||
        follows_from_name(plan, &plan->x, key) || follows_from_name(plan, &plan->series, key) ||
        follows_from_name(plan, &plan->panels, key))
        return;

    gboolean goes_with_series = split_settles(&plan->series, cells, key);

    if (key == RT_KEY_EXPERIMENT && (goes_with_series || split_settles(&plan->x, cells, key)))
        return;
    split_add_key(goes_with_series ? &plan->series : &plan->panels, cells, key);
}

static void place_keys(RtFigurePlan *plan, guint x, guint series)
{
    guint keys[RT_MAX_PARAMETERS + 1];
    guint count = list_keys(plan->cells, keys);

    if (x != NO_KEY)
        split_add_key(&plan->x, plan->cells, x);
    if (series != NO_KEY)
        split_add_key(&plan->series, plan->cells, series);
    if (rt_dataset_spans_experiments(plan->cells))
        place_other_key(plan, keys[--count]);
    for (guint i = 0; i < count; i++)
        place_other_key(plan, keys[i]);

    if (plan->panels.n_groups > MAX_PANELS) {
        for (guint i = 0; i < plan->panels.n_keys; i++)
            split_add_key(&plan->series, plan->cells, plan->panels.keys[i]);
        split_clear(&plan->panels);
        plan->panels = split_new(plan->cells);
    }
}

static int compare_places(gconstpointer first, gconstpointer second, gpointer data)
{
    const RtFigurePlan *plan = data;
    const RtSplit *splits[] = {&plan->series, &plan->panels, &plan->x};
    int order = 0;

    for (guint i = 0; i < G_N_ELEMENTS(splits) && order == 0; i++)
        order = compare_numbers(splits[i]->groups[*(const guint *)first],
                                splits[i]->groups[*(const guint *)second]);
    return order;
}

static gboolean find_keys(RtDataset *cells, const RtFigureKind *kind,
                          const RtFigureRequest *request, guint *x, guint *series, GError **error)
{
    const RtSystem *system = rt_dataset_get_system(cells);

    if (!parse_key(system, request->x, x, error) ||
        !parse_key(system, request->series, series, error))
        return FALSE;
    if (*x != NO_KEY && *x == *series)
        return rt_fail(error, RT_ERROR_INPUT,
                       _("“%s” cannot give both the x axis and the series. Choose two keys"),
                       get_key_name(system, *x));
    choose_keys(cells, kind, x, series);
    if (kind->shape == RT_FIGURE_HEATMAP && (*x == NO_KEY || *series == NO_KEY))
        return rt_fail(error, RT_ERROR_INPUT,
                       _("A heat map needs two parameters that vary among its cells. Sweep another "
                         "one, or choose another kind of figure"));
    return TRUE;
}

RtFigurePlan *rt_figure_plan_new(RtDataset *cells, const RtFigureKind *kind,
                                 const RtFigureRequest *request, guint max_series, GError **error)
{
    guint x = NO_KEY;
    guint series = NO_KEY;

    if (!find_keys(cells, kind, request, &x, &series, error))
        return NULL;

    g_autoptr(RtFigurePlan) plan = g_new(RtFigurePlan, 1);

    *plan = (RtFigurePlan){cells, split_new(cells), split_new(cells), split_new(cells), NULL};
    place_keys(plan, x, series);
    if (plan->series.n_groups > max_series) {
        g_set_error(error, RT_ERROR, RT_ERROR_INPUT,
                    _("This figure would have %u series, and the limit is %u. Choose fewer cells"),
                    plan->series.n_groups, max_series);
        return NULL;
    }
    plan->order = sort_cells(cells, compare_places, plan);
    return g_steal_pointer(&plan);
}

void rt_figure_plan_free(RtFigurePlan *plan)
{
    split_clear(&plan->x);
    split_clear(&plan->series);
    split_clear(&plan->panels);
    g_free(plan->order);
    g_free(plan);
}

static const char *get_key_unit(const RtSystem *system, guint key)
{
    if (key == RT_KEY_EXPERIMENT || system->parameters[key].unit == NULL)
        return NULL;
    return _(system->parameters[key].unit);
}

/* Not a comma, which is the decimal mark of many languages. */
void rt_name_append(char **name, const char *part)
{
    g_autofree char *before = *name;

    *name = before != NULL ? g_strconcat(before, " · ", part, NULL) : g_strdup(part);
}

char *rt_split_describe_keys(const RtSplit *split, const RtSystem *system)
{
    char *text = NULL;

    for (guint i = 0; i < split->n_keys; i++) {
        const char *label = get_key_label(system, split->keys[i]);
        const char *unit = get_key_unit(system, split->keys[i]);
        g_autofree char *part =
            unit != NULL ? g_strdup_printf(C_("axis and unit", "%s (%s)"), label, unit) : NULL;

        rt_name_append(&text, unit != NULL ? part : label);
    }
    return text;
}

char *rt_key_describe_value(guint key, const RtDatasetCell *cell, gboolean names_key)
{
    if (key == RT_KEY_EXPERIMENT)
        return g_strdup(cell->experiment);

    const RtSystem *system = cell->settings.system;
    const RtParameter *parameter = &system->parameters[key];
    const char *unit = get_key_unit(system, key);
    RtValue value = cell->settings.values[key];
    g_autofree char *text = rt_key_is_numeric(system, key)
                                ? rt_numeral_exact(value.number)
                                : rt_parameter_format_label(parameter, value);

    if (!names_key)
        return g_steal_pointer(&text);

    gboolean is_of_pi = (parameter->flags & RT_PARAMETER_OF_PI) != 0;
    g_autofree char *amount = unit == NULL || (is_of_pi && value.number == 0)
                                  ? g_strdup(text)
                                  : g_strconcat(text, is_of_pi ? "" : "\u00a0", unit, NULL);

    return g_strdup_printf(C_("label and value", "%s: %s"), _(parameter->label), amount);
}

char *rt_split_describe_group(const RtSplit *split, const RtDataset *cells, guint group,
                              gboolean names_keys)
{
    char *text = NULL;

    for (guint i = 0; i < split->n_keys; i++) {
        g_autofree char *part = rt_key_describe_value(
            split->keys[i], rt_dataset_get_cell(cells, split->examples[group]), names_keys);

        rt_name_append(&text, part);
    }
    return text;
}
