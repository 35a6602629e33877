/* Results files opened together. They hold one system and one model version. Immutable. */
#pragma once

#include "rt-store.h"

typedef struct {
    const RtSystem *system;
    guint count;
    GStrv paths;
    GPtrArray *stores;
    GStrv names; /* of the experiments: distinct and never empty */

    /* Every parameter: the swept ones in the order of their sweeps, then the fixed ones that
     * differ between the files, then the rest. */
    guint parameters[RT_MAX_PARAMETERS];
    guint n_swept;
    guint n_leading; /* the first two groups together */
} RtSources;

RtSources *rt_sources_open(const char *const *paths, GError **error);
void rt_sources_free(RtSources *sources);

static inline RtStore *rt_sources_get_store(const RtSources *sources, guint index)
{
    return g_ptr_array_index(sources->stores, index);
}

static inline const RtExperiment *rt_sources_get_experiment(const RtSources *sources, guint index)
{
    return rt_store_get_experiment(rt_sources_get_store(sources, index));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RtSources, rt_sources_free)
