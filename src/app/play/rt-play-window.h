/* The window in which a person plays against the learners.
 *
 * Signals:
 *   "project-added" (RtProject *)   a draft that trains on the game is in the library
 *   "replay-requested" ()           the game that the library keeps next should be shown */
#pragma once

#include <adwaita.h>

#include "rt-experiment.h"

#define RT_TYPE_PLAY_WINDOW (rt_play_window_get_type())
G_DECLARE_FINAL_TYPE(RtPlayWindow, rt_play_window, RT, PLAY_WINDOW, AdwWindow)

/* It opens on the system of the nullable @experiment. The first of its cells that has a person in
 * it is the game; without one, a game with the defaults is. */
GtkWidget *rt_play_window_new(GtkWindow *parent, const RtExperiment *experiment);
