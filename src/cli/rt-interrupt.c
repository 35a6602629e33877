#include "rt-interrupt.h"

#include <glib-unix.h>

static GCancellable *cancellable;

static gboolean on_signal(gpointer data)
{
    static gint64 first;

    if (first == 0)
        first = g_get_monotonic_time();
    /* Schedulers and timeout(1) signal a process and its group together: that counts as once. */
    if (g_get_monotonic_time() - first > G_TIME_SPAN_SECOND)
        _exit(RT_EXIT_INTERRUPTED);
    g_cancellable_cancel(cancellable);
    return G_SOURCE_CONTINUE;
}

static void watch_signal(GMainLoop *loop, int number)
{
    g_autoptr(GSource) source = g_unix_signal_source_new(number);

    g_source_set_callback(source, on_signal, NULL, NULL);
    g_source_attach(source, g_main_loop_get_context(loop));
}

static gpointer run_loop(gpointer loop)
{
    g_main_loop_run(loop);
    return NULL;
}

GCancellable *rt_interrupt_watch(void)
{
    if (cancellable != NULL)
        return cancellable;

    /* The commands block the main thread, so the signals get a thread of their own. */
    g_autoptr(GMainContext) context = g_main_context_new();
    GMainLoop *loop = g_main_loop_new(context, FALSE);
    struct sigaction hangup;

    cancellable = g_cancellable_new();
    watch_signal(loop, SIGINT);
    watch_signal(loop, SIGTERM);
    /* Under nohup, a hang-up stays ignored. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        watch_signal(loop, SIGHUP);
    g_thread_unref(g_thread_new("signals", run_loop, loop));
    return cancellable;
}
