/* Controls for the parameters that may change during a run: sliders for the main ones, and the
 * rest in a menu. Its buttons are the actions watch.restart and watch.keep.
 *
 * Signal "tuned": a person changed one, and the settings pass their check. */
#pragma once

#include "rt-system.h"

#include <gtk/gtk.h>

#define RT_TYPE_SANDBOX_BAR (rt_sandbox_bar_get_type())
G_DECLARE_FINAL_TYPE(RtSandboxBar, rt_sandbox_bar, RT, SANDBOX_BAR, GtkBox)

/* Copies @settings, and makes the controls for their system. */
void rt_sandbox_bar_set_settings(RtSandboxBar *self, const RtSettings *settings);

/* With every change so far. Borrowed. */
const RtSettings *rt_sandbox_bar_get_settings(RtSandboxBar *self);
