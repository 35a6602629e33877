/* One experiment in the sidebar: its name, state and progress. */
#pragma once

#include <gtk/gtk.h>

#include "rt-project.h"

#define RT_TYPE_PROJECT_ROW (rt_project_row_get_type())
G_DECLARE_FINAL_TYPE(RtProjectRow, rt_project_row, RT, PROJECT_ROW, GtkListBoxRow)

GtkWidget *rt_project_row_new(RtProject *project);
RtProject *rt_project_row_get_project(RtProjectRow *self);
