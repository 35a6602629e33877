/* Shared by this layer's C tests. */
#pragma once

#include "rt-store.h"

/* Parameters that make a run very short. */
#define TINY_PURSUIT                                                                            \
    "'system': 'pursuit', 'parameters': {'max_ticks': 40, 'slice_ticks': 20, 'population': 4, " \
    "'generations': 2}"

#define TINY_DUEL "'system': 'duel', 'parameters': {'rounds': 2, 'round_seconds': 2, 'agents': 4}"

/* Starts GLib's test framework, with a fresh folder for each test. */
void fixture_init(int *argc, char ***argv);

/* The path of @name in this test's folder. Free with g_free(). */
char *fixture_path(const char *name);

/* The experiment whose file is @members in braces. */
RtExperiment *fixture_experiment(const char *members);

guint fixture_parameter(const RtExperiment *experiment, const char *key);

/* Computes every run that @path lacks, on one thread. */
void fixture_run(const RtExperiment *experiment, const char *path);

/* A hash of the experiment and of every run: its cell, repeat, digest, outcomes and steps. */
gboolean fixture_try_hash_runs(const char *path, guint64 *result, GError **error);
guint64 fixture_hash_runs(const char *path);

/* Asserts that @error has @code and mentions @text, and clears it. */
void fixture_assert_error(GError **error, RtError code, const char *text);

/* Records one scripted round of duel number @repeat as @name, and returns its path. */
char *fixture_write_recording(const char *name, guint repeat);
