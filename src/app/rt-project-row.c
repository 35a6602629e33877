#include "rt-project-row.h"

#include "rt-dialogs.h"
#include "rt-wording.h"

struct _RtProjectRow {
    GtkListBoxRow parent_instance;

    GtkImage *icon;
    GtkLabel *name;
    GtkLabel *status;
    GtkProgressBar *bar;

    RtProject *project;
};

G_DEFINE_FINAL_TYPE(RtProjectRow, rt_project_row, GTK_TYPE_LIST_BOX_ROW)

static const char *const icon_names[] = {
    [RT_PROJECT_DRAFT] = "document-edit-symbolic",
    [RT_PROJECT_QUEUED] = "document-open-recent-symbolic",
    [RT_PROJECT_RUNNING] = "media-playback-start-symbolic",
    [RT_PROJECT_PAUSED] = "media-playback-pause-symbolic",
    [RT_PROJECT_INTERRUPTED] = "media-playback-stop-symbolic",
    [RT_PROJECT_FINISHED] = "object-select-symbolic",
    [RT_PROJECT_FAILED] = "dialog-warning-symbolic",
};

static void show_name(RtProjectRow *self)
{
    const char *name = rt_project_get_name(self->project);
    g_autofree char *line = g_strdelimit(g_strdup(name), "\n\r\t", ' ');

    gtk_label_set_text(self->name, line);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->name), name);
    rt_set_accessible_label(self, name);
}

static void show_progress(RtProjectRow *self)
{
    RtProjectState state = rt_project_get_state(self->project);
    RtProgress progress = rt_project_get_progress(self->project);
    g_autofree char *status = rt_describe_status(self->project);

    /* The icon and the bar change only along with the words. */
    if (g_str_equal(status, gtk_label_get_text(self->status)))
        return;
    gtk_label_set_text(self->status, status);
    gtk_image_set_from_icon_name(self->icon, icon_names[state]);
    gtk_progress_bar_set_fraction(self->bar, (double)progress.done / progress.total);
    gtk_widget_set_visible(GTK_WIDGET(self->bar),
                           state != RT_PROJECT_DRAFT && state != RT_PROJECT_FINISHED);
}

static void rt_project_row_dispose(GObject *object)
{
    RtProjectRow *self = RT_PROJECT_ROW(object);

    if (self->project != NULL)
        g_signal_handlers_disconnect_by_data(self->project, self);
    g_clear_object(&self->project);
    G_OBJECT_CLASS(rt_project_row_parent_class)->dispose(object);
}

static void rt_project_row_class_init(RtProjectRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = rt_project_row_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/example/RtEvo/rt-project-row.ui");
    gtk_widget_class_bind_template_child(widget_class, RtProjectRow, icon);
    gtk_widget_class_bind_template_child(widget_class, RtProjectRow, name);
    gtk_widget_class_bind_template_child(widget_class, RtProjectRow, status);
    gtk_widget_class_bind_template_child(widget_class, RtProjectRow, bar);
}

static void rt_project_row_init(RtProjectRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *rt_project_row_new(RtProject *project)
{
    RtProjectRow *self = g_object_new(RT_TYPE_PROJECT_ROW, NULL);

    self->project = g_object_ref(project);
    g_signal_connect_swapped(project, "notify::name", G_CALLBACK(show_name), self);
    g_signal_connect_swapped(project, "progress", G_CALLBACK(show_progress), self);
    show_name(self);
    show_progress(self);
    return GTK_WIDGET(self);
}

RtProject *rt_project_row_get_project(RtProjectRow *self)
{
    return self->project;
}
