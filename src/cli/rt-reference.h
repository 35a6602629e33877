/* The reference of a system's parameters and measures, from their declarations. */
#pragma once

#include "rt-system.h"

#include <json-glib/json-glib.h>

void rt_reference_append_text(GString *page, const RtSystem *system);

/* The page's title and preamble, and then a section for each system. */
void rt_reference_begin_markdown(GString *page);
void rt_reference_append_markdown(GString *page, const RtSystem *system);

/* Adds an object for each parameter to the open array. Nothing in them is translated. */
void rt_reference_add_json(JsonBuilder *builder, const RtSystem *system);
