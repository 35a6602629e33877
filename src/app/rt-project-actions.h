/* The window's commands that make, run and delete experiments: win.new, new-blank, duplicate,
 * rename, delete, run, pause, cancel, more-runs and play. */
#pragma once

#include "rt-window.h"

void rt_project_actions_add(RtWindow *window);

/* Enables those that suit the selected project. */
void rt_project_actions_update(RtWindow *window);
