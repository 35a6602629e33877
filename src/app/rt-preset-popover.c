#include "rt-preset-popover.h"

#include <glib/gi18n.h>

#include "rt-dialogs.h"
#include "rt-presets.h"
#include "rt-systems.h"

#define LINE_CHARS 44

struct _RtPresetPopover {
    GtkPopover parent_instance;

    GtkGrid *grid;
};

G_DEFINE_FINAL_TYPE(RtPresetPopover, rt_preset_popover, GTK_TYPE_POPOVER)

static GtkWidget *create_label(const char *text, const char *const *classes)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                        "max-width-chars", 1, "css-classes", classes, NULL);
}

static GtkWidget *create_choice(RtPresetPopover *self, const RtPreset *choice, const char *action)
{
    GtkWidget *labels = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", labels, "has-frame", FALSE, NULL);
    GtkWidget *description =
        create_label(_(choice->description), (const char *[]){"caption", "dim-label", NULL});

    gtk_box_append(GTK_BOX(labels), create_label(_(choice->title), (const char *[]){"body", NULL}));
    gtk_label_set_width_chars(GTK_LABEL(description), LINE_CHARS);
    gtk_box_append(GTK_BOX(labels), description);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", choice->key);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    rt_set_accessible_label(button, _(choice->title));
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   _(choice->description), -1);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(gtk_popover_popdown), self);
    return button;
}

static void fill_column(RtPresetPopover *self, int column, const RtSystem *system)
{
    GtkWidget *heading = create_label(_(system->label), (const char *[]){"heading", NULL});
    int row = 0;
    RtPreset blank = {system->key, N_("Default values"), N_("No sweep yet: set up your own.")};

    gtk_grid_attach(self->grid, heading, column, row++, 1, 1);
    for (guint i = 0; i < rt_presets_count(); i++) {
        g_autoptr(RtExperiment) experiment = rt_preset_load(rt_presets_get(i));

        if (rt_experiment_get_system(experiment) == system)
            gtk_grid_attach(self->grid, create_choice(self, rt_presets_get(i), "win.new"), column,
                            row++, 1, 1);
    }
    gtk_grid_attach(self->grid, create_choice(self, &blank, "win.new-blank"), column, row, 1, 1);
}

static void rt_preset_popover_class_init(RtPresetPopoverClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/example/RtEvo/rt-preset-popover.ui");
    gtk_widget_class_bind_template_child(widget_class, RtPresetPopover, grid);
}

static void rt_preset_popover_init(RtPresetPopover *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < rt_systems_count(); i++)
        fill_column(self, (int)i, rt_systems_get(i));
}

GtkWidget *rt_preset_popover_new(void)
{
    return g_object_new(RT_TYPE_PRESET_POPOVER, NULL);
}
