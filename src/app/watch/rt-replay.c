#include "rt-replay.h"

#include "rt-arena.h"
#include "rt-replay-work.h"

#include <math.h>

struct _RtReplay {
    GObject parent_instance;

    RtSettings settings; /* at the start */
    guint64 seed;
    GCancellable *cancellable;
    RtReplayWork *work; /* NULL while a worker has it, and after the end */

    /* Orders that wait for the next batch. */
    double wanted_ticks;
    RtSettings tuned;
    GArray *tunings;
    gboolean should_stop;

    GPtrArray *snapshots;
    RtReplayState state;
    RtResult *result;
    char *message;
    gboolean lacks_log;
};

G_DEFINE_FINAL_TYPE(RtReplay, rt_replay, G_TYPE_OBJECT)

static guint changed_signal;

static void proceed(RtReplay *self);

static void take_batch(RtReplay *self, RtReplayWork *work)
{
    for (guint i = 0; i < work->snapshots->len; i++)
        g_ptr_array_add(self->snapshots, rt_snapshot_ref(rt_snapshots_get(work->snapshots, i)));
    g_ptr_array_set_size(work->snapshots, 0);

    if (work->error != NULL) {
        self->state = RT_REPLAY_FAILED;
        self->message = g_strdup(work->error->message);
        self->lacks_log = work->lacks_log;
    } else if (work->result != NULL) {
        self->state = work->has_digest ? RT_REPLAY_VERIFIED : RT_REPLAY_FINISHED;
        self->result = g_steal_pointer(&work->result);
    }
    if (self->state == RT_REPLAY_COMPUTING)
        self->work = work;
    else
        rt_replay_work_free(work);
}

/* The task holds no reference to the replay: a cancelled one means that it is gone. */
static void on_advanced(GObject *source, GAsyncResult *result, gpointer data)
{
    RtReplayWork *work = g_task_get_task_data(G_TASK(result));
    g_autoptr(RtReplay) self = NULL;

    if (g_cancellable_is_cancelled(work->spec.cancellable)) {
        rt_replay_work_free(work);
        return;
    }
    self = g_object_ref(data);
    take_batch(self, work);
    proceed(self);
    g_signal_emit(self, changed_signal, 0);
}

static void advance_in_thread(GTask *task, gpointer source, gpointer work,
                              GCancellable *cancellable)
{
    rt_replay_work_advance(work);
    g_task_return_boolean(task, TRUE);
}

/* Starts the next batch, if one is due. */
static void proceed(RtReplay *self)
{
    RtReplayWork *work = self->work;
    g_autoptr(GTask) task = NULL;

    if (work == NULL ||
        (rt_snapshots_count_ticks(self->snapshots) > self->wanted_ticks && !self->should_stop))
        return;
    work->wanted_ticks = self->wanted_ticks;
    work->should_stop = self->should_stop && self->snapshots->len > 0;
    if (!work->should_stop)
        g_array_append_vals(work->tunings, self->tunings->data, self->tunings->len);
    g_array_set_size(self->tunings, 0);

    task = g_task_new(NULL, NULL, on_advanced, self);
    g_task_set_task_data(task, g_steal_pointer(&self->work), NULL);
    g_task_run_in_thread(task, advance_in_thread);
}

static RtReplay *create(const RtRunSpec *spec, double wanted_ticks)
{
    RtReplay *self = g_object_new(RT_TYPE_REPLAY, NULL);

    self->settings = self->tuned = spec->settings;
    self->seed = spec->seed;
    self->wanted_ticks = wanted_ticks;
    self->work = rt_replay_work_new(spec, self->cancellable);
    return self;
}

RtReplay *rt_replay_new(const RtRunSpec *spec, const guint64 *digest)
{
    RtReplay *self = create(spec, INFINITY);

    self->work->has_digest = digest != NULL;
    self->work->digest = digest != NULL ? *digest : 0;
    proceed(self);
    return self;
}

RtReplay *rt_replay_new_for_project(RtProject *project, guint cell, guint repeat)
{
    const RtExperiment *experiment = rt_project_get_experiment(project);
    RtRunSpec spec = {.seed = rt_experiment_get_seed(experiment), .repeat = repeat};
    RtReplay *self;

    g_return_val_if_fail(cell < rt_experiment_count_cells(experiment), NULL);

    rt_experiment_get_cell(experiment, cell, &spec.settings);
    self = create(&spec, INFINITY);
    self->work->results_path = g_strdup(rt_project_get_results_path(project));
    self->work->cell = cell;
    proceed(self);
    return self;
}

RtReplay *rt_replay_new_sandbox(const RtSettings *settings, guint64 seed, guint32 repeat)
{
    RtReplay *self = create(&(RtRunSpec){*settings, seed, repeat}, 0);

    proceed(self);
    return self;
}

RtReplayState rt_replay_get_state(RtReplay *self)
{
    return self->state;
}

const char *rt_replay_get_message(RtReplay *self)
{
    return self->message;
}

gboolean rt_replay_lacks_log(RtReplay *self)
{
    return self->lacks_log;
}

const RtSystem *rt_replay_get_system(RtReplay *self)
{
    return self->settings.system;
}

const GPtrArray *rt_replay_get_snapshots(RtReplay *self)
{
    return self->snapshots;
}

void rt_replay_want(RtReplay *self, double time)
{
    self->wanted_ticks = fmax(self->wanted_ticks, time);
    proceed(self);
}

gboolean rt_replay_tune(RtReplay *self, guint parameter, double number, GError **error)
{
    RtSettings tuned = self->tuned;
    RtTuning tuning = {parameter, number};
    guint count = self->tunings->len;

    g_return_val_if_fail(isfinite(self->wanted_ticks), FALSE);

    tuned.values[parameter].number = number;
    if (!rt_settings_check(&tuned, error))
        return FALSE;
    self->tuned = tuned;
    /* The drag of a slider is one change. */
    if (count > 0 && g_array_index(self->tunings, RtTuning, count - 1).parameter == parameter)
        g_array_set_size(self->tunings, count - 1);
    g_array_append_val(self->tunings, tuning);
    return TRUE;
}

void rt_replay_stop(RtReplay *self)
{
    g_return_if_fail(isfinite(self->wanted_ticks));

    self->should_stop = TRUE;
    proceed(self);
}

gboolean rt_replay_keep(RtReplay *self, RtLibrary *library, const char *name)
{
    if (self->result == NULL)
        return FALSE;
    rt_library_keep_run(library, name, &self->settings, self->seed, g_steal_pointer(&self->result));
    return TRUE;
}

static void rt_replay_finalize(GObject *object)
{
    RtReplay *self = RT_REPLAY(object);

    g_cancellable_cancel(self->cancellable);
    g_object_unref(self->cancellable);
    g_clear_pointer(&self->work, rt_replay_work_free);
    g_clear_pointer(&self->result, rt_result_free);
    g_array_unref(self->tunings);
    g_ptr_array_unref(self->snapshots);
    g_free(self->message);
    G_OBJECT_CLASS(rt_replay_parent_class)->finalize(object);
}

static void rt_replay_class_init(RtReplayClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = rt_replay_finalize;
    changed_signal = g_signal_new("changed", RT_TYPE_REPLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void rt_replay_init(RtReplay *self)
{
    self->cancellable = g_cancellable_new();
    self->tunings = g_array_new(FALSE, FALSE, sizeof(RtTuning));
    self->snapshots = g_ptr_array_new_with_free_func((GDestroyNotify)rt_snapshot_unref);
}
