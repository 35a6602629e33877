/* Lists the rules of the agent in an arena view, marks the one that is running, and saves the
 * agents. It works only while it is on screen. */
#pragma once

#include "rt-arena-view.h"

#define RT_TYPE_RULE_BROWSER (rt_rule_browser_get_type())
G_DECLARE_FINAL_TYPE(RtRuleBrowser, rt_rule_browser, RT, RULE_BROWSER, GtkWidget)

/* Once, before it is shown. */
void rt_rule_browser_follow(RtRuleBrowser *self, RtArenaView *view);
