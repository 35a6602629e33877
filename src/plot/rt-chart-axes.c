/* Fits the axes' titles and tick labels, and the colour bar, round the plot. */
#include "rt-chart-layout-private.h"

#include <glib/gi18n.h>

/* In ems. */
#define TICK_TEXT 0.92
#define LABEL_OFFSET 0.65 /* from the plot; half a line, so that corner labels miss each other */
#define TITLE_GAP 0.3

#define MAX_CATEGORY_LABELS 60

/* The labels along one axis, before they have their places. */
typedef struct {
    GPtrArray *labels;
    double values[MAX(RT_MAX_TICKS, MAX_CATEGORY_LABELS)];
    double width; /* the greatest */
    double height;
} Ruler;

static void ruler_clear(Ruler *ruler)
{
    g_clear_pointer(&ruler->labels, g_ptr_array_unref);
}

static void ruler_measure(Ruler *ruler)
{
    ruler->width = ruler->height = 0;
    for (guint i = 0; i < ruler->labels->len; i++) {
        const RtLabel *label = g_ptr_array_index(ruler->labels, i);

        ruler->width = fmax(ruler->width, label->box.width);
        ruler->height = fmax(ruler->height, label->box.height);
    }
}

static void ruler_add(Ruler *ruler, const RtChartLayout *layout, double value, const char *text)
{
    ruler->values[ruler->labels->len] = value;
    g_ptr_array_add(ruler->labels, rt_layout_new_label(layout, text, TICK_TEXT));
}

static void ruler_fill(Ruler *ruler, const RtChartLayout *layout, RtScale *scale, double spacing,
                       gboolean has_title)
{
    ruler_clear(ruler);
    ruler->labels = g_ptr_array_new_with_free_func((GDestroyNotify)rt_label_free);
    rt_scale_choose_ticks(scale, spacing);
    for (guint i = 0; i < scale->n_ticks; i++) {
        g_autofree char *text = rt_scale_format_tick(scale, i, has_title);

        ruler_add(ruler, layout, scale->ticks[i], text);
    }
    if (scale->axis->type == RT_AXIS_CATEGORY) {
        const GPtrArray *names = scale->axis->categories;
        guint first = (guint)CLAMP(ceil(scale->from), 0, names->len);
        guint end = (guint)CLAMP(floor(scale->to) + 1, first, names->len);

        for (guint i = first; i < end; i += (end - first - 1) / MAX_CATEGORY_LABELS + 1)
            ruler_add(ruler, layout, i, g_ptr_array_index(names, i));
    }
    ruler_measure(ruler);
}

/* The distance between its labels. */
static double ruler_get_pitch(const Ruler *ruler, const RtScale *scale)
{
    if (ruler->labels->len < 2)
        return fabs(scale->end - scale->start);
    return fabs(rt_scale_map(scale, ruler->values[1]) - rt_scale_map(scale, ruler->values[0]));
}

/* Shapes every label with rt_label_wrap() or rt_label_fit(). Returns whether all fit. */
static gboolean ruler_shape(Ruler *ruler, gboolean (*shape)(RtLabel *, double, double),
                            double width, double height)
{
    gboolean all_fit = TRUE;

    for (guint i = 0; i < ruler->labels->len; i++)
        all_fit &= shape(g_ptr_array_index(ruler->labels, i), width, height);
    ruler_measure(ruler);
    return all_fit;
}

static void ruler_empty(Ruler *ruler)
{
    g_ptr_array_set_size(ruler->labels, 0);
    ruler_measure(ruler);
}

typedef enum {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_BOTTOM,
} Side;

/* Hands the labels to the layout, at @edge: each one, or each second or third if they would touch.
 * They must keep within @room. */
