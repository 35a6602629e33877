/* The plots that follow a playhead. */
#pragma once

#include "rt-arena.h"

/* Appends a chart to @charts, which owns it. */
RtChart *rt_live_chart_add(GPtrArray *charts, const char *title, const char *x_label);

/* Marks at @x the parameters that the sandbox changed before the snapshot at @index. */
void rt_live_chart_mark_changes(RtChart *chart, const GPtrArray *snapshots, guint index, double x);

/* Appends a chart of the steps played by @moment, with a line for each of @n_lines step measures.
 * The titles and labels are translated. */
typedef struct {
    guint measure;
    const char *label;
    guint color;
} RtStepLine;

RtChart *rt_live_chart_add_steps(GPtrArray *charts, const RtMoment *moment, const char *title,
                                 const RtStepLine *lines, guint n_lines);

/* Whether @moment is at the end of the last step that there is so far. */
gboolean rt_live_chart_is_at_end(const RtMoment *moment);

void rt_pursuit_add_charts(const RtMoment *moment, GPtrArray *charts);
guint rt_pursuit_count_charted(const RtMoment *moment);
