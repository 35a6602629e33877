/* From the text of an experiment file, or of one assignment, to the model. */
#include "rt-experiment-private.h"

#include "rt-json.h"
#include "rt-keys.h"
#include "rt-number.h"
#include "rt-sweep.h"
#include "rt-systems.h"
#include "rt-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

enum {
    FORMAT,
    NAME,
    DESCRIPTION,
    SYSTEM,
    SEED,
    RUNS,
    PARAMETERS,
    SWEEP,
    N_TOP_KEYS
};

static const char *const top_keys[N_TOP_KEYS + 1] = {
    "format", "name", "description", "system", "seed", "runs", "parameters", "sweep",
};

typedef struct {
    RtExperiment *experiment;
    RtFindFileFunc find_file;
    gpointer data;
    const char *place; /* of what is being read, for an error */
    gboolean is_fixed[RT_MAX_PARAMETERS];
} Reader;

static const RtParameter *get_parameter(const Reader *reader, guint parameter)
{
    return &rt_experiment_get_system(reader->experiment)->parameters[parameter];
}

static gboolean refuse_twice(const char *key, GError **error)
{
    return rt_fail(error, RT_ERROR_INPUT, _("“%s” is given twice"), key);
}

/* Unquoted, 64.000 is a JSON number and means 64. Quoted, it could mean 64,000. */
static gboolean parse_json_number(const RtJson *json, double *number)
{
    return json->type == RT_JSON_WORD && rt_number_parse(json->text, number);
}

static gboolean read_file(Reader *reader, const RtJson *json, const RtParameter *parameter,
                          RtValue *value, GError **error)
{
    *value = (RtValue){0};
    if (json->type >= RT_JSON_LIST)
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” must be the path of a file"), parameter->key);
    if (rt_json_is_null(json) || *json->text == '\0')
        return TRUE;

    value->file = reader->find_file(json->text, reader->data, error);
    if (value->file == NULL)
        g_prefix_error(error, "%s: ", parameter->key);
    return value->file != NULL;
}

static gboolean read_value(Reader *reader, const RtJson *json, const RtParameter *parameter,
                           RtValue *value, GError **error)
{
    double number;

    reader->place = json->start;
    if (parameter->type == RT_PARAMETER_FILE)
        return read_file(reader, json, parameter, value, error);
    if (parameter->type == RT_PARAMETER_INTEGER && parse_json_number(json, &number) &&
        rt_parameter_check(parameter, number, NULL)) {
        *value = rt_value_of(number);
        return TRUE;
    }
    return rt_parameter_parse(parameter, json->text, value, error);
}

/* Sorts the members of @object into @members, by the place of their key in @keys. */
static gboolean sort_members(Reader *reader, const RtJson *object, const char *const *keys,
                             const RtJson **members, GError **error)
{
    for (const RtJson *member = object->first_child; member != NULL; member = member->next) {
        int index = rt_keys_find(keys, member->key, error);

        reader->place = member->start;
        if (index < 0)
            return FALSE;
        if (members[index] != NULL)
            return refuse_twice(keys[index], error);
        members[index] = member;
    }
    return TRUE;
}

static gboolean read_step(const RtJson *json, const RtParameter *parameter, double *step,
                          GError **error)
{
    if (parse_json_number(json, step) || rt_parameter_parse_number(parameter, json->text, step))
        return TRUE;

    g_autofree char *shown = rt_text_excerpt(json->text);
    return rt_fail(error, RT_ERROR_INPUT,
                   _("The step of “%s” cannot be “%s”: it must be a number other than 0"),
                   parameter->key, shown);
}

static gboolean read_range(Reader *reader, const RtJson *json, guint parameter, GError **error)
{
    static const char *const keys[] = {"from", "to", "step", NULL};
    const RtParameter *declared = get_parameter(reader, parameter);
    const RtJson *members[3] = {NULL};
    RtValue from = {0};
    RtValue to = {0};
    double step = 0;

    if (!sort_members(reader, json, keys, members, error)) {
        g_prefix_error(error, "%s: ", declared->key);
        return FALSE;
    }
    reader->place = json->start;
    if (members[0] == NULL || members[1] == NULL || members[2] == NULL)
        return rt_fail(error, RT_ERROR_INPUT,
                       /* Translators: keep "from", "to" and "step", which are keys. */
                       _("The range of “%s” needs all of “from”, “to” and “step”"), declared->key);

    /* A range of anything but numbers is refused below, as such. */
    gboolean is_numeric =
        declared->type == RT_PARAMETER_REAL || declared->type == RT_PARAMETER_INTEGER;
    if (is_numeric && (!read_step(members[2], declared, &step, error) ||
                       !read_value(reader, members[0], declared, &from, error) ||
                       !read_value(reader, members[1], declared, &to, error)))
        return FALSE;

    reader->place = json->start;
    return rt_experiment_sweep_range(reader->experiment, parameter,
                                     (RtRange){from.number, to.number, step}, error);
}

