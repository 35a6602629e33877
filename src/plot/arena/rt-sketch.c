#include "rt-sketch.h"

#include <math.h>
#include <pango/pangocairo.h>

#define SMALLEST_SHRINK 0.8

static void set_font(PangoLayout *layout, const RtTheme *theme, double size, gboolean is_bold)
{
    PangoFontDescription *font = pango_font_description_new();

    pango_font_description_set_family(font, theme->font_family);
    pango_font_description_set_absolute_size(font, round(size * 2) / 2 * PANGO_SCALE);
    pango_font_description_set_weight(font, is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
}

static double get_width(PangoLayout *layout)
{
    int width;

    pango_layout_get_size(layout, &width, NULL);
    return pango_units_to_double(width);
}

static PangoLayout *lay_out(cairo_t *cr, const RtTheme *theme, RtLettering lettering,
                            const char *text)
{
    PangoLayout *layout = pango_cairo_create_layout(cr);

    set_font(layout, theme, MAX(lettering.size, 1), lettering.is_bold);
    pango_layout_set_text(layout, text, -1);
    if (lettering.room > 0 && get_width(layout) > lettering.room) {
        double shrink = fmax(0.95 * lettering.room / get_width(layout), SMALLEST_SHRINK);

        set_font(layout, theme, MAX(lettering.size * shrink, 1), lettering.is_bold);
        pango_layout_set_width(layout, pango_units_from_double(lettering.room));
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    return layout;
}

double rt_sketch_measure(cairo_t *cr, const RtTheme *theme, RtLettering lettering, const char *text)
{
    g_autoptr(PangoLayout) layout = lay_out(cr, theme, lettering, text);

    return get_width(layout);
}

double rt_sketch_text(cairo_t *cr, const RtTheme *theme, RtLettering lettering, double x, double y,
                      const char *text)
{
    g_autoptr(PangoLayout) layout = lay_out(cr, theme, lettering, text);
    double width = get_width(layout);
    int height;

    pango_layout_get_size(layout, NULL, &height);
    rt_color_apply(lettering.color, cr);
    cairo_move_to(cr, x - lettering.align * width, y - pango_units_to_double(height) / 2);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    return width;
}

void rt_sketch_circle(cairo_t *cr, double x, double y, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    cairo_close_path(cr);
}

void rt_sketch_rounded(cairo_t *cr, RtRect rect, double radius)
{
    double inset = fmin(radius, fmin(rect.width, rect.height) / 2);
    double left = rect.x + inset, right = rect.x + rect.width - inset;
    double top = rect.y + inset, bottom = rect.y + rect.height - inset;

    cairo_new_sub_path(cr);
    cairo_arc(cr, right, top, inset, -G_PI_2, 0);
    cairo_arc(cr, right, bottom, inset, 0, G_PI_2);
    cairo_arc(cr, left, bottom, inset, G_PI_2, G_PI);
    cairo_arc(cr, left, top, inset, G_PI, 3 * G_PI_2);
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
