/* Members of the open object of a JsonBuilder, in one call each. */
#pragma once

#include <json-glib/json-glib.h>

/* NULL gives null. */
void rt_member_add_text(JsonBuilder *builder, const char *name, const char *text);

/* Whole numbers have no decimal point. */
void rt_member_add_number(JsonBuilder *builder, const char *name, double number);

void rt_member_add_boolean(JsonBuilder *builder, const char *name, gboolean value);
