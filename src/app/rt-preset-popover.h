/* The built-in experiments with what each shows. Choosing one activates "win.new". */
#pragma once

#include <adwaita.h>

#define RT_TYPE_PRESET_POPOVER (rt_preset_popover_get_type())
G_DECLARE_FINAL_TYPE(RtPresetPopover, rt_preset_popover, RT, PRESET_POPOVER, GtkPopover)

GtkWidget *rt_preset_popover_new(void);
