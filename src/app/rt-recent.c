#include "rt-recent.h"

#include <glib/gi18n.h>

#define APPLICATION_NAME "RtEvo"
#define MAX_ITEMS 8

void rt_recent_add(const char *path, gboolean is_results)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    GtkRecentData data = {
        .mime_type =
            (char *)(is_results ? "application/x-rtevo-results" : "application/x-rtevo-experiment"),
        .app_name = (char *)APPLICATION_NAME,
        .app_exec = (char *)"rtevo %f",
    };

    if (uri != NULL)
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void append_file(GMenu *menu, GtkRecentInfo *info)
{
    g_autoptr(GString) label = g_string_new(gtk_recent_info_get_display_name(info));
    g_autoptr(GMenuItem) item = NULL;

    /* A lone underscore would mark a mnemonic. */
    g_string_replace(label, "_", "__", 0);
    item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.open-recent", "s", gtk_recent_info_get_uri(info));
    g_menu_append_item(menu, item);
}

static void refill(GMenu *menu)
{
    GList *infos = gtk_recent_manager_get_items(gtk_recent_manager_get_default());
    guint n_items = 0;

    g_menu_remove_all(menu);
    infos = g_list_sort(infos, compare_newest_first);
    for (GList *link = infos; link != NULL && n_items < MAX_ITEMS; link = link->next) {
        if (gtk_recent_info_has_application(link->data, APPLICATION_NAME) &&
            g_str_has_prefix(gtk_recent_info_get_mime_type(link->data), "application/x-rtevo")) {
            append_file(menu, link->data);
            n_items++;
        }
    }
    /* With no action of that name, the item is dimmed. */
    if (n_items == 0)
        g_menu_append(menu, _("No Recent Files"), "win.none");
    g_list_free_full(infos, (GDestroyNotify)gtk_recent_info_unref);
}

void rt_recent_fill_menu(GMenu *menu)
{
    g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(refill), menu,
                            G_CONNECT_SWAPPED);
    refill(menu);
}
