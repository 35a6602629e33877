#include "rt-command.h"

#include "rt-config.h"
#include "rt-text.h"

#include <glib/gi18n.h>

static GOptionContext *make_context(const RtCommand *command, GStrv *operands)
{
    const GOptionEntry remaining[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, operands},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *description = g_strdup_printf(
        "%s\n\n%s\n  rtevo-cli %s\n", _(command->details), _("Example:"), command->example);
    GOptionContext *context =
        g_option_context_new(command->usage != NULL ? _(command->usage) : NULL);

    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, description);
    if (command->options != NULL)
        g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, remaining, GETTEXT_PACKAGE);
    return context;
}

static gboolean check_operands(const RtCommand *command, GStrv operands, GError **error)
{
    const guint count = g_strv_length(operands);

    if (count < command->min_operands) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    _("An argument is missing. Usage: %s %s"), g_get_prgname(), _(command->usage));
        return FALSE;
    }
    if (count > command->max_operands) {
        g_autofree char *excerpt = rt_text_excerpt(operands[command->max_operands]);

        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("Unexpected argument “%s”"),
                    excerpt);
        return FALSE;
    }
    return TRUE;
}

/* The option that @word starts with, if it is one that takes a value. */
static const GOptionEntry *find_valued_option(const RtCommand *command, const char *word)
{
    for (const GOptionEntry *entry = command->options; entry != NULL && entry->long_name != NULL;
         entry++) {
        if (entry->arg != G_OPTION_ARG_NONE && word[0] == '-' && word[1] != '\0' &&
            (word[1] == '-' ? g_str_equal(word + 2, entry->long_name)
                            : word[1] == entry->short_name))
            return entry;
    }
    return NULL;
}

/* GLib takes "-j 8" but not "-j8", which make has taught everyone to type. */
static GStrv detach_values(const RtCommand *command, char **words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (; *words != NULL && !g_str_equal(*words, "--"); words++) {
        const char *word = *words;
        const GOptionEntry *entry = find_valued_option(command, word);

        if (entry != NULL && word[1] != '-' && word[2] != '\0') {
            g_strv_builder_add_many(builder, (const char[]){'-', word[1], '\0'}, word + 2, NULL);
            continue;
        }
        g_strv_builder_add(builder, word);
        if (entry != NULL && words[1] != NULL)
            g_strv_builder_add(builder, *++words);
    }
    g_strv_builder_addv(builder, (const char **)words);
    return g_strv_builder_end(builder);
}

gboolean rt_command_execute(const RtCommand *command, char **arguments, GError **error)
{
    g_autofree char *name = g_strconcat("rtevo-cli ", command->name, NULL);
    g_auto(GStrv) unparsed = detach_values(command, arguments);
    g_auto(GStrv) operands = NULL;
    g_autoptr(GOptionContext) context = make_context(command, &operands);

    g_set_prgname(name);
    if (!g_option_context_parse_strv(context, &unparsed, error))
        return FALSE;
    if (operands == NULL)
        operands = g_new0(char *, 1);
    return check_operands(command, operands, error) &&
           command->run((const char *const *)operands, error);
}
