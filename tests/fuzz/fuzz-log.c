/* Input logs: read, written back, and replayed by each kind of run that follows one. */
#include "rt-fuzz.h"
#include "rt-run.h"
#include "rt-systems.h"

#define PATIENCE (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    GCancellable *cancellable;
    GAsyncQueue *ended;
} Watchdog;

/* A log may ask for hours of training, as parameters may. Such a replay must stop when told to. */
static gpointer watch(gpointer data)
{
    Watchdog *watchdog = data;

    if (g_async_queue_timeout_pop(watchdog->ended, PATIENCE) == NULL)
        g_cancellable_cancel(watchdog->cancellable);
    return NULL;
}

static void replay(const char *system, const char *const *keys_and_values, GBytes *log)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GAsyncQueue) ended = g_async_queue_new();
    Watchdog watchdog = {cancellable, ended};
    RtRunSpec spec = {.seed = 1,
                      .replay = log,
                      .kernel = rt_systems_get_best_kernel(),
                      .cancellable = cancellable};
    g_autoptr(GError) error = NULL;

    rt_settings_init(&spec.settings, rt_systems_find(system, NULL));
    for (const char *const *pair = keys_and_values; *pair != NULL; pair += 2)
        g_assert_true(rt_settings_set(&spec.settings, pair[0], pair[1], NULL));
    g_assert_true(rt_settings_check(&spec.settings, NULL));

    GThread *thread = g_thread_new("watchdog", watch, &watchdog);
    g_autoptr(RtResult) result = rt_run_compute(&spec, &error);

    g_async_queue_push(ended, &watchdog);
    g_thread_join(thread);
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        fuzz_accepted(result != NULL, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const chase[] = {
        "prey",        "person", "opponent_model", "learned", "clock",  "real", "max_ticks", "9",
        "slice_ticks", "3",      "population",     "4",       "hidden", "1",    NULL};
    static const char *const duel[] = {"opponent", "person", "rounds", "2",     "round_seconds",
                                       "1",        "agents", "2",      "rules", "8",
                                       "start",    "random", NULL};
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(RtLog) log = rt_log_parse(bytes, &error);

    if (!fuzz_accepted(log != NULL, error))
        return 0;

    g_autoptr(GBytes) written = rt_log_to_bytes(log);
    g_autoptr(RtLog) again = rt_log_parse(written, &error);
    g_assert_no_error(error);
    g_assert_true(rt_log_is_empty(again) == rt_log_is_empty(log));
    replay("pursuit", chase, bytes);
    replay("duel", duel, bytes);
    return 0;
}
