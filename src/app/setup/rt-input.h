/* The controls that take one slot's value or sweep. Each kind is a subclass.
 *
 * Signal "edited" (gboolean is_typing): the user changed what it holds. */
#pragma once

#include <adwaita.h>

#include "rt-slot.h"

#define RT_TYPE_INPUT (rt_input_get_type())
G_DECLARE_DERIVABLE_TYPE(RtInput, rt_input, RT, INPUT, AdwBin)

struct _RtInputClass {
    AdwBinClass parent_class;

    /* Fills in the controls once the slot is known. */
    void (*set_up)(RtInput *self, RtSlot slot);
    void (*show)(RtInput *self, RtSlot slot, const RtExperiment *experiment);
    gboolean (*apply)(RtInput *self, RtSlot slot, RtExperiment *experiment, GError **error);
};

RtInput *rt_input_new(GType type, RtSlot slot);
RtSlot rt_input_get_slot(RtInput *self);

/* Takes its content from @experiment, without "edited". */
void rt_input_show(RtInput *self, const RtExperiment *experiment);

/* Puts its content into @experiment. A refusal changes nothing. */
gboolean rt_input_apply(RtInput *self, RtExperiment *experiment, GError **error);

/* For subclasses, as swapped signal handlers: a finished change, and a key stroke. */
void rt_input_edited(RtInput *self);
void rt_input_typed(RtInput *self);

/* Names @control after the parameter. @format is translated, with one %s for its label. */
void rt_slot_name_control(RtSlot slot, gpointer control, const char *format);
