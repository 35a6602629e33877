/* Text for the terminal: data on standard output, messages on standard error. */
#pragma once

#include <json-glib/json-glib.h>

/* Writes UTF-8 @text to standard output, and fails if it cannot. */
gboolean rt_terminal_print(const char *text, GError **error);

/* The same for the finished @builder, indented. */
gboolean rt_terminal_print_json(JsonBuilder *builder, GError **error);

/* A line on standard error. */
void rt_terminal_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The width of the terminal at @descriptor. A file or a pipe has no limit. */
guint rt_terminal_count_columns(int descriptor);

/* The columns that @text takes on a terminal. */
guint rt_terminal_measure(const char *text);

/* Appends @text with its control characters as spaces, and pads it to @width columns. */
void rt_terminal_append_padded(GString *line, const char *text, guint width);

/* Appends @text as indented lines of at most 80 columns. */
void rt_terminal_append_wrapped(GString *page, const char *text, guint indent);
