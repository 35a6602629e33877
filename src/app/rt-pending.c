/* Stands in for the pages until they are linked in. */
#include "rt-compare-page.h"
#include "rt-watch-page.h"
#include <adwaita.h>
#define WEAK __attribute__((weak))
GtkWidget *rt_play_window_new(GtkWindow *parent, const RtExperiment *experiment);
WEAK GtkWidget *rt_play_window_new(GtkWindow *parent, const RtExperiment *experiment)
{
    return adw_window_new();
}
WEAK GType rt_watch_page_get_type(void)
{
    static GType type;
    if (type == 0)
        type = g_type_register_static_simple(ADW_TYPE_BIN, "RtWatchPage", sizeof(AdwBinClass), NULL,
                                             sizeof(AdwBin), NULL, 0);
    return type;
}
WEAK void rt_watch_page_set_project(RtWatchPage *self, RtProject *project)
{
}
WEAK void rt_watch_page_show_run(RtWatchPage *self, guint cell, guint repeat)
{
}
