#include "rt-sketch.h"

#include "rt-label.h"

#include <math.h>

double rt_sketch_text(cairo_t *cr, const RtTheme *theme, RtLettering lettering, double x, double y,
                      const char *text)
{
    gboolean is_print = theme->kind == RT_THEME_PRINT;
    PangoContext *context = rt_label_context_new(theme, is_print);
    g_autoptr(RtLabel) label =
        rt_label_new(context, text, round(2 * lettering.size) / 2,
                     lettering.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL, lettering.color);

    g_object_unref(context);
    if (lettering.room > 0 && !rt_label_fit(label, lettering.room, label->box.height))
        return 0;
    rt_label_move(label, x, y, lettering.align, 0.5);
    rt_label_draw(label, cr, !is_print);
    return label->box.width;
}

void rt_sketch_circle(cairo_t *cr, double x, double y, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    cairo_close_path(cr);
}

void rt_sketch_arrow(cairo_t *cr, double x, double y, double dx, double dy)
{
    cairo_move_to(cr, x - dx, y - dy);
    cairo_line_to(cr, x + dx, y + dy);
    cairo_move_to(cr, x + 0.35 * dx - 0.45 * dy, y + 0.35 * dy + 0.45 * dx);
    cairo_line_to(cr, x + dx, y + dy);
    cairo_line_to(cr, x + 0.35 * dx + 0.45 * dy, y + 0.35 * dy - 0.45 * dx);
}

void rt_sketch_fill(cairo_t *cr, RtColor color)
{
    rt_color_apply(color, cr);
    cairo_fill(cr);
}

void rt_sketch_stroke(cairo_t *cr, RtColor color, double width)
{
    rt_color_apply(color, cr);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

RtRect rt_sketch_fit_square(RtRect box)
{
    double side = fmax(floor(fmin(box.width, box.height)), 1);

    return (RtRect){round(box.x + (box.width - side) / 2), round(box.y + (box.height - side) / 2),
                    side, side};
}

RtColor rt_sketch_get_shade(const RtTheme *theme, double share)
{
    return rt_color_mix(theme->background, theme->text, share);
}

void rt_sketch_floor(cairo_t *cr, const RtTheme *theme, RtRect square, guint divisions)
{
    gboolean is_plain = theme->kind == RT_THEME_LIGHT || theme->kind == RT_THEME_DARK;
    double hairline = theme->kind == RT_THEME_PRINT ? 0.5 : 1;

    cairo_rectangle(cr, square.x, square.y, square.width, square.height);
    cairo_clip(cr);
    rt_color_apply(theme->background, cr);
    cairo_paint(cr);
    for (guint i = 1; i < divisions; i++) {
        double offset = round(square.width * i / divisions);

        cairo_rectangle(cr, square.x + offset, square.y, hairline, square.height);
        cairo_rectangle(cr, square.x, square.y + offset, square.width, hairline);
    }
    rt_sketch_fill(cr, rt_color_mix(theme->background, theme->grid, 0.5));
    cairo_rectangle(cr, square.x, square.y, square.width, square.height);
    rt_sketch_stroke(cr, is_plain ? rt_sketch_get_shade(theme, 0.2) : theme->axis, 2 * hairline);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
}
