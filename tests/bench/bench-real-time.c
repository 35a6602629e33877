/* Pursuit in real time while a sweep keeps every core busy: do slices hand over on time, does a
 * late learner hold the game up, and does the replay agree? Usage: bench-real-time [SLICES] */
#include "rt-pursuit-fixture.h"

#include <stdio.h>

#define TICK_DURATION (G_USEC_PER_SEC / RT_PURSUIT_TICKS_PER_SECOND)
#define SLICE_TICKS 5
#define DEFAULT_SLICES 200
#define ON_TIME_SHARE 0.99

/* Notes when each tick was played. */
typedef struct {
    RtLive live;
    GArray *times;
} Stopwatch;

static void show_frame(RtLive *live, gconstpointer frame, gsize size)
{
    gint64 now = g_get_monotonic_time();

    g_array_append_val(((Stopwatch *)live)->times, now);
}

static gpointer sweep(gpointer cancellable)
{
    RtRunSpec spec = rt_fixture_spec("");

    spec.cancellable = cancellable;
    for (; !g_cancellable_is_cancelled(cancellable); spec.repeat++)
        rt_result_free(rt_run_compute(&spec, NULL));
    return NULL;
}

/* A slice hands over on time if the next one's first tick comes before its second is due, and if
 * the learner got a generation in, where @expects_training. */
static gboolean measure(const char *name, const char *changes, guint n_slices,
                        gboolean expects_training)
{
    g_autofree char *all_changes =
        g_strdup_printf("clock=real agent_radius=0 slice_ticks=%d max_ticks=%u %s", SLICE_TICKS,
                        n_slices * SLICE_TICKS + 1, changes);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(gint64));
    Stopwatch stopwatch = {{.show_frame = show_frame}, times};
    RtRunSpec spec = rt_fixture_spec(all_changes);
    guint n_on_time = 0;
    gint64 latest = 0;
    double generations = 0;

    spec.live = &stopwatch.live;

    g_autoptr(RtResult) live = rt_fixture_compute(&spec);

    for (guint slice = 0; slice < n_slices; slice++) {
        guint tick = (slice + 1) * SLICE_TICKS + 1;
        gint64 lateness = g_array_index(times, gint64, tick) - g_array_index(times, gint64, 0) -
                          (gint64)tick * TICK_DURATION;
        double trained = rt_fixture_get_measure(live, slice, RT_SLICE_GENERATIONS);

        n_on_time += lateness < TICK_DURATION && (trained > 0 || !expects_training);
        latest = MAX(latest, lateness);
        generations += trained;
    }
    spec.replay = live->log;

    g_autoptr(RtResult) replayed = rt_fixture_compute(&spec);

    printf("%s: %u of %u slices on time (target %.0f%%), at worst %.1f ms late; "
           "%.0f generations a slice; replay %s\n",
           name, n_on_time, n_slices, 100 * ON_TIME_SHARE, (double)latest / 1000,
           generations / n_slices, replayed->digest == live->digest ? "equal" : "DIFFERS");
    return n_on_time >= ON_TIME_SHARE * n_slices && replayed->digest == live->digest;
}

int main(int argc, char **argv)
{
    guint64 n_slices = DEFAULT_SLICES;
    g_autoptr(GCancellable) done = g_cancellable_new();
    g_autoptr(GPtrArray) sweepers =
        g_ptr_array_new_with_free_func((GDestroyNotify)(GCallback)g_thread_join);

    if (argc > 1 && !g_ascii_string_to_unsigned(argv[1], 10, 4, 10000, &n_slices, NULL)) {
        fprintf(stderr, "SLICES must be from 4 to 10000\n");
        return 2;
    }
    for (guint i = 0; i < g_get_num_processors(); i++)
        g_ptr_array_add(sweepers, g_thread_new("sweep", sweep, done));

    gboolean passed = measure("Learner at a quarter of a core",
                              "opponent_model=learned cpu_share=0.25", (guint)n_slices, TRUE);

    passed &=
        measure("Learner too slow to finish", "population=4096 hidden=64 predators=8 resamples=64",
                (guint)n_slices / 4, FALSE);
    g_cancellable_cancel(done);
    return passed ? 0 : 1;
}
