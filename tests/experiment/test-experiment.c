/* The model, and its way to and from text. What users type is in test_experiment_inputs.py. */
#include "rt-fixtures.h"
#include "rt-presets.h"
#include "rt-runner.h"
#include "rt-systems.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

static void test_cells_vary_last_key_fastest(void)
{
    g_autoptr(RtExperiment) experiment = fixture_experiment(
        "'system': 'pursuit', 'sweep': {'noise': [0.3, 0.1], 'predators': [1, 2, 4]}");
    g_autofree char *values = rt_experiment_describe_cell(experiment, 4);
    RtSettings settings;

    g_assert_cmpuint(rt_experiment_count_cells(experiment), ==, 6);
    g_assert_cmpuint(rt_experiment_count_runs(experiment), ==, 600);
    g_assert_cmpstr(values, ==, "noise=0.1, predators=2");
    rt_experiment_get_cell(experiment, 2, &settings);
    g_assert_cmpfloat(rt_settings_get(&settings, fixture_parameter(experiment, "noise")), ==, 0.3);
    g_assert_cmpfloat(rt_settings_get(&settings, fixture_parameter(experiment, "predators")), ==,
                      4);
    g_assert_cmpuint(rt_experiment_get_cell_position(experiment, 5, 0), ==, 1);
    g_assert_cmpuint(rt_experiment_get_cell_position(experiment, 5, 1), ==, 2);
}

/* One division of whole numbers is rounded as reading their decimal quotient is. */
static void test_range_equals_its_decimals(void)
{
    g_autoptr(RtExperiment) experiment = fixture_experiment("'system': 'pursuit'");
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    const char *keys[] = {"swerve_angle", "prey_speed"};

    for (guint trial = 0; trial < 2000; trial++) {
        guint parameter = fixture_parameter(experiment, keys[trial % 2]);
        const RtParameter *declared = &rt_experiment_get_system(experiment)->parameters[parameter];
        double unit = (double[]){10, 100, 1000, 1e7}[g_rand_int_range(rand, 0, 4)];
        int low = (int)(declared->minimum * unit);
        int high = (int)(declared->maximum * unit);
        int from = g_rand_int_range(rand, low, high + 1);
        int to = g_rand_int_range(rand, MAX(low, from - 300), MIN(high, from + 300) + 1);
        int step = g_rand_int_range(rand, 1, 30) * (to < from ? -1 : 1);
        RtRange range = {from / unit, to / unit, step / unit};

        g_assert_true(rt_experiment_sweep_range(experiment, parameter, range, NULL));

        const RtSweep *sweep = rt_experiment_find_sweep(experiment, parameter);
        g_assert_cmpuint(sweep->n_values, ==, (to - from) / step + 1);
        for (int i = 0; i < (int)sweep->n_values; i++)
            g_assert_cmpfloat(sweep->values[i].number, ==, (from + i * step) / unit);
    }
}

static void test_range_of_degrees_equals_the_list(void)
{
    g_autoptr(RtExperiment) range = fixture_experiment(
        "'system': 'pursuit', 'sweep': {'noise': {'from': '5°', 'to': '75°', 'step': '10°'}}");
    g_autoptr(RtExperiment) list = fixture_experiment(
        "'system': 'pursuit', 'sweep': {'noise': [5°, 15°, 25°, 35°, 45°, 55°, 65°, 75°]}");

    g_assert_true(rt_experiment_extends(range, list, NULL));
    g_assert_true(rt_experiment_extends(list, range, NULL));
    g_assert_false(rt_experiment_equal(list, range));
}

static void test_edits_keep_places_and_copies(void)
{
    g_autoptr(RtExperiment) experiment = fixture_experiment(
        "'system': 'pursuit', 'sweep': {'noise': [0, 1], 'predators': [1, 2], 'hidden': [3, 4]}");
    g_autoptr(RtExperiment) before = rt_experiment_copy(experiment);
    g_autoptr(GError) error = NULL;
    guint noise = fixture_parameter(experiment, "noise");

    g_assert_false(rt_experiment_sweep_range(experiment, noise, (RtRange){0, 1, 2e-5}, &error));
    fixture_assert_error(&error, RT_ERROR_INPUT, "100,000 cells");
    g_assert_false(rt_experiment_assign(experiment, "noise=[0.5, 0.5]", &error));
    fixture_assert_error(&error, RT_ERROR_INPUT, "twice");
    g_assert_true(rt_experiment_equal(experiment, before));

    g_assert_true(rt_experiment_assign(experiment, "noise=[0.5]", NULL));
    g_assert_true(rt_experiment_assign(experiment, "predators=5", NULL));
    g_autofree char *values = rt_experiment_describe_cell(experiment, 1);
    g_assert_cmpstr(values, ==, "noise=0.5, hidden=4");
    g_assert_cmpuint(rt_experiment_count_cells(before), ==, 8);

    rt_experiment_set_value(experiment, noise, rt_value_of(-1));
    g_assert_false(rt_experiment_check(experiment, &error));
    fixture_assert_error(&error, RT_ERROR_INPUT, "noise");
}

