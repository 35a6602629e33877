#include "rt-sidebar.h"

#include <glib/gi18n.h>

#include "rt-dialogs.h"
#include "rt-preset-popover.h"
#include "rt-project-row.h"
#include "rt-recent.h"

struct _RtSidebar {
    AdwBin parent_instance;

    GtkListBox *list;
    GtkScrolledWindow *scroller;
    GtkMenuButton *new_button;
    GtkMenuButton *menu_button;
    GtkWidget *row_menu;
    GMenu *recent_menu;
};

G_DEFINE_FINAL_TYPE(RtSidebar, rt_sidebar, ADW_TYPE_BIN)

static guint selection_changed_signal;

RtProject *rt_sidebar_get_selected(RtSidebar *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);

    return row != NULL ? rt_project_row_get_project(RT_PROJECT_ROW(row)) : NULL;
}

static void select_row(RtSidebar *self, GtkListBoxRow *row)
{
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    GtkAllocation place;

    if (row == NULL)
        return;
    gtk_list_box_select_row(self->list, row);
    /* A row that has no place yet is a new one, at the top. */
    gtk_widget_get_allocation(GTK_WIDGET(row), &place);
    gtk_adjustment_clamp_page(scroll, place.y, place.y + place.height);
}

void rt_sidebar_select(RtSidebar *self, RtProject *project)
{
    GtkListBoxRow *row;

    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)) != NULL; i++) {
        if (rt_project_row_get_project(RT_PROJECT_ROW(row)) == project)
            select_row(self, row);
    }
}

void rt_sidebar_select_next(RtSidebar *self, int offset)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    int index = row != NULL ? gtk_list_box_row_get_index(row) + offset : -1;

    if (index >= 0)
        select_row(self, gtk_list_box_get_row_at_index(self->list, index));
}

void rt_sidebar_show_presets(RtSidebar *self)
{
    gtk_menu_button_popup(self->new_button);
}

static void on_row_selected(RtSidebar *self, GtkListBoxRow *row)
{
    if (row != NULL)
        g_signal_emit(self, selection_changed_signal, 0);
}

static void keep_a_selection(RtSidebar *self, guint position, guint removed, guint added,
                             GListModel *library)
{
    guint n_items = g_list_model_get_n_items(library);

    if (n_items == 0)
        g_signal_emit(self, selection_changed_signal, 0);
    else if (gtk_list_box_get_selected_row(self->list) == NULL)
        select_row(self,
                   gtk_list_box_get_row_at_index(self->list, (int)MIN(position, n_items - 1)));
}

static void show_row_menu(RtSidebar *self, GtkListBoxRow *row)
{
    graphene_rect_t bounds;

    if (row == NULL || !gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self), &bounds))
        return;
    gtk_list_box_select_row(self->list, row);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->row_menu),
                                &(GdkRectangle){(int)bounds.origin.x, (int)bounds.origin.y,
                                                (int)bounds.size.width, (int)bounds.size.height});
    gtk_popover_popup(GTK_POPOVER(self->row_menu));
}

static void on_right_click(RtSidebar *self, int n_presses, double x, double y)
{
    show_row_menu(self, gtk_list_box_get_row_at_y(self->list, (int)y));
}

static gboolean on_menu_key(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    RtSidebar *self = RT_SIDEBAR(widget);

    show_row_menu(self, gtk_list_box_get_selected_row(self->list));
    return TRUE;
}

static GtkWidget *create_row(gpointer project, gpointer data)
{
    return rt_project_row_new(project);
}

void rt_sidebar_set_library(RtSidebar *self, RtLibrary *library, GMenuModel *row_menu)
{
    gtk_list_box_bind_model(self->list, G_LIST_MODEL(library), create_row, NULL, NULL);
    g_signal_connect_object(library, "items-changed", G_CALLBACK(keep_a_selection), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->row_menu), row_menu);
}

static void create_presets(GtkMenuButton *button, gpointer data)
{
    if (gtk_menu_button_get_popover(button) == NULL)
        gtk_menu_button_set_popover(button, rt_preset_popover_new());
}

static void rt_sidebar_dispose(GObject *object)
{
    RtSidebar *self = RT_SIDEBAR(object);

    g_clear_pointer(&self->row_menu, gtk_widget_unparent);
    G_OBJECT_CLASS(rt_sidebar_parent_class)->dispose(object);
}

static void rt_sidebar_class_init(RtSidebarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = rt_sidebar_dispose;
    selection_changed_signal = g_signal_new("selection-changed", RT_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST,
                                            0, NULL, NULL, NULL, G_TYPE_NONE, 0);

    gtk_widget_class_set_template_from_resource(widget_class, "/org/example/RtEvo/rt-sidebar.ui");
    gtk_widget_class_bind_template_child(widget_class, RtSidebar, list);
    gtk_widget_class_bind_template_child(widget_class, RtSidebar, scroller);
    gtk_widget_class_bind_template_child(widget_class, RtSidebar, new_button);
    gtk_widget_class_bind_template_child(widget_class, RtSidebar, menu_button);
    gtk_widget_class_bind_template_child(widget_class, RtSidebar, recent_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_right_click);

    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "win.delete", NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Menu, 0, on_menu_key, NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, on_menu_key, NULL);
}

static void rt_sidebar_init(RtSidebar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->new_button, create_presets, NULL, NULL);
    rt_set_accessible_label(self->new_button, _("New Experiment"));
    rt_set_accessible_label(self->menu_button, _("Main Menu"));
    rt_recent_fill_menu(self->recent_menu);

    self->row_menu = gtk_popover_menu_new_from_model(NULL);
    gtk_widget_set_parent(self->row_menu, GTK_WIDGET(self));
}
