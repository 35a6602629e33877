#include "rt-terminal.h"

#include "rt-export.h"
#include "rt-number.h"

#include <sys/ioctl.h>

#define PAGE_WIDTH 80

gboolean rt_terminal_print(const char *text, GError **error)
{
    return rt_export_write_data(NULL, NULL, text, strlen(text), error);
}

static gboolean shorten_number(const GMatchInfo *match, GString *result, gpointer data)
{
    g_autofree char *token = g_match_info_fetch(match, 0);
    char digits[RT_NUMBER_SIZE];

    g_string_append(
        result, token[0] == '"' ? token : rt_number_format(g_ascii_strtod(token, NULL), digits));
    return FALSE;
}

static char *spell_json(JsonBuilder *builder)
{
    g_autoptr(JsonNode) root = json_builder_get_root(builder);
    g_autofree char *json = json_to_string(root, TRUE);
    /* JSON-GLib writes 0.2 as 0.20000000000000001. Strings are matched so as to pass over them. */
    g_autoptr(GRegex) tokens =
        g_regex_new("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\d+\\.\\d+(?:e[-+]\\d+)?", 0, 0, NULL);

    return g_regex_replace_eval(tokens, json, -1, 0, 0, shorten_number, NULL, NULL);
}

gboolean rt_terminal_print_json(JsonBuilder *builder, GError **error)
{
    g_autofree char *json = spell_json(builder);
    g_autofree char *text = g_strconcat(json, "\n", NULL);

    return rt_terminal_print(text, error);
}

void rt_terminal_say(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *valid = g_utf8_make_valid(message, -1);

    g_printerr("%s\n", valid);
}

guint rt_terminal_count_columns(int descriptor)
{
    struct winsize size;

    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return G_MAXUINT;
    return size.ws_col > 0 ? size.ws_col : PAGE_WIDTH;
}

guint rt_terminal_measure(const char *text)
{
    guint width = 0;

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);

        width += g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

void rt_terminal_append_padded(GString *line, const char *text, guint width)
{
    for (const char *c = text; *c != '\0'; c = g_utf8_next_char(c)) {
        const gunichar character = g_utf8_get_char(c);

        g_string_append_unichar(line, g_unichar_iscntrl(character) ? ' ' : character);
    }
    for (guint used = rt_terminal_measure(text); used < width; used++)
        g_string_append_c(line, ' ');
}

void rt_terminal_append_wrapped(GString *page, const char *text, guint indent)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    guint column = 0;

    for (char **word = words; *word != NULL; word++) {
        const guint width = rt_terminal_measure(*word);

        if (column > 0 && column + 1 + width > PAGE_WIDTH) {
            g_string_append_c(page, '\n');
            column = 0;
        }

        const guint gap = column == 0 ? indent : 1;

        rt_terminal_append_padded(page, "", gap);
        rt_terminal_append_padded(page, *word, 0);
        column += gap + width;
    }
    g_string_append_c(page, '\n');
}
