/* One run, recomputed on a worker of its own, with its snapshots collected as they come. Use it
 * from the main thread. Dropping the last reference cancels the work.
 *
 * Signal "changed": it has more snapshots, or another state. */
#pragma once

#include "rt-project.h"
#include "rt-run.h"

typedef enum {
    RT_REPLAY_COMPUTING,
    RT_REPLAY_FINISHED, /* with no stored run to check it against */
    RT_REPLAY_VERIFIED, /* with the digest of the stored run */
    RT_REPLAY_FAILED,   /* see the message; there may be snapshots all the same */
} RtReplayState;

#define RT_TYPE_REPLAY (rt_replay_get_type())
G_DECLARE_FINAL_TYPE(RtReplay, rt_replay, RT, REPLAY, GObject)

/* Takes the settings, seed, repeat and replay log of @spec. The run must come to @digest, which is
 * nullable. */
RtReplay *rt_replay_new(const RtRunSpec *spec, const guint64 *digest);

/* A run of @project, with its stored log and digest if it has been computed. */
RtReplay *rt_replay_new_for_project(RtProject *project, guint cell, guint repeat);

RtReplayState rt_replay_get_state(RtReplay *self);
/* Why it failed, as a translated sentence; else NULL. */
const char *rt_replay_get_message(RtReplay *self);

const RtSystem *rt_replay_get_system(RtReplay *self);
/* Of RtSnapshot. Borrowed; it only grows. */
const GPtrArray *rt_replay_get_snapshots(RtReplay *self);