static gboolean read_list(Reader *reader, const RtJson *json, guint parameter, GError **error)
{
    if (!rt_experiment_check_room(reader->experiment, parameter, json->n_children, error))
        return FALSE;

    g_autofree RtValue *values = g_new(RtValue, json->n_children);
    g_autoptr(GHashTable) seen = rt_values_index(NULL, 0);
    guint count = 0;

    for (const RtJson *item = json->first_child; item != NULL; item = item->next) {
        if (!read_value(reader, item, get_parameter(reader, parameter), &values[count], error))
            return FALSE;
        /* Stop at a repeat, so that its refusal points there. */
        if (!g_hash_table_add(seen, &values[count++]))
            break;
    }
    return rt_experiment_sweep_list(reader->experiment, parameter, values, count, error);
}

static gboolean read_sweep(Reader *reader, const RtJson *json, guint parameter, GError **error)
{
    const char *key = get_parameter(reader, parameter)->key;

    if (json->type == RT_JSON_LIST)
        return read_list(reader, json, parameter, error);
    if (json->type == RT_JSON_OBJECT)
        return read_range(reader, json, parameter, error);
    return rt_fail(error, RT_ERROR_INPUT,
                   /* Translators: keep "parameters", which is a key. */
                   _("The sweep of “%s” must be a list in brackets or a range in braces. A single "
                     "value belongs in “parameters”"),
                   key);
}

static gboolean read_swept(Reader *reader, const RtJson *json, guint parameter, GError **error)
{
    const char *key = get_parameter(reader, parameter)->key;

    if (reader->is_fixed[parameter])
        return rt_fail(error, RT_ERROR_INPUT,
                       /* Translators: keep "parameters" and "sweep", which are keys. */
                       _("“%s” is both fixed in “parameters” and swept in “sweep”. Remove one"),
                       key);
    if (rt_experiment_find_sweep(reader->experiment, parameter) != NULL)
        return refuse_twice(key, error);
    return read_sweep(reader, json, parameter, error);
}

static gboolean read_fixed(Reader *reader, const RtJson *json, guint parameter, GError **error)
{
    const RtParameter *declared = get_parameter(reader, parameter);
    RtValue value;

    if (reader->is_fixed[parameter])
        return refuse_twice(declared->key, error);
    if (json->type >= RT_JSON_LIST)
        return rt_fail(
            error, RT_ERROR_INPUT,
            /* Translators: keep "parameters" and "sweep", which are keys. */
            _("“%s” takes one value in “parameters”. A list or a range belongs in “sweep”"),
            declared->key);
    if (!read_value(reader, json, declared, &value, error))
        return FALSE;
    reader->is_fixed[parameter] = TRUE;
    rt_experiment_set_value(reader->experiment, parameter, value);
    return TRUE;
}

static int find_parameter(const Reader *reader, const char *typed, GError **error)
{
    const RtSystem *system = rt_experiment_get_system(reader->experiment);
    int top_key = rt_keys_find(top_keys, typed, NULL);

    if (top_key < 0 || rt_system_find_parameter(system, typed, NULL) >= 0)
        return rt_system_find_parameter(system, typed, error);
    g_set_error(
        error, RT_ERROR, RT_ERROR_INPUT,
        _("“%s” is not a parameter: it stands once, at the top level of the experiment file"),
        top_keys[top_key]);
    return -1;
}

