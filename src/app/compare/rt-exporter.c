#include "rt-exporter.h"

#include "rt-dialogs.h"
#include "rt-job.h"
#include "rt-report.h"

#include <glib/gi18n.h>

/* An export that takes longer says so, and offers to stop. */
#define PATIENCE_MILLISECONDS 700

typedef enum {
    EXPORT_TABLE,
    EXPORT_FIGURE,
    EXPORT_NUMBERS,
    EXPORT_REPORT,
    EXPORT_CLIPBOARD,
} Kind;

typedef struct {
    Kind kind;
    char *name;
    const char *extension;
    GStrv inputs;
    RtDataset *cells;
    RtTableRequest table;
    RtChart *chart;
    RtPrintOptions options;

    GtkWidget *widget; /* weak */
    char *path;
    GCancellable *job;
    guint timer;
    AdwToast *progress;
    GBytes *png;
    GBytes *svg;
} Export;

static void clear_export(gpointer data)
{
    Export *export = data;

    g_clear_handle_id(&export->timer, g_source_remove);
    if (export->progress) {
        g_signal_handlers_disconnect_by_data(export->progress, export);
        adw_toast_dismiss(export->progress);
        g_object_unref(export->progress);
    }
    g_clear_weak_pointer(&export->widget);
    g_clear_pointer(&export->cells, rt_dataset_unref);
    g_clear_pointer(&export->chart, rt_chart_unref);
    g_clear_pointer(&export->png, g_bytes_unref);
    g_clear_pointer(&export->svg, g_bytes_unref);
    g_strfreev(export->inputs);
    g_free(export->name);
    g_free(export->path);
}

static void free_export(gpointer data)
{
    clear_export(data);
    g_free(data);
}

/* A name typed without a format's extension gets one, unless that would replace a file unasked. */
static gboolean write_figure(Export *export, GError **error)
{
    g_autofree char *longer = g_strconcat(export->path, ".", export->extension, NULL);
    RtFormat format;

    if (!rt_format_from_path(export->path, &format, NULL) &&
        !g_file_test(longer, G_FILE_TEST_EXISTS)) {
        g_free(export->path);
        export->path = g_steal_pointer(&longer);
    }
    return rt_chart_export_file(export->chart, &export->options, export->path, error);
}

static gboolean write_export(gpointer data, GCancellable *cancellable, GError **error)
{
    Export *export = data;

    switch (export->kind) {
    case EXPORT_TABLE:
        return rt_table_export(&export->table, export->path, cancellable, error);
    case EXPORT_FIGURE:
        return write_figure(export, error);
    case EXPORT_NUMBERS:
        return rt_chart_export_csv(export->chart, export->path, error);
    case EXPORT_REPORT:
        export->cells = rt_dataset_load((const char *const *)export->inputs, cancellable, error);
        return export->cells &&
               rt_report_write(export->cells, export->path, RT_LANGUAGE_LOCAL, cancellable, error);
    default:
        export->png = rt_chart_export_bytes(export->chart, &export->options, RT_FORMAT_PNG, error);
        if (export->png)
            export->svg =
                rt_chart_export_bytes(export->chart, &export->options, RT_FORMAT_SVG, error);
        return export->svg != NULL;
    }
}

static gboolean has_window(const Export *export)
{
    return export->widget && gtk_widget_get_root(export->widget);
}

static void fill_clipboard(const Export *export)
{
    GdkContentProvider *formats[] = {
        gdk_content_provider_new_for_bytes("image/png", export->png),
        gdk_content_provider_new_for_bytes("image/svg+xml", export->svg)};
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_union(formats, G_N_ELEMENTS(formats));

    gdk_clipboard_set_content(gtk_widget_get_clipboard(export->widget), content);
    rt_show_toast(export->widget, "%s", _("Figure copied"));
}

static void open_report(AdwToast *toast)
{
    gtk_show_uri(NULL, g_object_get_data(G_OBJECT(toast), "uri"), GDK_CURRENT_TIME);
}

static void announce(const Export *export)
{
    g_autofree char *name = g_filename_display_basename(export->path);
    g_autofree char *text = g_strdup_printf(_("Exported “%s”"), name);
    AdwToast *toast = rt_toast_new(text);

    if (export->kind == EXPORT_REPORT) {
        g_autoptr(GFile) page = g_file_new_build_filename(export->path, "index.html", NULL);

        g_object_set_data_full(G_OBJECT(toast), "uri", g_file_get_uri(page), g_free);
        adw_toast_set_button_label(toast, _("_Open"));
        g_signal_connect(toast, "button-clicked", G_CALLBACK(open_report), NULL);
    }
    rt_add_toast(export->widget, toast);
}

static void finish_export(gpointer owner, gpointer data, const GError *error)
{
    Export *export = data;

    if (!has_window(export))
        return;
    if (error && export->kind == EXPORT_CLIPBOARD)
        rt_show_error(export->widget, _("Could Not Copy the Figure"), error,
                      _("The clipboard is as it was."));
    else if (error)
        rt_show_error(export->widget, _("Could Not Export"), error,
                      _("Your results are safe, and any earlier export is as it was."));
    else if (export->kind == EXPORT_CLIPBOARD)
        fill_clipboard(export);
    else
        announce(export);
}

