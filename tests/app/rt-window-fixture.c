#include "rt-window-fixture.h"

#include "rt-file-actions.h"
#include "rt-job.h"
#include "rt-preferences.h"

#define PATIENCE G_TIME_SPAN_MINUTE

#define WAIT_UNTIL(condition, what)                                            \
    for (gint64 deadline = g_get_monotonic_time() + PATIENCE; !(condition);) { \
        if (g_get_monotonic_time() > deadline)                                 \
            g_error("Timed out waiting for %s", what);                         \
        if (!g_main_context_iteration(NULL, FALSE))                            \
            g_usleep(1000);                                                    \
    }

RtWindow *rt_fixture_open_window(void)
{
    g_autoptr(GSettings) settings = rt_preferences_new();
    RtWindow *window = rt_window_new(NULL, rt_library_get_default(), settings);

    gtk_window_present(GTK_WINDOW(window));
    return window;
}

char *rt_fixture_write_experiment(const char *key)
{
    const char *text = g_str_equal(key, "duel")
                           ? "{\"system\": \"duel\", \"runs\": 2, \"parameters\": "
                             "{\"rounds\": 2, \"round_seconds\": 2, \"agents\": 4}}"
                           : "{\"system\": \"pursuit\", \"runs\": 2, \"parameters\": "
                             "{\"max_ticks\": 120, \"population\": 8, \"generations\": 2}, "
                             "\"sweep\": {\"noise\": [0, 0.4]}}";
    char *path = g_strdup_printf("%s/%s.json", g_get_user_cache_dir(), key);

    g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

void rt_fixture_wait_for_finalize(gpointer *object, const char *what)
{
    WAIT_UNTIL(*object == NULL, what)
}

static void show_page(RtWindow *window, const char *page)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);

    rt_window_show(window, rt_window_get_project(window), page);
    gtk_widget_queue_draw(GTK_WIDGET(window));
    WAIT_UNTIL(gdk_frame_clock_get_frame_counter(clock) > frame && !rt_jobs_are_loading(), page)
}

/* As their timeouts would. */
static void dismiss_toasts(GtkWidget *widget)
{
    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), "AdwToastWidget")) {
        g_autoptr(AdwToast) toast = NULL;

        g_object_get(widget, "toast", &toast, NULL);
        if (toast != NULL)
            adw_toast_dismiss(toast);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget), *next; child != NULL;
         child = next) {
        next = gtk_widget_get_next_sibling(child);
        dismiss_toasts(child);
    }
}

static gboolean is_gone(RtWindow *window, gpointer project)
{
    dismiss_toasts(GTK_WIDGET(window));
    return project == NULL;
}

void rt_fixture_cycle(RtWindow *window, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    RtProject *project;

    rt_window_open(window, file);
    WAIT_UNTIL(rt_window_get_project(window) != NULL, "the file to open")
    project = rt_window_get_project(window);
    g_object_add_weak_pointer(G_OBJECT(project), (gpointer *)&project);
    show_page(window, "setup");

    g_action_group_activate_action(G_ACTION_GROUP(window), "run", NULL);
    WAIT_UNTIL(rt_project_get_state(project) == RT_PROJECT_FINISHED, "the runs")
    show_page(window, "watch");
    show_page(window, "compare");

    g_action_group_activate_action(G_ACTION_GROUP(window), "delete", NULL);
    WAIT_UNTIL(is_gone(window, project), "the project to be finalised")
}
