/* The outcomes of the cells of one or several results files of one system and model version.
 * Immutable and reference-counted: any thread may read it. */
#pragma once

#include "rt-statistics.h"
#include "rt-system.h"

typedef struct RtDataset RtDataset;

/* Owned by the dataset, and shared with its subsets: the address identifies the cell. */
typedef struct {
    guint source;           /* index among the paths loaded */
    const char *path;       /* of its results file */
    const char *experiment; /* the name, made distinct among the files; never empty */
    guint number;           /* in its own experiment */
    const char *label;      /* what sets it apart among all the cells loaded, translated */
    RtSettings settings;
    guint64 seed;

    guint n_runs;                            /* finished so far; may be 0 */
    const guint32 *repeats;                  /* ascending */
    const double *outcomes[RT_MAX_MEASURES]; /* a column for each of the system's outcomes */
} RtDatasetCell;

/* Reads the NULL-terminated @paths. It blocks: a window calls it on a worker. */
RtDataset *rt_dataset_load(const char *const *paths, GCancellable *cancellable, GError **error);

RtDataset *rt_dataset_ref(RtDataset *dataset);
void rt_dataset_unref(RtDataset *dataset);

/* The cells at @indices, in that order. Cheap: the runs are shared. */
RtDataset *rt_dataset_select(RtDataset *dataset, const guint *indices, guint n_indices);

/* The cells that meet the NULL-terminated @conditions, each KEY=VALUE as typed, where KEY is a
 * parameter, "cell" or "experiment". Conditions on one key are alternatives. Fails if no cell is
 * left. */
RtDataset *rt_dataset_filter(RtDataset *dataset, const char *const *conditions, GError **error);

const RtSystem *rt_dataset_get_system(const RtDataset *dataset);

/* The files loaded, NULL-terminated. A subset keeps them all. */
const char *const *rt_dataset_get_paths(const RtDataset *dataset);

guint rt_dataset_get_n_cells(const RtDataset *dataset);
const RtDatasetCell *rt_dataset_get_cell(const RtDataset *dataset, guint index);
guint64 rt_dataset_count_runs(const RtDataset *dataset);

/* The indices of the parameters that differ between these cells: the swept ones in the order of
 * their sweep, then those that differ between files. */
const guint *rt_dataset_get_varying(const RtDataset *dataset, guint *n_varying);

/* Whether these cells come from more than one file. */
gboolean rt_dataset_spans_experiments(const RtDataset *dataset);

/* The distinct values of @parameter among these cells, ascending (choices as declared), as an
 * array of RtValue that the caller unrefs. */
GArray *rt_dataset_list_values(const RtDataset *dataset, guint parameter);

/* What sets a cell apart within this subset alone: shorter than its label. Free with g_free(). */
char *rt_dataset_describe_cell(const RtDataset *dataset, guint index);

/* An outcome's mean and 95% interval, equal to the summary table's. */
RtInterval rt_dataset_cell_estimate(const RtDatasetCell *cell, guint outcome);

/* Fills in @values for each of the system's n_summary columns; NaN where there is none. */
void rt_dataset_cell_summarise(const RtDatasetCell *cell, double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RtDataset, rt_dataset_unref)
