/* From positions in a chart back to its data. */
#include "rt-chart-layout-private.h"

#define REACH 2.5 /* in ems */

static void find_position(const RtChartLayout *layout, guint index, const RtChartPoint *point,
                          double *x, double *y)
{
    *x = rt_layout_map_x(layout, index, point);
    *y = rt_scale_map(&layout->y, point->y);
    if (rt_chart_get_series(layout->chart, index)->type == RT_SERIES_DISTRIBUTION &&
        isinf(point->y))
        *y = layout->plot.y;
}

gboolean rt_chart_layout_locate(const RtChartLayout *layout, guint series, guint point, double *x,
                                double *y)
{
    *x = *y = 0;
    if (!layout->has_axes || series >= layout->chart->series->len)
        return FALSE;

    const RtSeries *owner = rt_chart_get_series(layout->chart, series);

    if (point >= owner->points->len || !rt_layout_shows(layout, series))
        return FALSE;
    find_position(layout, series, rt_series_get_point(owner, point), x, y);
    return rt_rect_contains(layout->plot, *x, *y);
}

/* A tile, a bar or a distribution is hit anywhere in its area; a point by its distance. */
static double measure_distance(const RtChartLayout *layout, guint index, const RtChartPoint *point,
                               double x, double y)
{
    RtSeriesType type = rt_chart_get_series(layout->chart, index)->type;
    double point_x;
    double point_y;

    if (type == RT_SERIES_HEATMAP) {
        gboolean is_on_tile = rt_rect_contains(rt_layout_get_tile(layout, point), x, y);

        return is_on_tile && rt_rect_contains(layout->plot, x, y) ? 0 : INFINITY;
    }
    find_position(layout, index, point, &point_x, &point_y);
    if (type == RT_SERIES_BARS || type == RT_SERIES_DISTRIBUTION) {
        double across = fabs(x - point_x);

        return across <= rt_layout_get_slot_width(layout) / 2 ? 0 : across;
    }
    if (!rt_rect_contains(layout->plot, point_x, point_y))
        return INFINITY;
    return hypot(x - point_x, y - point_y);
}

static RtHit find_nearest(const RtChartLayout *layout, double x, double y)
{
    RtHit hit = {.kind = RT_HIT_NOTHING, .tag = RT_NO_TAG};
    double least = REACH * layout->em;

    for (guint i = 0; i < layout->chart->series->len; i++) {
        const RtSeries *series = rt_chart_get_series(layout->chart, i);

        for (guint j = 0; j < series->points->len && rt_layout_shows(layout, i); j++) {
            const RtChartPoint *point = rt_series_get_point(series, j);
            double distance = measure_distance(layout, i, point, x, y);

            /* Of equals, the later is drawn on top. */
            if (distance <= least) {
                least = distance;
                hit = (RtHit){RT_HIT_POINT, i, j, point->tag};
            }
        }
    }
    return hit;
}

RtHit rt_chart_layout_hit(const RtChartLayout *layout, double x, double y)
{
    double slack = layout->em / 2;
    double top = layout->never.height > 0 ? layout->never.y : layout->plot.y;
    RtRect area = {layout->plot.x - slack, top - slack, layout->plot.width + 2 * slack,
                   rt_rect_bottom(layout->plot) - top + 2 * slack};

    for (guint i = 0; i < layout->legend->len && layout->has_axes; i++) {
        const RtLegendEntry *entry = &g_array_index(layout->legend, RtLegendEntry, i);

        if (rt_rect_contains(entry->box, x, y))
            return (RtHit){.kind = RT_HIT_LEGEND, .series = entry->series, .tag = RT_NO_TAG};
    }
    if (layout->has_axes && rt_rect_contains(area, x, y))
        return find_nearest(layout, x, y);
    return (RtHit){.kind = RT_HIT_NOTHING, .tag = RT_NO_TAG};
}

void rt_chart_layout_to_data(const RtChartLayout *layout, double x, double y, double *data_x,
                             double *data_y)
{
    *data_x = rt_scale_unmap(&layout->x, x);
    *data_y = rt_scale_unmap(&layout->y, y);
}

void rt_chart_layout_zoom(const RtChartLayout *layout, RtRect box, RtViewState *view)
{
    RtScale x = layout->x;
    RtScale y = layout->y;

    if (!layout->has_axes)
        return;
    rt_scale_zoom(&x, rt_scale_unmap(&x, box.x), rt_scale_unmap(&x, rt_rect_right(box)));
    rt_scale_zoom(&y, rt_scale_unmap(&y, rt_rect_bottom(box)), rt_scale_unmap(&y, box.y));
    view->x_from = x.from;
    view->x_to = x.to;
    view->y_from = y.from;
    view->y_to = y.to;
}
