/* LeakSanitizer cannot see a leaked widget, as GTK still points to it. Weak pointers can. */
#include "rt-window-fixture.h"

static void list_our_widgets(GtkWidget *widget, GPtrArray *found)
{
    if (g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Rt"))
        g_ptr_array_add(found, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        list_our_widgets(child, found);
}

static void destroy_and_check(RtWindow *window)
{
    g_autoptr(GPtrArray) widgets = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    list_our_widgets(GTK_WIDGET(window), widgets);
    g_assert_cmpuint(widgets->len, >, 5);
    for (guint i = 0; i < widgets->len; i++) {
        g_ptr_array_add(names, (gpointer)G_OBJECT_TYPE_NAME(widgets->pdata[i]));
        g_object_add_weak_pointer(widgets->pdata[i], &widgets->pdata[i]);
    }
    gtk_window_destroy(GTK_WINDOW(window));
    rt_library_close(rt_library_get_default());
    for (guint i = 0; i < widgets->len; i++)
        rt_fixture_wait_for_finalize(&widgets->pdata[i], names->pdata[i]);
}

static void test_deleted_projects_go(void)
{
    g_autofree char *pursuit = rt_fixture_write_experiment("pursuit");
    g_autofree char *duel = rt_fixture_write_experiment("duel");
    RtWindow *window = rt_fixture_open_window();

    rt_fixture_cycle(window, pursuit);
    rt_fixture_cycle(window, duel);
    destroy_and_check(window);
}

static void test_window_goes_in_mid_run(void)
{
    RtWindow *window = rt_fixture_open_window();

    g_action_group_activate_action(G_ACTION_GROUP(window), "new",
                                   g_variant_new_string("noise-tolerance"));
    g_action_group_activate_action(G_ACTION_GROUP(window), "run", NULL);
    while (rt_project_get_runs_done(rt_window_get_project(window)) == 0)
        g_main_context_iteration(NULL, TRUE);
    destroy_and_check(window);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    adw_init();
    g_test_add_func("/lifetimes/deleted-projects", test_deleted_projects_go);
    g_test_add_func("/lifetimes/window-in-mid-run", test_window_goes_in_mid_run);
    return g_test_run();
}
