/* The strip above the pages for what must not be missed: a failure, or the offer to resume the
 * experiments that were at work when the program last ended. */
#pragma once

#include <adwaita.h>

#include "rt-library.h"

#define RT_TYPE_NOTICE_BAR (rt_notice_bar_get_type())
G_DECLARE_FINAL_TYPE(RtNoticeBar, rt_notice_bar, RT, NOTICE_BAR, AdwBin)

/* Call it once, first. */
void rt_notice_bar_set_library(RtNoticeBar *self, RtLibrary *library);

/* The selected project, whose failure it shows. Nullable. */
void rt_notice_bar_set_project(RtNoticeBar *self, RtProject *project);

/* Shows a failure of the library itself, until the user dismisses it. */
void rt_notice_bar_show_failure(RtNoticeBar *self, const char *heading, const GError *error);
