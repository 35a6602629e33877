/* The program: one window over the user's library, and its dealings with the desktop. */
#pragma once

#include <adwaita.h>

#define RT_TYPE_APPLICATION (rt_application_get_type())
G_DECLARE_FINAL_TYPE(RtApplication, rt_application, RT, APPLICATION, AdwApplication)

RtApplication *rt_application_new(void);
