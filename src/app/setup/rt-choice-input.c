#include "rt-choice-input.h"

#include <glib/gi18n.h>

struct _RtChoiceInput {
    RtInput parent_instance;

    GtkDropDown *list; /* one of the two is NULL */
    GtkSwitch *toggle;
};

G_DEFINE_FINAL_TYPE(RtChoiceInput, rt_choice_input, RT_TYPE_INPUT)

static GListModel *list_choices(const RtParameter *parameter)
{
    GtkStringList *labels = gtk_string_list_new(NULL);

    for (const RtChoice *choice = parameter->choices; choice->key != NULL; choice++)
        gtk_string_list_append(labels, _(choice->label));
    return G_LIST_MODEL(labels);
}

static void set_up(RtInput *input, RtSlot slot)
{
    RtChoiceInput *self = RT_CHOICE_INPUT(input);
    GtkWidget *control;

    if (slot.parameter->type == RT_PARAMETER_BOOLEAN) {
        control = gtk_switch_new();
        self->toggle = GTK_SWITCH(control);
        gtk_widget_set_halign(control, GTK_ALIGN_END);
        g_signal_connect_swapped(control, "notify::active", G_CALLBACK(rt_input_edited), self);
    } else {
        control = gtk_drop_down_new(list_choices(slot.parameter), NULL);
        self->list = GTK_DROP_DOWN(control);
        g_signal_connect_swapped(control, "notify::selected", G_CALLBACK(rt_input_edited), self);
    }
    rt_slot_name_control(slot, control, "%s");
    adw_bin_set_child(ADW_BIN(self), control);
}

static void show(RtInput *input, RtSlot slot, const RtExperiment *experiment)
{
    RtChoiceInput *self = RT_CHOICE_INPUT(input);
    guint position = (guint)rt_slot_get_value(slot, experiment).number;

    if (self->toggle != NULL)
        gtk_switch_set_active(self->toggle, position != 0);
    else
        gtk_drop_down_set_selected(self->list, position);
}

static gboolean apply(RtInput *input, RtSlot slot, RtExperiment *experiment, GError **error)
{
    RtChoiceInput *self = RT_CHOICE_INPUT(input);
    guint position = self->toggle != NULL ? (guint)gtk_switch_get_active(self->toggle)
                                          : gtk_drop_down_get_selected(self->list);

    rt_slot_set_value(slot, experiment, rt_value_of(position));
    return TRUE;
}

static void rt_choice_input_class_init(RtChoiceInputClass *klass)
{
    RtInputClass *input_class = RT_INPUT_CLASS(klass);

    input_class->set_up = set_up;
    input_class->show = show;
    input_class->apply = apply;
}

static void rt_choice_input_init(RtChoiceInput *self)
{
}
