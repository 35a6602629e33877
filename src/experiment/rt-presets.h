/* The built-in experiments, compiled in from data/presets. */
#pragma once

#include "rt-experiment.h"

/* The title and description are N_() strings. */
typedef struct {
    const char *key;
    const char *title;
    const char *description;
} RtPreset;

guint rt_presets_count(void);
const RtPreset *rt_presets_get(guint index);

/* The preset that @typed names, or NULL with an error that lists them. */
const RtPreset *rt_presets_find(const char *typed, GError **error);

/* A new experiment with the preset's title as its name, and its description. Both are in English,
 * so that files are the same in every locale; the window renames it to _(title). */
RtExperiment *rt_preset_load(const RtPreset *preset);