static void ruler_place(Ruler *ruler, RtChartLayout *layout, const RtScale *scale, Side side,
                        double edge, RtRect room)
{
    double needed = side == SIDE_BOTTOM ? ruler->width + 0.3 * layout->em : ruler->height;
    guint stride = (guint)CLAMP(ceil(needed / ruler_get_pitch(ruler, scale) - 1e-9), 1, 1000);
    gsize count;
    g_autofree RtLabel **labels = (RtLabel **)g_ptr_array_steal(ruler->labels, &count);

    for (guint i = 0; i < count; i++) {
        double position = rt_scale_map(scale, ruler->values[i]);

        if (side == SIDE_BOTTOM)
            rt_label_move(labels[i], position, edge, 0.5, 0);
        else
            rt_label_move(labels[i], edge, position, side == SIDE_LEFT ? 1 : 0, 0.5);
        if (i % stride == 0 && rt_rect_encloses(room, labels[i]->box))
            g_ptr_array_add(layout->labels, labels[i]);
        else
            rt_label_free(labels[i]);
    }
}

/* An axis' label and unit in a box of this size, or NULL. */
static RtLabel *make_title(const RtChartLayout *layout, const RtAxis *axis, double length,
                           double depth)
{
    if (axis->label == NULL)
        return NULL;

    const char *unit = axis->type == RT_AXIS_PERCENT ? "%" : axis->unit;
    g_autofree char *text = unit != NULL
                                ? g_strdup_printf(C_("axis and unit", "%s (%s)"), axis->label, unit)
                                : g_strdup(axis->label);
    g_autoptr(RtLabel) title =
        rt_layout_new_label(layout, text, layout->view.is_compact ? 0.92 : 1);

    rt_label_centre_lines(title);
    if (!rt_label_fit(title, length, fmin(depth, 3 * layout->em)))
        return NULL;
    return g_steal_pointer(&title);
}

/* The title of an upright axis, for which a compact chart with its own title has no room. */
static RtLabel *make_upright_title(const RtChartLayout *layout, const RtAxis *axis, RtRect room)
{
    if (layout->view.is_compact && layout->chart->title != NULL)
        return NULL;

    RtLabel *title = make_title(layout, axis, room.height, room.width / 6);

    if (title != NULL)
        rt_label_turn(title);
    return title;
}

/* The start of a length of @size, as near to being centred on @middle as its limits allow. */
static double centre_within(double middle, double size, double low, double high)
{
    return fmax(fmin(middle - size / 2, high - size), low);
}

static void place_upright_title(RtChartLayout *layout, RtLabel *title, double x, RtRect room)
{
    double middle = (layout->y.start + layout->y.end) / 2;

    rt_label_move(title, x, centre_within(middle, title->box.height, room.y, rt_rect_bottom(room)),
                  0, 0);
    g_ptr_array_add(layout->labels, title);
}

typedef struct {
    RtChartLayout *layout;
    RtRect room; /* inside the titles */
    gboolean has_x_title;
    gboolean has_y_title;
    gboolean has_color_title;
    Ruler x;
    Ruler y;
    Ruler color;
    RtLabel *never;
} Frame;

static gboolean has_never(const RtChartLayout *layout)
{
    for (guint i = 0; i < layout->chart->series->len; i++) {
        const RtSeries *series = rt_chart_get_series(layout->chart, i);

        for (guint j = 0; j < series->distributions->len; j++) {
            if (rt_series_get_distribution(series, j)->never > 0)
                return TRUE;
        }
    }
    return FALSE;
}

/* Sets the plot's top and bottom, given the depth of the labels under it. */
static void fit_height(Frame *frame, double depth)
{
    RtChartLayout *layout = frame->layout;
    RtRect *plot = &layout->plot;
    double em = layout->em;

    plot->y = frame->room.y + fmin(0.55 * em, frame->room.height / 8);
    plot->height = fmax(rt_rect_bottom(frame->room) - LABEL_OFFSET * em - depth - plot->y, 1);
    if (has_never(layout)) {
        layout->never.y = plot->y;
        layout->never.height = fmin(3 * em, plot->height / 4);
        rt_rect_take_top(plot, layout->never.height + fmin(0.7 * em, plot->height / 8));
    }
    layout->y.start = layout->color.start = rt_rect_bottom(*plot);
    layout->y.end = layout->color.end = plot->y;
}