static void on_cancel(Export *export)
{
    rt_job_cancel(&export->job);
}

static void on_progress_dismissed(Export *export)
{
    g_signal_handlers_disconnect_by_data(export->progress, export);
    g_clear_object(&export->progress);
}

static gboolean show_progress(gpointer data)
{
    Export *export = data;

    export->timer = 0;
    if (!has_window(export))
        return G_SOURCE_REMOVE;
    export->progress = rt_toast_new(_("Exporting…"));
    adw_toast_set_timeout(export->progress, 0);
    /* Only these can stop part way. */
    if (export->kind == EXPORT_TABLE || export->kind == EXPORT_REPORT)
        adw_toast_set_button_label(export->progress, _("_Cancel"));
    g_signal_connect_swapped(export->progress, "button-clicked", G_CALLBACK(on_cancel), export);
    g_signal_connect_swapped(export->progress, "dismissed", G_CALLBACK(on_progress_dismissed),
                             export);
    rt_add_toast(export->widget, g_object_ref(export->progress));
    return G_SOURCE_REMOVE;
}

static void end_export(gpointer data)
{
    clear_export(data);
    g_application_release(g_application_get_default());
}

/* Takes what @order holds. An export goes on if its window is closed. */
static void start_export(GtkWidget *widget, const char *path, gpointer order)
{
    static const RtJobType job = {RT_JOB_WRITING, write_export, finish_export, end_export};
    Export *export = g_memdup2(order, sizeof *export);

    *(Export *)order = (Export){0};
    export->path =
        export->kind == EXPORT_REPORT ? g_build_filename(path, export->name, NULL) : g_strdup(path);
    g_set_weak_pointer(&export->widget, widget);
    export->timer = g_timeout_add(PATIENCE_MILLISECONDS, show_progress, export);
    g_application_hold(g_application_get_default());
    rt_job_start(&export->job, &job, NULL, export);
}

static void ask_for_file(GtkWidget *widget, const char *title, const char *name, Export order)
{
    g_autofree char *file_name = g_strconcat(name, ".", order.extension, NULL);
    g_autofree char *pattern = g_strconcat("*.", order.extension, NULL);
    g_autofree char *format = g_ascii_strup(order.extension, -1);
    const char *patterns[] = {pattern, NULL};

    rt_choose_file(widget, &(RtChooseRequest){RT_CHOOSE_SAVE, title, file_name, format, patterns},
                   start_export, g_memdup2(&order, sizeof order), free_export);
}

void rt_exporter_save_table(GtkWidget *widget, const char *name, const RtTableRequest *request)
{
    g_autofree char *stem = g_strconcat(name, " ", rt_table_get_key(request->table), NULL);
    Export order = {EXPORT_TABLE, .extension = "csv", .table = *request};

    order.inputs = g_strdupv((char **)request->paths);
    order.table.paths = (const char *const *)order.inputs;
    order.cells = request->cells ? rt_dataset_ref((RtDataset *)request->cells) : NULL;
    ask_for_file(widget, _("Export Table"), stem, order);
}

void rt_exporter_save_figure(GtkWidget *widget, const char *name, RtChart *chart,
                             const RtPrintOptions *options, RtFormat format)
{
    static const char *const extensions[] = {
        [RT_FORMAT_SVG] = "svg", [RT_FORMAT_PDF] = "pdf", [RT_FORMAT_PNG] = "png"};

    ask_for_file(widget, _("Save Figure"), name,
                 (Export){EXPORT_FIGURE, .extension = extensions[format],
                          .chart = rt_chart_ref(chart), .options = *options});
}

void rt_exporter_save_numbers(GtkWidget *widget, const char *name, RtChart *chart)
{
    ask_for_file(widget, _("Export Numbers"), name,
                 (Export){EXPORT_NUMBERS, .extension = "csv", .chart = rt_chart_ref(chart)});
}

void rt_exporter_save_report(GtkWidget *widget, const char *name, const char *const *paths)
{
    g_autofree char *stem = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), 50));
    /* Translators: the name of a folder, after its experiment. */
    Export order = {EXPORT_REPORT, g_strdup_printf(_("Report on %s"), stem),
                    .inputs = g_strdupv((char **)paths)};

    g_strdelimit(order.name, "/\n\r\t", '-');
    rt_choose_file(widget, &(RtChooseRequest){RT_CHOOSE_FOLDER, _("Export Report Into")},
                   start_export, g_memdup2(&order, sizeof order), free_export);
}

void rt_exporter_copy_figure(GtkWidget *widget, RtChart *chart, const RtPrintOptions *options)
{
    start_export(widget, NULL,
                 &(Export){EXPORT_CLIPBOARD, .chart = rt_chart_ref(chart), .options = *options});
}
