#include "rt-number-sweep-input.h"

#include <glib/gi18n.h>
#include <math.h>

#include "rt-number.h"
#include "rt-text.h"
#include "rt-typed-values.h"

/* An entry would silently cut a much longer list short. */
#define MAX_LISTED 1000

struct _RtNumberSweepInput {
    RtInput parent_instance;

    GtkWidget *layout;
    GtkToggleButton *list_button;
    GtkToggleButton *range_button;
    GtkEntry *list;
    GtkEditable *from;
    GtkEditable *to;
    GtkEditable *step;

    gboolean is_filling;
};

G_DEFINE_FINAL_TYPE(RtNumberSweepInput, rt_number_sweep_input, RT_TYPE_INPUT)

/* The range that spans a list with about as many values. */
static RtRange span_values(const RtParameter *parameter, const RtSweep *sweep)
{
    RtRange range = {INFINITY, -INFINITY, parameter->step};

    for (guint i = 0; i < sweep->n_values; i++) {
        range.from = MIN(range.from, sweep->values[i].number);
        range.to = MAX(range.to, sweep->values[i].number);
    }
    if (sweep->n_values > 1) {
        double span = range.to - range.from;
        guint n_parts = sweep->n_values - 1;

        /* A few more values, if that gives a round step. Either way it reaches both ends. */
        for (guint n = n_parts; n <= 2 * n_parts; n++) {
            double steps = span / n / parameter->step;

            if (fabs(steps - round(steps)) < 1e-6 && steps > 0.5)
                return (RtRange){range.from, range.to,
                                 rt_number_tidy(round(steps) * parameter->step)};
        }
        range.step =
            rt_number_tidy(parameter->type == RT_PARAMETER_INTEGER ? span : span / n_parts);
    }
    return range;
}

static void write_number(GtkEditable *entry, double number)
{
    char text[RT_NUMBER_SIZE];

    gtk_editable_set_text(entry, rt_number_format_local(number, text));
}

static void fill_entries(RtNumberSweepInput *self, RtSlot slot, const RtSweep *sweep)
{
    RtRange range = sweep->is_range ? sweep->range : span_values(slot.parameter, sweep);
    gboolean is_listed = sweep->n_values <= MAX_LISTED;
    g_autofree char *list = rt_typed_list_format(sweep->values, is_listed ? sweep->n_values : 0);

    self->is_filling = TRUE;
    gtk_editable_set_text(GTK_EDITABLE(self->list), list);
    gtk_entry_set_placeholder_text(self->list, is_listed ? NULL : _("Too many values to show"));
    write_number(self->from, range.from);
    write_number(self->to, range.to);
    write_number(self->step, range.step);
    self->is_filling = FALSE;
}

static gboolean apply_list(RtNumberSweepInput *self, RtSlot slot, RtExperiment *experiment,
                           GError **error)
{
    g_autoptr(GArray) values =
        rt_typed_list_parse(slot.parameter, gtk_editable_get_text(GTK_EDITABLE(self->list)), error);

    return values != NULL && rt_experiment_sweep_list(experiment, rt_slot_get_index(slot),
                                                      (RtValue *)values->data, values->len, error);
}

static gboolean apply_range(RtNumberSweepInput *self, RtSlot slot, RtExperiment *experiment,
                            GError **error)
{
    g_autofree char *step = rt_number_delocalize(gtk_editable_get_text(self->step));
    g_autofree char *shown = rt_text_excerpt(gtk_editable_get_text(self->step));
    RtValue from;
    RtValue to;
    RtRange range;

    if (!rt_typed_value_parse(slot.parameter, gtk_editable_get_text(self->from), &from, error) ||
        !rt_typed_value_parse(slot.parameter, gtk_editable_get_text(self->to), &to, error))
        return FALSE;
    range = (RtRange){.from = from.number, .to = to.number};
    if (!rt_parameter_parse_number(slot.parameter, step, &range.step))
        return rt_fail(error, RT_ERROR_INPUT, _("The step cannot be “%s”: it must be a number"),
                       shown);
    return rt_experiment_sweep_range(experiment, rt_slot_get_index(slot), range, error);
}

