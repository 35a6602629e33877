/* Whether memory stays flat while the window opens, runs, shows and closes experiments.
 * Usage: python3 tests/ui/desktop.py bench-cycles [CYCLES] */
#include "rt-window-fixture.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

#define USUAL_CYCLES 100
#define N_READINGS 10
/* The first readings hold the filling of caches: fonts, glyphs, styles and SQLite's. */
#define N_WARM_READINGS 2
#define MAX_GROWTH_MEGABYTES 2.0

/* A single reading swings by megabytes with what happens to be in use. */
static double get_median(const double three[static 3])
{
    return CLAMP(three[2], MIN(three[0], three[1]), MAX(three[0], three[1]));
}

static double read_heap_kilobytes(void)
{
    struct mallinfo2 heap = mallinfo2();

    return (double)(heap.uordblks + heap.hblkhd) / 1000;
}

static double read_resident_kilobytes(void)
{
    g_autofree char *pages = NULL;

    g_assert_true(g_file_get_contents("/proc/self/statm", &pages, NULL, NULL));
    return g_ascii_strtod(strchr(pages, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / 1000;
}

static guint count_entries(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    guint count = 0;

    while (g_dir_read_name(dir) != NULL)
        count++;
    return count;
}

int main(int argc, char **argv)
{
    guint64 n_cycles = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : USUAL_CYCLES;
    guint batch = (guint)MAX(n_cycles / N_READINGS, 1);
    g_autofree char *pursuit = rt_fixture_write_experiment("pursuit");
    g_autofree char *duel = rt_fixture_write_experiment("duel");
    double heap[N_READINGS];
    RtWindow *window;
    double growth;

    adw_init();
    window = rt_fixture_open_window();
    printf("cycles  heap MB  resident MB  open files  threads\n");
    for (guint reading = 0; reading < N_READINGS; reading++) {
        for (guint i = 0; i < batch; i++)
            rt_fixture_cycle(window, i % 2 == 0 ? pursuit : duel);
        heap[reading] = read_heap_kilobytes();
        printf("%6u  %7.2f  %11.1f  %10u  %7u\n", (reading + 1) * batch, heap[reading] / 1000,
               read_resident_kilobytes() / 1000, count_entries("/proc/self/fd"),
               count_entries("/proc/self/task"));
        fflush(stdout);
    }
    growth = (get_median(heap + N_READINGS - 3) - get_median(heap + N_WARM_READINGS)) / 1000;
    printf("Heap growth over %u cycles: %.2f MB (target: under %.0f)\n",
           (N_READINGS - N_WARM_READINGS - 3) * batch, growth, MAX_GROWTH_MEGABYTES);
    gtk_window_destroy(GTK_WINDOW(window));
    rt_library_close(rt_library_get_default());
    return growth < MAX_GROWTH_MEGABYTES ? EXIT_SUCCESS : EXIT_FAILURE;
}