static char *make_text(GRand *rand)
{
    static const char *const pieces[] = {"\"", "\\", "\n", "\r", "\x1f", "\x7f", "日本",
                                         "😀",  "//", "#",  "'",  "”",    " ",    "%s"};
    GString *text = g_string_new(NULL);

    for (int count = g_rand_int_range(rand, 0, 8); count > 0; count--)
        g_string_append(text, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, FALSE);
}

static RtValue make_value(GRand *rand, const RtParameter *parameter)
{
    double number = g_rand_double_range(rand, parameter->minimum, parameter->maximum);

    if (parameter->type == RT_PARAMETER_CHOICE)
        number = g_rand_int_range(rand, 0, (int)rt_parameter_count_choices(parameter));
    if (parameter->type == RT_PARAMETER_BOOLEAN)
        number = g_rand_boolean(rand);
    return rt_value_of(parameter->type == RT_PARAMETER_REAL ? number : (double)(gint64)number);
}

static RtExperiment *make_experiment(GRand *rand, const RtSystem *system)
{
    RtExperiment *experiment = rt_experiment_new(system);
    g_autofree char *name = make_text(rand);
    g_autofree char *description = make_text(rand);

    rt_experiment_set_name(experiment, name);
    rt_experiment_set_description(experiment, description);
    rt_experiment_set_seed(experiment, (guint64)make_value(rand, &rt_seed_parameter).number);
    for (guint edit = 0; edit < 4; edit++) {
        guint index = g_rand_int_range(rand, 0, (int)system->n_parameters);
        const RtParameter *parameter = &system->parameters[index];
        RtValue values[] = {make_value(rand, parameter), make_value(rand, parameter)};
        RtRange range = {values[0].number, values[1].number, values[1].number - values[0].number};

        if (edit % 2 == 0)
            rt_experiment_set_value(experiment, index, values[0]);
        else if (edit == 1)
            rt_experiment_sweep_list(experiment, index, values, 2, NULL);
        else
            rt_experiment_sweep_range(experiment, index, range, NULL);
    }
    return experiment;
}

static void assert_round_trip(const RtExperiment *experiment, RtJsonDetail detail)
{
    g_autofree char *json = rt_experiment_to_json(experiment, detail);
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    g_autoptr(GError) error = NULL;
    g_autoptr(RtExperiment) read = rt_experiment_parse(bytes, NULL, &error);

    g_assert_no_error(error);
    g_assert_true(rt_experiment_equal(read, experiment));

    /* What we write is plain JSON, which others read too. */
    g_autoptr(JsonNode) root = json_from_string(json, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(
        json_object_get_string_member_with_default(json_node_get_object(root), "name", ""), ==,
        rt_experiment_get_name(experiment));
}

static void test_any_experiment_round_trips(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    guint n_valid = 0;

    for (guint trial = 0; trial < 400; trial++) {
        g_autoptr(RtExperiment) experiment =
            make_experiment(rand, rt_systems_get(trial % rt_systems_count()));

        if (!rt_experiment_check(experiment, NULL))
            continue;
        assert_round_trip(experiment, RT_JSON_MINIMAL);
        assert_round_trip(experiment, RT_JSON_COMPLETE);
        n_valid++;
    }
    g_assert_cmpuint(n_valid, >, 150);
}

static void test_every_cut_is_refused_with_a_place(void)
{
    const char *text =
        "{\"system\": \"pursuit\", /* é */ \"name\": \"a\\u00e9\\ud83d\\ude00\",\n"
        " \"sweep\": {\"noise\": [0, 0.25], \"hidden\": {\"from\": 1, \"to\": 3, \"step\": 1}}}";

    for (gsize size = 0; size <= strlen(text); size++) {
        g_autoptr(GBytes) bytes = g_bytes_new(text, size);
        g_autoptr(GError) error = NULL;
        g_autoptr(RtExperiment) experiment = rt_experiment_parse(bytes, NULL, &error);

        if (size < strlen(text))
            fixture_assert_error(&error, RT_ERROR_INPUT, ", column ");
        else
            g_assert_cmpstr(rt_experiment_get_name(experiment), ==, "aé😀");
    }
}

static void test_differences_are_named(void)
{
    static const char *const cases[][2] = {
        {"seed=2", "“seed” was “1” and is now “2”"},
        {"runs=99", "“runs” was “100” and is now “99”"},
        {"population=32", "“population” was “64” and is now “32”"},
        {"noise=0.2", "“noise” no longer takes the value “0”"},
        {"predators=[1, 2]", "“predators” no longer takes the value “3”"},
        {"runs=101", NULL},
        {"noise=[0.4, 0.2, 0]", NULL},
        {"predators=[2, 3]", NULL},
    };
    g_autoptr(RtExperiment) earlier =
        fixture_experiment("'system': 'pursuit', 'sweep': {'noise': [0, 0.2]}");

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(RtExperiment) experiment = rt_experiment_copy(earlier);
        g_autoptr(GError) error = NULL;

        g_assert_true(rt_experiment_assign(experiment, cases[i][0], NULL));
        g_assert_cmpint(rt_experiment_extends(experiment, earlier, &error), ==,
                        cases[i][1] == NULL);
        if (cases[i][1] != NULL)
            fixture_assert_error(&error, RT_ERROR_INPUT, cases[i][1]);
    }
}