static gboolean apply(RtInput *input, RtSlot slot, RtExperiment *experiment, GError **error)
{
    RtNumberSweepInput *self = RT_NUMBER_SWEEP_INPUT(input);

    if (gtk_toggle_button_get_active(self->range_button))
        return apply_range(self, slot, experiment, error);
    return apply_list(self, slot, experiment, error);
}

/* The new form starts from what the old one held. */
static void on_form_changed(RtNumberSweepInput *self)
{
    RtSlot slot = rt_input_get_slot(RT_INPUT(self));
    g_autoptr(RtExperiment) scratch = rt_experiment_new(slot.system);
    gboolean was_list = gtk_toggle_button_get_active(self->range_button);

    if (self->is_filling)
        return;
    if ((was_list ? apply_list : apply_range)(self, slot, scratch, NULL))
        fill_entries(self, slot, rt_slot_get_sweep(slot, scratch));
    rt_input_edited(RT_INPUT(self));
}

static void on_text_changed(RtNumberSweepInput *self)
{
    if (!self->is_filling)
        rt_input_typed(RT_INPUT(self));
}

static void set_up(RtInput *input, RtSlot slot)
{
    RtNumberSweepInput *self = RT_NUMBER_SWEEP_INPUT(input);

    if (slot.parameter->flags & RT_PARAMETER_MAIN)
        gtk_orientable_set_orientation(GTK_ORIENTABLE(self->layout), GTK_ORIENTATION_VERTICAL);
    /* Translators: in these six names for screen readers, %s is a parameter. */
    rt_slot_name_control(slot, self->list_button, _("%s as a list"));
    rt_slot_name_control(slot, self->range_button, _("%s as a range"));
    rt_slot_name_control(slot, self->list, _("Values of %s"));
    rt_slot_name_control(slot, self->from, _("%s from"));
    rt_slot_name_control(slot, self->to, _("%s to"));
    rt_slot_name_control(slot, self->step, _("%s in steps of"));
}

static void show(RtInput *input, RtSlot slot, const RtExperiment *experiment)
{
    RtNumberSweepInput *self = RT_NUMBER_SWEEP_INPUT(input);
    const RtSweep *sweep = rt_slot_get_sweep(slot, experiment);

    self->is_filling = TRUE;
    gtk_toggle_button_set_active(sweep->is_range ? self->range_button : self->list_button, TRUE);
    fill_entries(self, slot, sweep);
}

static gboolean grab_focus(GtkWidget *widget)
{
    RtNumberSweepInput *self = RT_NUMBER_SWEEP_INPUT(widget);

    return gtk_widget_grab_focus(gtk_toggle_button_get_active(self->range_button)
                                     ? GTK_WIDGET(self->from)
                                     : GTK_WIDGET(self->list));
}

static void rt_number_sweep_input_class_init(RtNumberSweepInputClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    RtInputClass *input_class = RT_INPUT_CLASS(klass);

    input_class->set_up = set_up;
    input_class->show = show;
    input_class->apply = apply;
    widget_class->grab_focus = grab_focus;

    gtk_widget_class_set_template_from_resource(
        widget_class, "/org/example/RtEvo/setup/rt-number-sweep-input.ui");
    gtk_widget_class_bind_template_child(widget_class, RtNumberSweepInput, layout);
    gtk_widget_class_bind_template_child(widget_class, RtNumberSweepInput, list_button);
    gtk_widget_class_bind_template_child(widget_class, RtNumberSweepInput, range_button);
    gtk_widget_class_bind_template_child(widget_class, RtNumberSweepInput, list);
    gtk_widget_class_bind_template_child(widget_class, RtNumberSweepInput, from);
    gtk_widget_class_bind_template_child(widget_class, RtNumberSweepInput, to);
    gtk_widget_class_bind_template_child(widget_class, RtNumberSweepInput, step);
    gtk_widget_class_bind_template_callback(widget_class, on_form_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_text_changed);
    gtk_widget_class_bind_template_callback(widget_class, rt_input_edited);
}

static void rt_number_sweep_input_init(RtNumberSweepInput *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
