#include "rt-sweep.h"

#include "rt-digest.h"
#include "rt-number.h"
#include "rt-text.h"

#include <glib/gi18n.h>
#include <math.h>

/* The share of a step by which rounding may leave the last value short of the range's end. */
#define STEP_TOLERANCE 1e-9

static gboolean check_range(RtRange range, const RtParameter *parameter, GError **error)
{
    char from[RT_NUMBER_SIZE];
    char to[RT_NUMBER_SIZE];
    char step[RT_NUMBER_SIZE];

    if (parameter->type != RT_PARAMETER_REAL && parameter->type != RT_PARAMETER_INTEGER)
        return rt_fail(error, RT_ERROR_INPUT,
                       _("“%s” is not a number, so it cannot be swept by a range. List its values"),
                       parameter->key);
    if (!rt_parameter_check(parameter, range.from, error) ||
        !rt_parameter_check(parameter, range.to, error))
        return FALSE;
    if (range.step == 0 || !isfinite(range.step))
        return rt_fail(error, RT_ERROR_INPUT, _("The step of “%s” must be a number other than 0"),
                       parameter->key);
    if (range.to != range.from && (range.to > range.from) != (range.step > 0))
        return rt_fail(
            error, RT_ERROR_INPUT,
            _("The step of “%s” points the wrong way: steps of %s from %s never reach %s"),
            parameter->key, rt_number_format(range.step, step), rt_number_format(range.from, from),
            rt_number_format(range.to, to));
    return TRUE;
}

double rt_range_count(RtRange range, const RtParameter *parameter, GError **error)
{
    if (!check_range(range, parameter, error))
        return 0;

    /* The second term is the rounding of the ends, which counts where they are large and close. */
    double slack =
        STEP_TOLERANCE + 1e-15 * MAX(fabs(range.from), fabs(range.to)) / fabs(range.step);
    return floor((range.to - range.from) / range.step + MIN(slack, 0.001)) + 1;
}

/* Rounds @number to 15 digits of @scale. Its own 15 digits would keep the error of a difference:
 * 0.3 − 3 × 0.1 must be 0. */
static double round_to_scale(double number, double scale)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    char format[16];

    g_ascii_formatd(text, sizeof text, "%.14e", scale);
    int decimals = 14 - (int)g_ascii_strtoll(strchr(text, 'e') + 1, NULL, 10);
    if (decimals < 0 || decimals > 24)
        return rt_number_tidy(number);

    g_snprintf(format, sizeof format, "%%.%df", decimals);
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL) + 0.0;
}

static double get_range_value(RtRange range, const RtParameter *parameter, guint index)
{
    double offset = index * range.step;
    double number = range.from + offset;

    if (index == 0 || parameter->type == RT_PARAMETER_INTEGER)
        return number;
    if (fabs(number - range.to) <= STEP_TOLERANCE * fabs(range.step))
        return range.to;

    /* Steps of "10°" must land on what "20°" and "30°" are read as. */
    double degrees = round(number * 180);
    if ((parameter->flags & RT_PARAMETER_OF_PI) && degrees != 0 &&
        fabs(number * 180 - degrees) < 1e-11)
        return rt_number_tidy(degrees / 180);
    return round_to_scale(number, MAX(fabs(range.from), fabs(offset)));
}

RtValue *rt_range_expand(RtRange range, const RtParameter *parameter, guint count)
{
    RtValue *values = g_new(RtValue, count);

    for (guint i = 0; i < count; i++)
        values[i] = rt_value_of(get_range_value(range, parameter, i));
    return values;
}

static guint hash_value(gconstpointer key)
{
    const RtValue *value = key;
    double number = value->number + 0.0;
    guint64 bits;

    if (value->file != NULL)
        return g_str_hash(value->file->sha256);
    memcpy(&bits, &number, sizeof bits);
    return (guint)rt_digest_add(RT_DIGEST_START, bits);
}

static gboolean equal_values(gconstpointer a, gconstpointer b)
{
    return rt_value_equal(*(const RtValue *)a, *(const RtValue *)b);
}

GHashTable *rt_values_index(const RtValue *values, guint n_values)
{
    GHashTable *index = g_hash_table_new(hash_value, equal_values);

    for (guint i = 0; i < n_values; i++)
        g_hash_table_add(index, (gpointer)&values[i]);
    return index;
}

gboolean rt_values_check(const RtValue *values, guint n_values, const RtParameter *parameter,
                         GError **error)
{
    g_autoptr(GHashTable) seen = rt_values_index(NULL, 0);

    if (n_values == 0)
        return rt_fail(error, RT_ERROR_INPUT,
                       _("The sweep of “%s” is empty: it needs at least one value"),
                       parameter->key);
    for (guint i = 0; i < n_values; i++) {
        if (!rt_parameter_check(parameter, values[i].number, error))
            return FALSE;
        if (g_hash_table_add(seen, (gpointer)&values[i]))
            continue;
        g_autofree char *text = rt_parameter_format(parameter, values[i]);
        g_autofree char *shown = rt_text_excerpt(text);
        return rt_fail(error, RT_ERROR_INPUT, _("The sweep of “%s” has the value “%s” twice"),
                       parameter->key, shown);
    }
    return TRUE;
}