static void set_sides(RtChartLayout *layout, double left, double right)
{
    layout->plot.x = layout->never.x = layout->x.start = left;
    layout->plot.width = layout->never.width = fmax(right - left, 1);
    layout->x.end = rt_rect_right(layout->plot);
}

/* Labels the upright axes, and sets the plot's sides to suit. */
static void fit_width(Frame *frame)
{
    RtChartLayout *layout = frame->layout;
    RtRect room = frame->room;
    double em = layout->em;
    double spacing = (layout->view.is_compact ? 1.7 : 2) * em;
    double right = rt_rect_right(room);

    ruler_fill(&frame->y, layout, &layout->y, spacing, frame->has_y_title);
    if (layout->y.axis->type == RT_AXIS_CATEGORY)
        ruler_shape(&frame->y, rt_label_fit, 0.36 * room.width,
                    CLAMP(ruler_get_pitch(&frame->y, &layout->y), 1.5 * em, 4 * em));
    if (frame->y.width > 0.45 * room.width)
        ruler_empty(&frame->y);

    if (rt_chart_has_type(layout->chart, RT_SERIES_HEATMAP) && room.width > 12 * em) {
        ruler_fill(&frame->color, layout, &layout->color, spacing, frame->has_color_title);
        if (frame->color.width > 0.25 * room.width)
            ruler_empty(&frame->color);
        right -= frame->color.width + (0.5 + 0.9) * em;
        layout->color_bar = (RtRect){right, layout->plot.y, 0.9 * em, layout->plot.height};
        right -= 0.7 * em;
    }

    double width = fmax(frame->y.width, frame->never != NULL ? frame->never->box.width : 0);

    set_sides(layout, room.x + width + 0.5 * em, right);
}

/* Names of categories stand upright only if they can be neither wrapped nor thinned out. */
static void shape_categories(Frame *frame)
{
    RtChartLayout *layout = frame->layout;
    Ruler *ruler = &frame->x;
    double em = layout->em;
    double pitch = ruler_get_pitch(ruler, &layout->x);
    double depth = 0.36 * frame->room.height;

    if (ruler->width <= 3 * em && ruler->labels->len > 8)
        return;
    for (guint i = 0; i < ruler->labels->len; i++)
        rt_label_centre_lines(g_ptr_array_index(ruler->labels, i));
    if (ruler_shape(ruler, rt_label_wrap, pitch - 0.35 * em, fmin(depth, 4.5 * em)))
        return;
    if (pitch > depth && ruler_shape(ruler, rt_label_fit, pitch - 0.35 * em, fmin(depth, 4.5 * em)))
        return;

    ruler_fill(ruler, layout, &layout->x, 1, frame->has_x_title);
    ruler_shape(ruler, rt_label_fit, depth, CLAMP(pitch - 0.35 * em, 1.5 * em, 4 * em));
    for (guint i = 0; i < ruler->labels->len; i++)
        rt_label_turn(g_ptr_array_index(ruler->labels, i));
    ruler_measure(ruler);
}

static void label_x(Frame *frame)
{
    RtChartLayout *layout = frame->layout;
    Ruler *ruler = &frame->x;
    double em = layout->em;

    ruler_fill(ruler, layout, &layout->x, 3.4 * em, frame->has_x_title);
    if (layout->x.axis->type == RT_AXIS_CATEGORY)
        shape_categories(frame);
    else if (ruler->width + em > ruler_get_pitch(ruler, &layout->x))
        ruler_fill(ruler, layout, &layout->x, ruler->width + em, frame->has_x_title);
    if (ruler->height > 0.5 * frame->room.height)
        ruler_empty(ruler);
}

/* Narrows the plot until the last label under it is inside the chart. */
static void make_room_for_last_label(Frame *frame)
{
    RtChartLayout *layout = frame->layout;
    guint count = frame->x.labels->len;

    if (count == 0)
        return;

    const RtLabel *last = g_ptr_array_index(frame->x.labels, count - 1);
    double reach = rt_scale_map(&layout->x, frame->x.values[count - 1]) - layout->plot.x;
    double allowed = rt_rect_right(frame->room) - last->box.width / 2 - layout->plot.x;

    if (reach > allowed && allowed > reach / 2)
        set_sides(layout, layout->plot.x, layout->plot.x + layout->plot.width * allowed / reach);
}

