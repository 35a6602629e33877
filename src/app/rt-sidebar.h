/* The list of kept experiments, with the menu that makes new ones.
 *
 * Signal "selection-changed" (). While the library has a project, one is selected. */
#pragma once

#include <adwaita.h>

#include "rt-library.h"

#define RT_TYPE_SIDEBAR (rt_sidebar_get_type())
G_DECLARE_FINAL_TYPE(RtSidebar, rt_sidebar, RT, SIDEBAR, AdwBin)

/* Call it once. A right click on an experiment shows @row_menu. */
void rt_sidebar_set_library(RtSidebar *self, RtLibrary *library, GMenuModel *row_menu);

/* NULL if the library is empty. */
RtProject *rt_sidebar_get_selected(RtSidebar *self);
void rt_sidebar_select(RtSidebar *self, RtProject *project);

/* Moves the selection by @offset rows, if there is such a row. */
void rt_sidebar_select_next(RtSidebar *self, int offset);

void rt_sidebar_show_presets(RtSidebar *self);
