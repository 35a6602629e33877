/* The plots of the run in an arena view, and the plot of a project's sweep. It works only while it
 * is on screen.
 *
 * Signal "cell-activated" (guint cell): a point of the sweep was chosen. */
#pragma once

#include "rt-arena-view.h"

#define RT_TYPE_LIVE_PLOTS (rt_live_plots_get_type())
G_DECLARE_FINAL_TYPE(RtLivePlots, rt_live_plots, RT, LIVE_PLOTS, GtkWidget)

/* Once, before it is shown. */
void rt_live_plots_follow(RtLivePlots *self, RtArenaView *view);

/* @project is nullable. */
void rt_live_plots_set_project(RtLivePlots *self, RtProject *project);
