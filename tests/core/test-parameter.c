#include "rt-error.h"
#include "rt-parameter.h"
#include "rt-text.h"

#include <string.h>

static const RtChoice variants[] = {{"baseline", "Baseline"}, {"gap_seeking", "Gaps"}, {NULL}};
static const RtParameter noise = {"noise", RT_PARAMETER_REAL,          0.2, 0,
                                  2,       .flags = RT_PARAMETER_OF_PI};
static const RtParameter runs = {"runs", RT_PARAMETER_INTEGER, 100, 1, 5000};
static const RtParameter adapt = {"adapt", RT_PARAMETER_BOOLEAN, 1};
static const RtParameter variant = {"variant", RT_PARAMETER_CHOICE, .choices = variants};
static const RtParameter recording = {"recording", RT_PARAMETER_FILE};

static void test_spellings(void)
{
    static const struct {
        const RtParameter *parameter;
        const char *typed;
        const char *clean;
    } cases[] = {
        {&noise, "0.2", "0.2"},
        {&noise, " 0,2\u00a0", "0.2"},
        {&noise, "0.2π", "0.2"},
        {&noise, "0,2 * Pi", "0.2"},
        {&noise, "36°", "0.2"},
        {&noise, "12.6 deg", "0.07"},
        {&noise, "π", "1"},
        {&noise, ".5", "0.5"},
        {&noise, "0,125", "0.125"},
        {&noise, "1.125", "1.125"},
        {&noise, "-0", "0"},
        {&runs, "64.0", "64"},
        {&runs, "1e3", "1000"},
        {&runs, "+7", "7"},
        {&adapt, "FALSE", "false"},
        {&adapt, "on", "true"},
        {&variant, " Baseline ", "baseline"},
        {&variant, "Gap-seeking", "gap_seeking"},
        {&recording, "", ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        RtValue value;

        rt_parameter_parse(cases[i].parameter, cases[i].typed, &value, &error);
        g_assert_no_error(error);
        g_autofree char *clean = rt_parameter_format(cases[i].parameter, value);
        g_assert_cmpstr(clean, ==, cases[i].clean);
    }
}

static void test_refusals_name_key_value_and_range(void)
{
    static const struct {
        const RtParameter *parameter;
        const char *typed;
        const char *hint;
    } cases[] = {
        {&noise, "-0.1", "from 0 to 2"},          {&noise, "NaN", "from 0 to 2"},
        {&noise, "1e999", "from 0 to 2"},         {&noise, "0x1", "from 0 to 2"},
        {&noise, "0.1.2", "from 0 to 2"},         {&noise, "", "from 0 to 2"},
        {&runs, "64.5", "whole number"},          {&runs, "1,000", "whole number"},
        {&runs, "1.000", "whole number"},         {&runs, "5001", "to 5000"},
        {&adapt, "2", "true or false"},           {&variant, "basleine", "mean “baseline”"},
        {&variant, "0", "baseline, gap_seeking"}, {&recording, "/", "not a regular file"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        RtValue value = rt_value_of(1);

        g_assert_false(rt_parameter_parse(cases[i].parameter, cases[i].typed, &value, &error));
        g_assert_error(error, RT_ERROR, RT_ERROR_INPUT);
        g_assert_nonnull(strstr(error->message, cases[i].parameter->key));
        g_assert_nonnull(strstr(error->message, cases[i].typed));
        g_assert_nonnull(strstr(error->message, cases[i].hint));
        g_assert_cmpfloat(value.number, ==, 1);
    }
}

static void test_suggestions(void)
{
    static const char *const keys[] = {"noise", "population", "mutation_scale", NULL};

    g_assert_cmpstr(rt_text_suggest_key("populaton", keys), ==, "population");
    g_assert_cmpstr(rt_text_suggest_key("Nosie", keys), ==, "noise");
    g_assert_cmpstr(rt_text_suggest_key("mutation", keys), ==, "mutation_scale");
    g_assert_null(rt_text_suggest_key("colour", keys));
}

static void test_files_are_equal_by_content(void)
{
    g_autoptr(GBytes) one = g_bytes_new_static("abc", 3);
    g_autoptr(GBytes) other = g_bytes_new_static("abd", 3);
    RtValue first = {.file = rt_attachment_intern("first", one)};

    g_assert_true(g_str_has_prefix(first.file->sha256, "ba7816bf8f01cfea"));
    g_assert_true(rt_attachment_intern("first", one) == first.file);
    g_assert_true(rt_value_equal(first, (RtValue){.file = rt_attachment_intern("second", one)}));
    g_assert_false(rt_value_equal(first, (RtValue){.file = rt_attachment_intern("first", other)}));
    g_assert_false(rt_value_equal(first, rt_value_of(0)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parameter/spellings", test_spellings);
    g_test_add_func("/parameter/refusals", test_refusals_name_key_value_and_range);
    g_test_add_func("/parameter/suggestions", test_suggestions);
    g_test_add_func("/parameter/files-are-equal-by-content", test_files_are_equal_by_content);
    return g_test_run();
}