static void place_rulers(Frame *frame)
{
    RtChartLayout *layout = frame->layout;
    RtRect plot = layout->plot;
    RtRect beside = frame->room;
    double em = layout->em;
    double under = rt_rect_bottom(plot) + LABEL_OFFSET * em;

    ruler_place(&frame->x, layout, &layout->x, SIDE_BOTTOM, under, frame->room);
    beside.height = fmin(under - beside.y, beside.height);
    if (frame->never != NULL) {
        rt_label_move(frame->never, plot.x - 0.5 * em, rt_rect_bottom(layout->never), 1, 1);
        if (rt_rect_encloses(beside, frame->never->box))
            g_ptr_array_add(layout->labels, g_steal_pointer(&frame->never));
        rt_rect_take_top(&beside, rt_rect_bottom(layout->never) - beside.y);
    }
    ruler_place(&frame->y, layout, &layout->y, SIDE_LEFT, plot.x - 0.5 * em, beside);
    if (layout->color_bar.width > 0)
        ruler_place(&frame->color, layout, &layout->color, SIDE_RIGHT,
                    rt_rect_right(layout->color_bar) + 0.5 * em, beside);
}

static void fit_frame(Frame *frame)
{
    RtChartLayout *layout = frame->layout;

    if (has_never(layout)) {
        /* Translators: beside the share of runs in which an event, such as a capture, never came.
         */
        frame->never = rt_layout_new_label(layout, _("Never (%)"), 0.82);
        rt_label_centre_lines(frame->never);
        rt_label_wrap(frame->never, 3 * layout->em, 3 * layout->em);
        if (frame->never->box.width > 0.45 * frame->room.width)
            g_clear_pointer(&frame->never, rt_label_free);
    }

    /* The labels of each axis decide the length of the other. Numbers are one line deep. */
    fit_height(frame, 1.2 * layout->em);
    fit_width(frame);
    label_x(frame);
    fit_height(frame, frame->x.height);
    if (frame->x.height > 1.5 * layout->em)
        fit_width(frame);
    if (layout->color_bar.width > 0)
        layout->color_bar.height = layout->plot.height;
    make_room_for_last_label(frame);
    place_rulers(frame);

    ruler_clear(&frame->x);
    ruler_clear(&frame->y);
    ruler_clear(&frame->color);
    g_clear_pointer(&frame->never, rt_label_free);
}

void rt_layout_place_axes(RtChartLayout *layout)
{
    const RtChart *chart = layout->chart;
    RtRect free = layout->free;
    RtRect room = free;
    double gap = TITLE_GAP * layout->em;
    RtLabel *x_title = make_title(layout, &chart->x, free.width, free.height / 5);

    if (x_title != NULL)
        room.height -= x_title->box.height + (layout->view.is_compact ? 0 : gap);

    RtLabel *y_title = make_upright_title(layout, &chart->y, room);
    RtLabel *color_title = rt_chart_has_type(chart, RT_SERIES_HEATMAP)
                               ? make_upright_title(layout, &chart->color, room)
                               : NULL;

    if (y_title != NULL)
        rt_rect_take_left(&room, y_title->box.width + gap);
    if (color_title != NULL)
        room.width -= color_title->box.width + gap;
    fit_frame(&(Frame){layout, room, x_title != NULL, y_title != NULL, color_title != NULL});

    if (x_title != NULL) {
        double x = centre_within(layout->plot.x + layout->plot.width / 2, x_title->box.width,
                                 free.x, rt_rect_right(free));

        rt_label_move(x_title, x, rt_rect_bottom(free), 0, 1);
        g_ptr_array_add(layout->labels, x_title);
    }
    if (y_title != NULL)
        place_upright_title(layout, y_title, free.x, room);
    if (color_title != NULL)
        place_upright_title(layout, color_title, rt_rect_right(room) + gap, room);
}
