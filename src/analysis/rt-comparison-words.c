#include "rt-comparison.h"

#include <glib/gi18n.h>
#include <math.h>

#define SMALLEST_P 0.001
#define MAX_DECIMALS 6

typedef enum {
    FINDING_TOO_FEW,
    FINDING_SAME,
    FINDING_NONE,
    FINDING_UNSURE,    /* the interval leaves out 0, but the corrected test is not convinced */
    FINDING_RANK_ONLY, /* the reverse: a rank test is convinced, and the mean's interval is not */
    FINDING_CLEAR,
} Finding;

/* A difference as a reader sees it: in points for a percentage, and sensibly rounded. */
typedef struct {
    RtInterval interval;
    int decimals;
    const char *unit; /* nullable */
} Shown;

static const RtMeasure *get_measure(const RtComparison *comparison)
{
    return &comparison->a->settings.system->outcomes[comparison->outcome];
}

static Finding classify(const RtComparison *comparison)
{
    const RtInterval difference = comparison->result.difference;
    const gboolean spans_zero = difference.low <= 0 && difference.high >= 0;

    if (isnan(difference.low))
        return FINDING_TOO_FEW;
    if (difference.low == 0 && difference.high == 0)
        return FINDING_SAME;
    if (!rt_comparison_is_clear(comparison))
        return spans_zero ? FINDING_NONE : FINDING_UNSURE;
    return spans_zero && !isnan(comparison->result.vargha_delaney_a) ? FINDING_RANK_ONLY
                                                                     : FINDING_CLEAR;
}

static Shown show(const RtComparison *comparison)
{
    const RtMeasure *measure = get_measure(comparison);
    const gboolean in_points =
        measure->type == RT_MEASURE_YES_NO || measure->type == RT_MEASURE_SHARE;
    const double scale = in_points ? 100 : 1;
    const RtInterval raw = comparison->result.difference;
    Shown shown = {.interval = {raw.value * scale, raw.low * scale, raw.high * scale}};
    const double width = shown.interval.high - shown.interval.low;
    double span = width > 0 ? width : fabs(shown.interval.value);

    if (in_points)
        shown.unit = C_("unit of a difference of percentages", "points");
    else if (measure->unit != NULL)
        shown.unit = _(measure->unit);
    /* Enough decimals for the interval to be five units of the last one wide. */
    while (span < 5 && shown.decimals < MAX_DECIMALS) {
        span *= 10;
        shown.decimals++;
    }
    return shown;
}

/* In local digits, with a true minus sign. @plus stands before a positive number. */
static char *spell(const Shown *shown, double number, const char *plus)
{
    g_autofree char *digits = g_strdup_printf("%.*f", shown->decimals, fabs(number));
    const gboolean is_zero = strpbrk(digits, "123456789") == NULL;

    return g_strconcat(is_zero ? "" : number < 0 ? "−" : plus, digits, NULL);
}

char *rt_comparison_format_p(double p)
{
    if (isnan(p))
        return g_strdup("");
    return p < SMALLEST_P ? g_strdup_printf("< %.3f", SMALLEST_P) : g_strdup_printf("%.3f", p);
}

/* With no-break spaces, so that it stays on one line. */
static char *state_p(double p)
{
    return g_strdup_printf("p\u00a0%c\u00a0%.3f", p < SMALLEST_P ? '<' : '=', fmax(p, SMALLEST_P));
}

static char *describe_clear(const RtComparison *comparison)
{
    const RtMeasure *measure = get_measure(comparison);
    const Shown shown = show(comparison);
    const RtInterval interval = shown.interval;
    const gboolean more = interval.value > 0;
    g_autofree char *size = spell(&shown, fabs(interval.value), "");
    g_autofree char *least = spell(&shown, more ? interval.low : -interval.high, "");
    g_autofree char *most = spell(&shown, more ? interval.high : -interval.low, "");
    g_autofree char *phrase =
        g_strdup_printf(_(more ? measure->more_phrase : measure->less_phrase), size);
    g_autofree char *p = state_p(comparison->p_holm);

    /* Translators: as in "catches 17 points more often, 13 to 21, p < 0.001". */
    return g_strdup_printf(_("%s, %s to %s, %s"), phrase, least, most, p);
}

static char *describe_unclear(const RtComparison *comparison, Finding finding)
{
    const Shown shown = show(comparison);
    g_autofree char *low = spell(&shown, shown.interval.low, "+");
    g_autofree char *end = spell(&shown, shown.interval.high, "+");
    g_autofree char *high = g_strjoin(" ", end, shown.unit, NULL);
    g_autofree char *p = state_p(comparison->p_holm);

    if (finding == FINDING_UNSURE)
        return g_strdup_printf(
            _("no clear difference: the interval is %s to %s, but the corrected test gives %s"),
            low, high, p);
    if (finding == FINDING_RANK_ONLY)
        return g_strdup_printf(
            _("a difference in ranks, %s, but no clear one in the mean: %s to %s"), p, low, high);
    return g_strdup_printf(_("no clear difference: anything from %s to %s is plausible"), low,
                           high);
}

char *rt_comparison_describe_finding(const RtComparison *comparison)
{
    const Finding finding = classify(comparison);

    if (finding == FINDING_TOO_FEW)
        return g_strdup(_("too few runs to tell"));
    if (finding == FINDING_SAME)
        return g_strdup(_("no difference in any run"));
    return finding == FINDING_CLEAR ? describe_clear(comparison)
                                    : describe_unclear(comparison, finding);
}

char *rt_comparison_describe(const RtComparison *comparison)
{
    g_autofree char *finding = rt_comparison_describe_finding(comparison);

    if (classify(comparison) == FINDING_CLEAR)
        /* Translators: two cells, then a finding such as "catches 17 points more often, …". */
        return g_strdup_printf(_("Compared with “%s”, “%s” %s."), comparison->a->label,
                               comparison->b->label, finding);
    /* Translators: a measure, two cells, then a finding such as "no clear difference: …". */
    return g_strdup_printf(_("%s, from “%s” to “%s”: %s."), _(get_measure(comparison)->label),
                           comparison->a->label, comparison->b->label, finding);
}
