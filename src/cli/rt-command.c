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

gboolean rt_command_execute(const RtCommand *command, char **arguments, GError **error)
{
    g_autofree char *name = g_strconcat("rtevo-cli ", command->name, NULL);
    g_auto(GStrv) unparsed = g_strdupv(arguments);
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
