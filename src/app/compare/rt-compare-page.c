#include "rt-compare-page.h"

struct _RtComparePage {
    AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE(RtComparePage, rt_compare_page, ADW_TYPE_BIN)

static void rt_compare_page_class_init(RtComparePageClass *klass)
{
    g_signal_new("replay-requested", RT_TYPE_COMPARE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 3, G_TYPE_OBJECT, G_TYPE_UINT, G_TYPE_UINT);
}

static void rt_compare_page_init(RtComparePage *self)
{
}

GtkWidget *rt_compare_page_new(void)
{
    return g_object_new(RT_TYPE_COMPARE_PAGE, NULL);
}

void rt_compare_page_set_project(RtComparePage *self, RtLibrary *library, RtProject *project)
{
}

void rt_compare_page_export(RtComparePage *self)
{
}
