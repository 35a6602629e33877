#include "rt-ticks-input.h"

#include <glib/gi18n.h>

#include "rt-dialogs.h"
#include "rt-file-input.h"

#define MAX_LABEL_CHARS 28

typedef struct {
    RtValue value;
    GtkCheckButton *button;
} Tick;

struct _RtTicksInput {
    RtInput parent_instance;

    GtkFlowBox *box;
    GtkWidget *add_button;

    GArray *ticks;
};

G_DEFINE_FINAL_TYPE(RtTicksInput, rt_ticks_input, RT_TYPE_INPUT)

static GtkCheckButton *add_tick(RtTicksInput *self, RtValue value)
{
    const RtParameter *parameter = rt_input_get_slot(RT_INPUT(self)).parameter;
    g_autofree char *text = parameter->type == RT_PARAMETER_FILE
                                ? rt_file_value_dup_name(value)
                                : rt_parameter_format_label(parameter, value);
    GtkWidget *button = gtk_check_button_new_with_label(text);
    GtkWidget *label = gtk_widget_get_last_child(button);
    Tick tick = {value, GTK_CHECK_BUTTON(button)};

    if (GTK_IS_LABEL(label)) {
        gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
        gtk_label_set_max_width_chars(GTK_LABEL(label), MAX_LABEL_CHARS);
    }
    rt_set_accessible_label(button, text);
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(rt_input_edited), self);
    gtk_flow_box_append(self->box, button);
    gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
    g_array_append_val(self->ticks, tick);
    return tick.button;
}

static void tick_value(RtInput *input, RtValue value)
{
    RtTicksInput *self = RT_TICKS_INPUT(input);

    for (guint i = 0; i < self->ticks->len; i++) {
        const Tick *tick = &g_array_index(self->ticks, Tick, i);

        if (rt_value_equal(tick->value, value)) {
            gtk_check_button_set_active(tick->button, TRUE);
            return;
        }
    }
    gtk_check_button_set_active(add_tick(self, value), TRUE);
}

static void on_add_file(RtInput *input)
{
    rt_input_choose_file(input, tick_value);
}

static void set_up(RtInput *input, RtSlot slot)
{
    RtTicksInput *self = RT_TICKS_INPUT(input);
    const RtParameter *parameter = slot.parameter;
    guint count = parameter->type == RT_PARAMETER_BOOLEAN ? 2 : 1;

    if (parameter->type == RT_PARAMETER_CHOICE)
        count = rt_parameter_count_choices(parameter);
    for (guint i = 0; i < count; i++)
        add_tick(self, rt_value_of(i));
    gtk_widget_set_visible(self->add_button, parameter->type == RT_PARAMETER_FILE);
    rt_slot_name_control(slot, self->box, _("Values of %s"));
}

static void show(RtInput *input, RtSlot slot, const RtExperiment *experiment)
{
    RtTicksInput *self = RT_TICKS_INPUT(input);
    const RtSweep *sweep = rt_slot_get_sweep(slot, experiment);

    for (guint i = 0; i < self->ticks->len; i++)
        gtk_check_button_set_active(g_array_index(self->ticks, Tick, i).button, FALSE);
    for (guint i = 0; i < sweep->n_values; i++)
        tick_value(input, sweep->values[i]);
}

static gboolean apply(RtInput *input, RtSlot slot, RtExperiment *experiment, GError **error)
{
    RtTicksInput *self = RT_TICKS_INPUT(input);
    g_autofree RtValue *values = g_new(RtValue, self->ticks->len);
    guint count = 0;

    for (guint i = 0; i < self->ticks->len; i++) {
        const Tick *tick = &g_array_index(self->ticks, Tick, i);

        if (gtk_check_button_get_active(tick->button))
            values[count++] = tick->value;
    }
    if (count == 0)
        return rt_fail(error, RT_ERROR_INPUT, "%s", _("Tick at least one value"));
    return rt_experiment_sweep_list(experiment, rt_slot_get_index(slot), values, count, error);
}

static void rt_ticks_input_finalize(GObject *object)
{
    g_array_unref(RT_TICKS_INPUT(object)->ticks);
    G_OBJECT_CLASS(rt_ticks_input_parent_class)->finalize(object);
}

static void rt_ticks_input_class_init(RtTicksInputClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    RtInputClass *input_class = RT_INPUT_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = rt_ticks_input_finalize;
    input_class->set_up = set_up;
    input_class->show = show;
    input_class->apply = apply;

    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/example/RtEvo/setup/rt-ticks-input.ui");
    gtk_widget_class_bind_template_child(widget_class, RtTicksInput, box);
    gtk_widget_class_bind_template_child(widget_class, RtTicksInput, add_button);
    gtk_widget_class_bind_template_callback(widget_class, on_add_file);
}

static void rt_ticks_input_init(RtTicksInput *self)
{
    self->ticks = g_array_new(FALSE, FALSE, sizeof(Tick));
    gtk_widget_init_template(GTK_WIDGET(self));
}
