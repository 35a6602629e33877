/* The Compare page: figures, summary, tests and arenas for chosen cells of one or more experiments.
 *
 * Signal "replay-requested" (RtProject *project, guint cell, guint repeat). */
#pragma once

#include "rt-library.h"

#include <adwaita.h>

#define RT_TYPE_COMPARE_PAGE (rt_compare_page_get_type())
G_DECLARE_FINAL_TYPE(RtComparePage, rt_compare_page, RT, COMPARE_PAGE, AdwBin)

GtkWidget *rt_compare_page_new(void);

/* Shows @project, which is nullable. The other experiments of @library can be added to it. */
void rt_compare_page_set_project(RtComparePage *self, RtLibrary *library, RtProject *project);

/* Whether @project is the page's own experiment, or one added to it. */
gboolean rt_compare_page_includes(RtComparePage *self, RtProject *project);

/* Exports what is on show: the figure, or the table as CSV. */
void rt_compare_page_export(RtComparePage *self);
