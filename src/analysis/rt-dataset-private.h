/* What the rest of this layer needs of a dataset. */
#pragma once

#include "rt-dataset.h"
#include "rt-sources.h"

const RtSources *rt_dataset_get_sources(const RtDataset *dataset);

/* Streams from its file the runs that the cell at @index holds, and no later ones. */
gboolean rt_dataset_read_cell(const RtDataset *dataset, guint index, RtReadDetail detail,
                              RtResultFunc func, gpointer data, GCancellable *cancellable,
                              GError **error);

/* Orders numbers by size, choices as declared and files by content. */
int rt_value_compare(RtValue a, RtValue b);
