/* The small picture of what a main parameter does, with a caption. */
#pragma once

#include <gtk/gtk.h>

#include "rt-slot.h"

#define RT_TYPE_EFFECT_PICTURE (rt_effect_picture_get_type())
G_DECLARE_FINAL_TYPE(RtEffectPicture, rt_effect_picture, RT, EFFECT_PICTURE, GtkBox)

/* NULL if the parameter has no picture. */
RtEffectPicture *rt_effect_picture_new(RtSlot slot);

void rt_effect_picture_show(RtEffectPicture *self, const RtExperiment *experiment);
