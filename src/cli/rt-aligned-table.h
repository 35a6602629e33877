/* Tables for the eye: in aligned columns, with rounded numbers. */
#pragma once

#include <gio/gio.h>

/* Prints the summary of the results file at @path. Memory does not grow with its size. */
gboolean rt_aligned_table_print_summary(const char *path, GCancellable *cancellable,
                                        GError **error);
