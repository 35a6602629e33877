/* The workbench: the sidebar, and the three pages of the selected experiment. Its commands are in
 * rt-file-actions.h and rt-project-actions.h. */
#pragma once

#include <adwaita.h>

#include "rt-library.h"

#define RT_TYPE_WINDOW (rt_window_get_type())
G_DECLARE_FINAL_TYPE(RtWindow, rt_window, RT, WINDOW, AdwApplicationWindow)

/* @application is nullable. @settings are rt_preferences_new()'s. */
RtWindow *rt_window_new(GtkApplication *application, RtLibrary *library, GSettings *settings);

/* NULL once the window is destroyed. */
RtLibrary *rt_window_get_library(RtWindow *self);

/* The selected project; NULL if the library is empty. */
RtProject *rt_window_get_project(RtWindow *self);

/* Selects @project and turns to @page: "setup", "watch", "compare", or NULL to stay. */
void rt_window_show(RtWindow *self, RtProject *project, const char *page);

gboolean rt_window_is_on_page(RtWindow *self, const char *page);

/* Takes in whatever is being typed on the Set up page, which may select a copy. If a value there
 * is refused, it shows that and returns NULL; otherwise the selected project. */
RtProject *rt_window_commit(RtWindow *self);

/* Whether the Set up page holds something for rt_window_commit() to take in. */
gboolean rt_window_is_being_edited(RtWindow *self);

/* A toast whose button shows @project on @page. */
void rt_window_offer(RtWindow *self, const char *text, const char *button, RtProject *project,
                     const char *page);

/* The next run that the library keeps is played on Watch, instead of being offered. */
void rt_window_replay_next_kept(RtWindow *self);

/* @action is the name of one of the window's, without "win.". */
void rt_window_enable(RtWindow *self, const char *action, gboolean enabled);
