/* Our files in the desktop's list of recent files. */
#pragma once

#include <gtk/gtk.h>

void rt_recent_add(const char *path, gboolean is_results);

/* Keeps @menu filled with a "win.open-recent" item for each of the latest, while it lives. */
void rt_recent_fill_menu(GMenu *menu);
