/* Says how many cells and runs an experiment has, and about how long they will take here. */
#pragma once

#include <gtk/gtk.h>

#include "rt-project.h"

#define RT_TYPE_SIZE_LINE (rt_size_line_get_type())
G_DECLARE_FINAL_TYPE(RtSizeLine, rt_size_line, RT, SIZE_LINE, GtkBox)

/* @project is nullable. The line follows its edits and its progress. */
void rt_size_line_set_project(RtSizeLine *self, RtProject *project);