static void assert_saves_and_loads(const RtExperiment *experiment, const char *name,
                                   const char *reference)
{
    g_autofree char *path = fixture_path(name);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;

    rt_experiment_save_portable(experiment, path, RT_JSON_MINIMAL, &error);
    g_assert_no_error(error);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_nonnull(strstr(text, reference));

    g_autoptr(RtExperiment) loaded = rt_experiment_load(path, &error);
    g_assert_no_error(error);
    g_assert_true(rt_experiment_equal(loaded, experiment));
}

static void test_saving_keeps_attached_files(void)
{
    g_autofree char *recording = fixture_write_recording("a/play/me.rtrec", 0);
    g_autoptr(RtExperiment) experiment =
        fixture_experiment("'system': 'duel', 'parameters': {'recording': 'a/play/me.rtrec'}");
    g_autofree char *namesake = fixture_write_recording("d/me.rtrec", 1);
    const RtAttachment *other = rt_attachment_load(namesake, NULL);

    assert_saves_and_loads(experiment, "a/play/near.json", "\"me.rtrec\"");
    assert_saves_and_loads(experiment, "c/far.json", "\"me.rtrec\"");
    g_unlink(recording);
    assert_saves_and_loads(experiment, "d/lost.json", "-me.rtrec\"");
    g_assert_true(rt_attachment_load(namesake, NULL) == other);
}

static void test_saving_spares_results(void)
{
    g_autoptr(RtExperiment) experiment = fixture_experiment(TINY_PURSUIT ", 'runs': 1");
    g_autofree char *path = fixture_path("results.rtevo");
    g_autoptr(GError) error = NULL;

    fixture_run(experiment, path);
    guint64 hash = fixture_hash_runs(path);
    g_assert_false(rt_experiment_save_portable(experiment, path, RT_JSON_MINIMAL, &error));
    fixture_assert_error(&error, RT_ERROR_INPUT, "results file");
    g_assert_cmpuint(fixture_hash_runs(path), ==, hash);
}

static void test_presets_can_run(void)
{
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < rt_presets_count(); i++) {
        const RtPreset *preset = rt_presets_get(i);
        g_autoptr(RtExperiment) experiment = rt_preset_load(preset);

        g_assert_true(rt_presets_find(preset->key, NULL) == preset);
        g_assert_true(rt_runner_check(experiment, (RtShard){0}, NULL));
        assert_round_trip(experiment, RT_JSON_MINIMAL);
    }

    g_autoptr(RtExperiment) paper = rt_preset_load(rt_presets_find(" Noise tolerance", NULL));
    g_assert_cmpuint(rt_experiment_count_runs(paper), ==, 4 * 5 * 100);
    g_assert_null(rt_presets_find("quik", &error));
    fixture_assert_error(&error, RT_ERROR_INPUT, "Did you mean “quick”?");
}

static void test_kernels_pass_their_self_check(void)
{
    g_autoptr(GError) error = NULL;
    RtKernel best = RT_KERNEL_SCALAR;
    RtKernel chosen;

    for (RtKernel kernel = 0; kernel < RT_N_KERNELS; kernel++) {
        if (rt_systems_choose_kernel(rt_kernel_get_name(kernel), &chosen, &error))
            best = chosen;
        else
            fixture_assert_error(&error, RT_ERROR_INPUT, "auto, scalar");
        g_assert_cmpint(best == kernel, ==, rt_kernel_is_available(kernel));
    }
    g_assert_true(rt_systems_choose_kernel("Auto", &chosen, NULL));
    g_assert_cmpint(chosen, ==, best);
}

int main(int argc, char **argv)
{
    fixture_init(&argc, &argv);
    g_test_add_func("/experiment/cells-vary-last-key-fastest", test_cells_vary_last_key_fastest);
    g_test_add_func("/experiment/range-equals-its-decimals", test_range_equals_its_decimals);
    g_test_add_func("/experiment/range-of-degrees-equals-the-list",
                    test_range_of_degrees_equals_the_list);
    g_test_add_func("/experiment/edits-keep-places-and-copies", test_edits_keep_places_and_copies);
    g_test_add_func("/experiment/any-experiment-round-trips", test_any_experiment_round_trips);
    g_test_add_func("/experiment/every-cut-is-refused-with-a-place",
                    test_every_cut_is_refused_with_a_place);
    g_test_add_func("/experiment/differences-are-named", test_differences_are_named);
    g_test_add_func("/experiment/saving-keeps-attached-files", test_saving_keeps_attached_files);
    g_test_add_func("/experiment/saving-spares-results", test_saving_spares_results);
    g_test_add_func("/experiment/presets-can-run", test_presets_can_run);
    g_test_add_func("/experiment/kernels-pass-their-self-check",
                    test_kernels_pass_their_self_check);
    return g_test_run();
}
