/* The plots of the run in an arena view, and the plot of a project's sweep. It works only while it
 * is on screen.
 *
 * Signal "cell-activated" (guint cell): a point of the sweep was chosen.
 * Signal "tick-activated" (guint tick): a point of the run was. */
#pragma once

#include "rt-arena-view.h"

#define RT_TYPE_LIVE_PLOTS (rt_live_plots_get_type())
G_DECLARE_FINAL_TYPE(RtLivePlots, rt_live_plots, RT, LIVE_PLOTS, GtkWidget)

/* Once, before it is shown. */
void rt_live_plots_follow(RtLivePlots *self, RtArenaView *view);

/* With no @project there is no plot of a sweep. */
void rt_live_plots_set_project(RtLivePlots *self, RtProject *project);
