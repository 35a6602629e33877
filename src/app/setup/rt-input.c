#include "rt-input.h"

#include <glib/gi18n.h>

#include "rt-dialogs.h"

typedef struct {
    RtSlot slot;
    gboolean is_quiet;
} RtInputPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(RtInput, rt_input, ADW_TYPE_BIN)

static guint edited_signal;

RtInput *rt_input_new(GType type, RtSlot slot)
{
    RtInput *self = g_object_new(type, NULL);
    RtInputPrivate *priv = rt_input_get_instance_private(self);

    priv->slot = slot;
    RT_INPUT_GET_CLASS(self)->set_up(self, slot);
    return self;
}

RtSlot rt_input_get_slot(RtInput *self)
{
    const RtInputPrivate *priv = rt_input_get_instance_private(self);

    return priv->slot;
}

void rt_input_show(RtInput *self, const RtExperiment *experiment)
{
    RtInputPrivate *priv = rt_input_get_instance_private(self);

    priv->is_quiet = TRUE;
    RT_INPUT_GET_CLASS(self)->show(self, priv->slot, experiment);
    priv->is_quiet = FALSE;
}

gboolean rt_input_apply(RtInput *self, RtExperiment *experiment, GError **error)
{
    return RT_INPUT_GET_CLASS(self)->apply(self, rt_input_get_slot(self), experiment, error);
}

static void announce(RtInput *self, gboolean is_typing)
{
    const RtInputPrivate *priv = rt_input_get_instance_private(self);

    if (!priv->is_quiet)
        g_signal_emit(self, edited_signal, 0, is_typing);
}

void rt_input_edited(RtInput *self)
{
    announce(self, FALSE);
}

void rt_input_typed(RtInput *self)
{
    announce(self, TRUE);
}

void rt_slot_name_control(RtSlot slot, gpointer control, const char *format)
{
    g_autofree char *name = g_strdup_printf(format, _(slot.parameter->label));

    rt_set_accessible_label(control, name);
}

static void rt_input_class_init(RtInputClass *klass)
{
    edited_signal = g_signal_new("edited", RT_TYPE_INPUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void rt_input_init(RtInput *self)
{
}
