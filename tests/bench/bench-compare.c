/* Opens 100,000 runs on the Compare page, works through its views, and prints how long each took
 * and the longest turn of the main loop. It needs a display: try xvfb-run. */
#include "rt-compare-page.h"
#include "rt-job.h"
#include "rt-option.h"
#include "rt-sheet-view.h"
#include "rt-systems.h"
#include "rt-writer.h"

#include "rt-chart-view.h"

#include <glib/gstdio.h>
#include <time.h>

#define OPEN_LIMIT_MS 1000
#define STALL_LIMIT_MS 100
#define QUIET_MS 600

typedef struct {
    GtkWidget *page;
    double longest_turn; /* in milliseconds */
    double longest_work; /* the same in the thread's CPU time, which other programs cannot swell */
    gboolean has_failed;
} Bench;

static double now(clockid_t clock)
{
    struct timespec time;

    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* One real run stands in for all, with its outcomes varied. */
static void write_results(const char *path, const char *const *assignments)
{
    g_autoptr(RtExperiment) experiment = rt_experiment_new(rt_systems_find("pursuit", NULL));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GError) error = NULL;
    g_autoptr(RtWriter) writer = NULL;
    g_autoptr(RtResult) result = NULL;
    RtRunSpec spec = {.seed = 1};

    for (; *assignments; assignments++)
        rt_experiment_assign(experiment, *assignments, &error);
    g_assert_no_error(error);
    rt_experiment_get_cell(experiment, 0, &spec.settings);
    result = rt_run_compute(&spec, &error);
    writer = rt_writer_open(path, experiment, NULL, &error);
    g_assert_no_error(error);

    for (guint cell = 0; cell < rt_experiment_count_cells(experiment); cell++) {
        for (guint repeat = 0; repeat < rt_experiment_get_runs(experiment); repeat++) {
            result->repeat = repeat;
            result->outcomes[0] = g_rand_double(random) < 0.7;
            result->outcomes[1] = g_rand_int_range(random, 50, 1000);
            rt_writer_add(writer, cell, result, &error);
            g_assert_no_error(error);
        }
    }
    rt_writer_commit(writer, &error);
    g_assert_no_error(error);
}

static void note_turn(Bench *bench, double start, double start_work)
{
    bench->longest_turn = MAX(bench->longest_turn, now(CLOCK_MONOTONIC) - start);
    bench->longest_work = MAX(bench->longest_work, now(CLOCK_THREAD_CPUTIME_ID) - start_work);
}

typedef struct {
    double wall;
    double work;
} Moment;

static Moment begin(void)
{
    return (Moment){now(CLOCK_MONOTONIC), now(CLOCK_THREAD_CPUTIME_ID)};
}

/* Runs the main loop until nothing has been loading for a while. Returns when that last ended. */
static double report(Bench *bench, const char *what, Moment start)
{
    double loaded = now(CLOCK_MONOTONIC);

    bench->longest_turn = bench->longest_work = 0;
    note_turn(bench, start.wall, start.work);
    while (now(CLOCK_MONOTONIC) - loaded < QUIET_MS) {
        Moment turn = begin();
        gboolean was_busy = g_main_context_iteration(NULL, FALSE);

        note_turn(bench, turn.wall, turn.work);
        if (rt_jobs_are_loading())
            loaded = now(CLOCK_MONOTONIC);
        if (!was_busy)
            g_usleep(1000);
    }
    g_print("  %-28s %8.0f %12.0f %12.0f\n", what, loaded - start.wall, bench->longest_turn,
            bench->longest_work);
    bench->has_failed |= bench->longest_turn >= STALL_LIMIT_MS;
    return loaded - start.wall;
}

static gpointer find_shown(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child)) {
        if (gtk_widget_get_mapped(child))
            found = find_shown(child, type);
    }
    return found;
}

static void visit_figures(Bench *bench)
{
    GtkDropDown *kinds = find_shown(bench->page, GTK_TYPE_DROP_DOWN);
    GListModel *labels = gtk_drop_down_get_model(kinds);

    for (guint i = 1; i < g_list_model_get_n_items(labels); i++) {
        Moment start = begin();
        RtChartView *view;

        gtk_drop_down_set_selected(kinds, i);
        report(bench, gtk_string_list_get_string(GTK_STRING_LIST(labels), i), start);
        view = find_shown(bench->page, RT_TYPE_CHART_VIEW);
        if (view && !rt_chart_view_get_chart(view)->picture) {
            start = begin();
            gtk_widget_activate_action(GTK_WIDGET(view), "chart.move", "(ii)", 1, 0);
            gtk_widget_activate_action(GTK_WIDGET(view), "chart.zoom-in", NULL);
            report(bench, "  point and zoom", start);
        }
    }
}