static gboolean read_section(Reader *reader, const RtJson *section, guint key, GError **error)
{
    if (section == NULL || rt_json_is_null(section))
        return TRUE;

    reader->place = section->start;
    /* R and MATLAB write an empty object as an empty list. */
    if (section->type != RT_JSON_OBJECT &&
        (section->type != RT_JSON_LIST || section->n_children > 0))
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” must hold keys and values in braces"),
                       top_keys[key]);

    for (const RtJson *member = section->first_child; member != NULL; member = member->next) {
        int parameter = find_parameter(reader, member->key, error);

        reader->place = member->start;
        if (parameter < 0 ||
            !(key == SWEEP ? read_swept : read_fixed)(reader, member, parameter, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_label(Reader *reader, const RtJson *json, guint key, GError **error)
{
    int limit = key == NAME ? RT_MAX_NAME_LENGTH : RT_MAX_DESCRIPTION_LENGTH;

    if (json == NULL || rt_json_is_null(json))
        return TRUE;

    reader->place = json->start;
    if (json->type >= RT_JSON_LIST)
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” must be text in quotation marks"),
                       top_keys[key]);
    if (g_utf8_strlen(json->text, -1) > limit)
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” is longer than the limit of %d characters"),
                       top_keys[key], limit);
    (key == NAME ? rt_experiment_set_name : rt_experiment_set_description)(reader->experiment,
                                                                           json->text);
    return TRUE;
}

static const RtParameter *get_count_parameter(guint key)
{
    return key == SEED ? &rt_seed_parameter : &rt_runs_parameter;
}

static void set_count(RtExperiment *experiment, guint key, RtValue value)
{
    if (key == SEED)
        rt_experiment_set_seed(experiment, (guint64)value.number);
    else
        rt_experiment_set_runs(experiment, (guint)value.number);
}

static gboolean read_count(Reader *reader, const RtJson *json, guint key, GError **error)
{
    RtValue value;

    if (json == NULL)
        return TRUE;
    if (!read_value(reader, json, get_count_parameter(key), &value, error))
        return FALSE;
    set_count(reader->experiment, key, value);
    return TRUE;
}

static const RtJson *find_member(const RtJson *object, guint key)
{
    const RtJson *member = object->first_child;

    while (member != NULL && !rt_text_matches_key(member->key, top_keys[key]))
        member = member->next;
    return member;
}

static gboolean read_format(Reader *reader, const RtJson *json, GError **error)
{
    static const RtParameter format = {
        .key = "format",
        .type = RT_PARAMETER_INTEGER,
        .minimum = 1,
        .maximum = RT_EXPERIMENT_FORMAT,
    };
    RtValue value;
    double number;

    if (json == NULL)
        return TRUE;
    reader->place = json->start;
    if (rt_number_parse(json->text, &number) && number > RT_EXPERIMENT_FORMAT &&
        number == floor(number))
        return rt_fail(
            error, RT_ERROR_NEWER,
            _("This experiment is in format %g, and needs a newer version of RtEvo. This "
              "one reads format %d"),
            number, RT_EXPERIMENT_FORMAT);
    return read_value(reader, json, &format, &value, error);
}

/* A parameter at the top level is a likelier slip than an unknown key. */
static gboolean check_misplaced(Reader *reader, const RtJson *root, GError **error)
{
    const RtSystem *system = rt_experiment_get_system(reader->experiment);

    for (const RtJson *member = root->first_child; member != NULL; member = member->next) {
        if (rt_keys_find(top_keys, member->key, NULL) >= 0)
            continue;

        int parameter = rt_system_find_parameter(system, member->key, NULL);
        reader->place = member->start;
        return parameter < 0 ||
               rt_fail(error, RT_ERROR_INPUT,
                       /* Translators: keep "parameters" and "sweep", which are keys. */
                       _("“%s” is a parameter: it belongs in “parameters” or in “sweep”"),
                       system->parameters[parameter].key);
    }
    return TRUE;
}

static gboolean refuse_no_system(Reader *reader, const RtJson *root, GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);

    for (const RtJson *member = root->first_child; member != NULL; member = member->next) {
        reader->place = member->start;
        if (g_strcmp0(rt_text_suggest_key(member->key, top_keys), top_keys[SYSTEM]) == 0)
            return rt_keys_find(top_keys, member->key, error) >= 0;
    }
    for (guint i = 0; i < rt_systems_count(); i++)
        g_string_append_printf(keys, "%s%s", i > 0 ? ", " : "", rt_systems_get(i)->key);
    reader->place = root->start;
    /* Translators: keep "system", which is a key. */
    return rt_fail(error, RT_ERROR_INPUT, _("An experiment needs the key “system”, with one of %s"),
                   keys->str);
}

