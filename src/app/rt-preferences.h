/* What the window remembers between starts. */
#pragma once

#include <gio/gio.h>

/* The program's settings, by the schema in the build tree if it runs from there, and else by the
 * installed one. */
GSettings *rt_preferences_new(void);
