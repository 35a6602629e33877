/* The tests table: pairs of cells, each tested on every outcome that declares its phrases. */
#pragma once

#include "rt-dataset.h"
#include "rt-test.h"

/* Which cells to pair. From 0 up, a parameter's index: the cells that differ only in it. */
enum {
    RT_BY_DEFAULT = -1,    /* the first swept parameter that varies, or else the experiment */
    RT_BY_EXPERIMENT = -2, /* cells of different files, at the same point of their sweeps */
    RT_BY_ALL = -3,        /* every pair */
};

typedef enum {
    RT_TESTS_PARAMETRIC,
    RT_TESTS_RANK,
} RtTestFamily;

typedef struct {
    const RtDatasetCell *a; /* borrowed from the dataset */
    const RtDatasetCell *b;
    guint outcome;
    RtTestResult result;
    double p_holm; /* corrected over all the comparisons of this outcome */
} RtComparison;

/* Reads a typed parameter key, "experiment" or "all". */
gboolean rt_comparison_parse_by(const RtSystem *system, const char *typed, int *by, GError **error);

/* An array of RtComparison, by pair and then by outcome, valid while @dataset lives. It is empty
 * if no cells pair up. It blocks, and fails if cancelled or if the pairs are past their limit. */
GArray *rt_comparisons_compute(const RtDataset *dataset, int by, RtTestFamily family,
                               GCancellable *cancellable, GError **error);

/* Whether the corrected p is under 0.05. */
gboolean rt_comparison_is_clear(const RtComparison *comparison);

/* What was found, translated, as plain text: "catches 17 points more often, 13 to 21, p < 0.001".
 * Free with g_free(). */
char *rt_comparison_describe_finding(const RtComparison *comparison);

/* The same as a whole sentence that names both cells. Free with g_free(). */
char *rt_comparison_describe(const RtComparison *comparison);

/* A p-value for a reader, in local numbers: "0.032", "< 0.001", "" for NaN. Free with g_free(). */
char *rt_comparison_format_p(double p);