static gboolean read_root(Reader *reader, const RtJson *root, GError **error)
{
    const RtJson *members[N_TOP_KEYS] = {NULL};
    const RtJson *named_system = find_member(root, SYSTEM);

    /* The format comes first: a newer one may have keys that this version does not know. */
    if (!read_format(reader, find_member(root, FORMAT), error))
        return FALSE;
    if (named_system == NULL)
        return refuse_no_system(reader, root, error);

    const RtSystem *system = rt_systems_find(named_system->text, error);
    reader->place = named_system->start;
    if (system == NULL)
        return FALSE;

    reader->experiment = rt_experiment_new(system);
    return check_misplaced(reader, root, error) &&
           sort_members(reader, root, top_keys, members, error) &&
           read_label(reader, members[NAME], NAME, error) &&
           read_label(reader, members[DESCRIPTION], DESCRIPTION, error) &&
           read_count(reader, members[SEED], SEED, error) &&
           read_count(reader, members[RUNS], RUNS, error) &&
           read_section(reader, members[PARAMETERS], PARAMETERS, error) &&
           read_section(reader, members[SWEEP], SWEEP, error);
}

/* Says what a text is instead, if it does not start as an experiment does. */
static gboolean check_start(const char *start, GError **error)
{
    if (*start == '{')
        return TRUE;
    if (*start == '\0')
        return rt_fail(error, RT_ERROR_INPUT, _("The file is empty, and so is not an experiment"));

    g_autofree char *line = g_strndup(start, strcspn(start, "\r\n"));
    g_autofree char *shown = rt_text_excerpt(line);
    if (*start != '[' && strpbrk(line, ",;\t") != NULL && strchr(line, ':') == NULL)
        return rt_fail(
            error, RT_ERROR_INPUT,
            _("This looks like a CSV table, not an experiment file: it starts with “%s”. "
              "An experiment is JSON and starts with “{”"),
            shown);
    return rt_fail(error, RT_ERROR_INPUT,
                   _("This is not an experiment file: it starts with “%s”. An experiment is JSON "
                     "and starts with “{”"),
                   shown);
}

RtExperiment *rt_experiment_read(const char *text, RtFindFileFunc find_file, gpointer data,
                                 GError **error)
{
    Reader reader = {.find_file = find_file, .data = data, .place = rt_json_skip_blanks(text)};
    g_autoptr(RtJson) root = NULL;

    if (check_start(reader.place, error))
        root = rt_json_parse(text, &reader.place, error);
    if (root == NULL || !read_root(&reader, root, error))
        rt_json_locate_error(text, reader.place, error);
    else if (rt_experiment_check(reader.experiment, error))
        return reader.experiment;

    rt_experiment_free(reader.experiment);
    return NULL;
}

static const RtAttachment *load_file(const char *path, gpointer data, GError **error)
{
    return rt_attachment_load(path, error);
}

static gboolean assign_sweep(Reader *reader, guint parameter, const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(RtJson) json = rt_json_parse(valid, &reader->place, error);

    if (json != NULL)
        return read_sweep(reader, json, parameter, error);
    g_prefix_error(error, "%s: ", get_parameter(reader, parameter)->key);
    return FALSE;
}

static gboolean assign_parameter(Reader *reader, guint parameter, const char *text, GError **error)
{
    const RtParameter *declared = get_parameter(reader, parameter);
    char first = text[strspn(text, " \t")];
    gboolean names_file =
        declared->type == RT_PARAMETER_FILE && g_file_test(text, G_FILE_TEST_EXISTS);
    RtValue value;

    if ((first == '[' || first == '{') && !names_file)
        return assign_sweep(reader, parameter, text, error);
    if (!rt_parameter_parse(declared, text, &value, error))
        return FALSE;
    rt_experiment_set_value(reader->experiment, parameter, value);
    return TRUE;
}

gboolean rt_experiment_assign(RtExperiment *experiment, const char *assignment, GError **error)
{
    static const char *const count_keys[] = {"seed", "runs", NULL};
    Reader reader = {.experiment = experiment, .find_file = load_file};
    const char *equals = strchr(assignment, '=');

    if (equals == NULL) {
        g_autofree char *shown = rt_text_excerpt(assignment);
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” must have the form KEY=VALUE"), shown);
    }

    g_autofree char *typed = g_utf8_make_valid(assignment, equals - assignment);
    int key = rt_keys_find(top_keys, typed, NULL);
    if (key == SEED || key == RUNS) {
        RtValue value;

        if (!rt_parameter_parse(get_count_parameter(key), equals + 1, &value, error))
            return FALSE;
        set_count(experiment, key, value);
        return TRUE;
    }

    if (find_parameter(&reader, typed, NULL) < 0 && rt_text_suggest_key(typed, count_keys) != NULL)
        return rt_keys_find(count_keys, typed, error) >= 0;

    int parameter = find_parameter(&reader, typed, error);
    return parameter >= 0 && assign_parameter(&reader, parameter, equals + 1, error);
}
