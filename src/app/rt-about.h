/* The About window, which says how to cite the two papers. */
#pragma once

#include <gtk/gtk.h>

void rt_about_show(GtkWindow *parent);
