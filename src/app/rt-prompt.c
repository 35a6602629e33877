#include "rt-prompt.h"

#include "rt-dialogs.h"

typedef struct {
    RtPrompt prompt; /* only its functions stay valid */
    RtProject *project;
    GWeakRef parent;
    AdwMessageDialog *dialog;
    GtkEditable *entry;
    GtkLabel *problem;
} Asking;

static void asking_free(gpointer data)
{
    Asking *asking = data;

    g_weak_ref_clear(&asking->parent);
    g_object_unref(asking->project);
    g_free(asking);
}

static void check_text(Asking *asking)
{
    g_autoptr(GError) error = NULL;
    gboolean is_good =
        asking->prompt.check(asking->project, gtk_editable_get_text(asking->entry), &error);

    gtk_label_set_text(asking->problem, is_good ? "" : error->message);
    gtk_widget_set_visible(GTK_WIDGET(asking->problem), !is_good);
    adw_message_dialog_set_response_enabled(asking->dialog, "accept", is_good);
}

static void on_accept(Asking *asking)
{
    g_autoptr(GtkWindow) parent = g_weak_ref_get(&asking->parent);
    const char *text = gtk_editable_get_text(asking->entry);

    if (parent != NULL && asking->prompt.check(asking->project, text, NULL))
        asking->prompt.accepted(parent, asking->project, text);
}

void rt_prompt_show(GtkWindow *parent, RtProject *project, const RtPrompt *prompt)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/example/RtEvo/rt-prompt.ui");
    Asking *asking = g_new(Asking, 1);

    *asking = (Asking){
        .prompt = *prompt,
        .project = g_object_ref(project),
        .dialog = ADW_MESSAGE_DIALOG(gtk_builder_get_object(builder, "dialog")),
        .entry = GTK_EDITABLE(gtk_builder_get_object(builder, "entry")),
        .problem = GTK_LABEL(gtk_builder_get_object(builder, "problem")),
    };
    g_weak_ref_init(&asking->parent, parent);
    g_object_set_data_full(G_OBJECT(asking->dialog), "asking", asking, asking_free);

    gtk_window_set_transient_for(GTK_WINDOW(asking->dialog), parent);
    adw_message_dialog_set_heading(asking->dialog, prompt->heading);
    adw_message_dialog_set_body(asking->dialog, prompt->body != NULL ? prompt->body : "");
    adw_message_dialog_set_response_label(asking->dialog, "accept", prompt->accept);
    rt_set_accessible_label(asking->entry, prompt->label);
    gtk_editable_set_text(asking->entry, prompt->initial_text);
    check_text(asking);

    g_signal_connect_swapped(asking->entry, "changed", G_CALLBACK(check_text), asking);
    g_signal_connect_swapped(asking->dialog, "response::accept", G_CALLBACK(on_accept), asking);
    gtk_window_present(GTK_WINDOW(asking->dialog));
    gtk_widget_grab_focus(GTK_WIDGET(asking->entry));
}