static void visit_table(Bench *bench, const char *name)
{
    Moment start = begin();
    GtkWidget *table;
    GtkAdjustment *scroll;

    gtk_widget_activate_action(bench->page, "compare.show", "s", name);
    report(bench, name, start);
    table = find_shown(bench->page, RT_TYPE_SHEET_VIEW);
    if (!table)
        return;

    start = begin();
    gtk_widget_activate_action(table, "sheet.sort", "i", 1);
    report(bench, "  sort", start);

    scroll = gtk_scrollable_get_vadjustment(find_shown(table, GTK_TYPE_COLUMN_VIEW));
    start = begin();
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll) / 2);
    report(bench, "  scroll half way", start);

    start = begin();
    g_signal_emit_by_name(table, "row-activated", 0);
    report(bench, "  list the runs", start);
}

static void take_project(GObject *library, GAsyncResult *result, gpointer project)
{
    g_autoptr(GError) error = NULL;

    *(RtProject **)project = rt_library_open_finish(RT_LIBRARY(library), result, &error);
    g_assert_no_error(error);
}

static void visit(Bench *bench, RtLibrary *library, const char *path)
{
    g_autoptr(RtProject) project = NULL;
    Moment start = begin();

    rt_library_open_async(library, path, take_project, &project);
    while (!project)
        g_main_context_iteration(NULL, TRUE);
    rt_compare_page_set_project(RT_COMPARE_PAGE(bench->page), library, project);
    g_print("  %-28s %8s %12s %12s\n", "in milliseconds", "ready", "longest turn", "its CPU time");
    bench->has_failed |= report(bench, "open, to the first figure",
                                (Moment){start.wall, begin().work}) >= OPEN_LIMIT_MS;

    visit_figures(bench);
    visit_table(bench, "summary");
    visit_table(bench, "tests");

    start = begin();
    gtk_widget_activate_action(bench->page, "compare.show", "s", "figure");
    gtk_drop_down_set_selected(find_shown(bench->page, GTK_TYPE_DROP_DOWN), 0);
    gtk_widget_activate_action(bench->page, "compare.choose-cells", NULL);
    report(bench, "open the cell chooser", start);

    start = begin();
    gtk_toggle_button_set_active(
        find_shown(find_shown(bench->page, GTK_TYPE_FLOW_BOX), GTK_TYPE_TOGGLE_BUTTON), FALSE);
    report(bench, "  drop a value", start);

    start = begin();
    rt_compare_page_set_project(RT_COMPARE_PAGE(bench->page), library, NULL);
    report(bench, "close", start);
}

int main(void)
{
    static const char *const variants =
        "variant=[\"baseline\", \"rescaled\", \"conservative\", \"combined\"]";
    const struct {
        const char *title;
        const char *assignments[5];
    } cases[] = {
        {"20 cells of 5,000 runs", {variants, "noise=[0, 0.2, 0.3, 0.4, 0.6]", "runs=5000"}},
        {"100,000 cells of 1 run",
         {variants, "noise={\"from\": 0.00002, \"to\": 0.5, \"step\": 0.00002}", "runs=1"}},
    };
    g_autofree char *folder = g_dir_make_tmp("rtevo-bench-XXXXXX", NULL);
    g_autoptr(RtLibrary) library = NULL;
    GtkWidget *window;
    Bench bench = {0};

    g_setenv("GSK_RENDERER", "cairo", FALSE);
    adw_init();
    library = rt_library_new(folder);
    bench.page = rt_compare_page_new();
    window = g_object_new(GTK_TYPE_WINDOW, "child", bench.page, "default-width", 790,
                          "default-height", 650, NULL);
    gtk_window_present(GTK_WINDOW(window));

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf("%s/%u.rtevo", folder, i);

        write_results(path, cases[i].assignments);
        g_print("%s\n", cases[i].title);
        visit(&bench, library, path);
    }
    gtk_window_destroy(GTK_WINDOW(window));
    rt_library_close(library);
    g_spawn_sync(NULL, (char *[]){(char *)"rm", (char *)"-r", folder, NULL}, NULL,
                 G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
    return bench.has_failed;
}
