/* Usage: score-trial NOISE PASSES <TRIAL
 * Scores the trial that trial.py packs, in plain C and on each kernel, with agents too small to be
 * caught. Prints a line for each: name, ns a rollout-tick, peak multiply-adds a ns, and every
 * member's fitness in the last pass. */
#include "rt-peak-kernel.h"
#include "rt-pursuit-bench.h"

#include <stdio.h>
#include <time.h>

#define PREDATORS 3
#define WEIGHTS 85
#define MEMBERS 64
#define PLAIN_SLOWNESS 50
#define PEAK_ROUNDS 10000000

typedef struct {
    RtPursuitPoint prey;
    RtPursuitPoint predators[PREDATORS];
    float team[PREDATORS * WEIGHTS];
    float population[MEMBERS * WEIGHTS];
} PackedTrial;

static double get_nanoseconds(void)
{
    return (double)clock() * 1e9 / CLOCKS_PER_SEC;
}

static double measure_peak(RtKernel kernel)
{
    static RtPeakFunc *const peaks[RT_N_KERNELS] = RT_KERNEL_TABLE(rt_peak);
    volatile float sink = 0.5f;
    double began = get_nanoseconds();
    double count = peaks[kernel](PEAK_ROUNDS, &sink);

    return count / (get_nanoseconds() - began);
}

static void print_line(const char *name, double nanoseconds, double peak, const float *fitness)
{
    printf("%s %g %g", name, nanoseconds, peak);
    for (guint member = 0; member < MEMBERS; member++)
        printf(" %.9g", fitness[member]);
    printf("\n");
}

int main(int argc, char **argv)
{
    static PackedTrial packed;
    RtSettings settings;
    float fitness[MEMBERS];

    rt_settings_init(&settings, &rt_pursuit_system);
    settings.values[RT_PURSUIT_AGENT_RADIUS].number = 0;
    if (argc != 3 || !rt_settings_set(&settings, "noise", argv[1], NULL) ||
        fread(&packed, sizeof packed, 1, stdin) != 1) {
        g_printerr("Usage: score-trial NOISE PASSES <TRIAL\n");
        return 2;
    }

    guint passes = (guint)g_ascii_strtoull(argv[2], NULL, 10);
    RtPursuitTrial trial = {&settings, {packed.prey}, packed.team, packed.population, MEMBERS};
    for (guint i = 0; i < PREDATORS; i++)
        trial.start.predators[i] = packed.predators[i];

    double began = get_nanoseconds();
    guint64 ticks = rt_pursuit_trial_score_plainly(&trial, passes / PLAIN_SLOWNESS + 1, fitness);
    print_line("plain", (get_nanoseconds() - began) / (double)ticks, 0, fitness);

    for (RtKernel kernel = RT_KERNEL_SCALAR + 1; kernel < RT_N_KERNELS; kernel++) {
        if (!rt_kernel_is_available(kernel))
            continue;
        began = get_nanoseconds();
        ticks = rt_pursuit_trial_score(&trial, kernel, passes, fitness);
        double nanoseconds = (get_nanoseconds() - began) / (double)ticks;
        print_line(rt_kernel_get_name(kernel), nanoseconds, measure_peak(kernel), fitness);
    }
    return 0;
}
