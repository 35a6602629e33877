/* The real window in this process, over a library in the user's data folder. Needs a display. */
#pragma once

#include "rt-window.h"

RtWindow *rt_fixture_open_window(void);

/* Opens the experiment file at @path, runs it, turns through every page and deletes it. Aborts
 * unless the project is then finalised. */
void rt_fixture_cycle(RtWindow *window, const char *path);

/* Iterates the main loop until the weak pointer at @object is cleared, or aborts in a minute. */
void rt_fixture_wait_for_finalize(gpointer *object, const char *what);

/* Writes a tiny experiment of the system with @key, and returns its path. */
char *rt_fixture_write_experiment(const char *key);
