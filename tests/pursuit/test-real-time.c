/* Runs that a clock or a person takes part in. How much gets done on a loaded machine is left to
 * tests/bench; these check what must hold however little that is. */
#include "rt-pursuit-fixture.h"

#include <math.h>

#define TICK_DURATION (G_USEC_PER_SEC / RT_PURSUIT_TICKS_PER_SECOND)

/* A scripted player: ten ticks of keys, two of nothing, and then the pointer. */
typedef struct {
    RtLive live;
    GArray *frames;
} Player;

static const RtPursuitFrame *get_frame(const Player *player, guint tick)
{
    return &g_array_index(player->frames, RtPursuitFrame, tick);
}

static void read_controls(RtLive *live, RtControls *controls)
{
    const Player *player = (const Player *)live;
    guint tick = player->frames->len - 1;

    if (tick < 10)
        *controls = (RtControls){.right = -1, .forward = tick >= 5, .has_pointer = TRUE};
    else if (tick == 11)
        *controls = (RtControls){.right = NAN};
    else if (tick > 11)
        *controls = (RtControls){.has_pointer = TRUE,
                                 .pointer_x = get_frame(player, 12)->prey.x + 3,
                                 .pointer_y = get_frame(player, 12)->prey.y - 4};
}

static void show_frame(RtLive *live, gconstpointer frame, gsize size)
{
    g_assert_cmpuint(size, ==, sizeof(RtPursuitFrame));
    g_array_append_vals(((Player *)live)->frames, frame, 1);
}

static void check_replay(RtRunSpec spec, const RtResult *live)
{
    spec.live = NULL;
    spec.replay = live->log;
    g_assert_nonnull(live->log);

    g_autoptr(RtResult) replayed = rt_fixture_compute(&spec);

    rt_fixture_assert_same(live, replayed);
}

static void test_clock(void)
{
    RtRunSpec spec = rt_fixture_spec(
        "clock=real cpu_share=0.1 agent_radius=0 slice_ticks=6 max_ticks=22 roles_per_slice=2");
    double generations = 0;

    /* A starved learner would prove nothing, so play until one has had its say. */
    for (; generations == 0; spec.repeat++) {
        g_autoptr(RtResult) live = NULL;
        gint64 began = g_get_monotonic_time();
        g_autoptr(GPtrArray) slices = rt_fixture_watch(&spec, &live);

        g_assert_cmpint(g_get_monotonic_time() - began, >=, 22 * TICK_DURATION);
        for (guint s = 0; s < slices->len; s++) {
            const RtPursuitSnapshot *slice = slices->pdata[s];

            g_assert_cmpfloat(slice->base.measures[RT_SLICE_GENERATIONS], ==, slice->n_generations);
            if (slice->n_generations > 0)
                g_assert_cmpfloat(slice->generations[slice->n_generations - 1].mean_fitness, ==,
                                  slice->base.measures[RT_SLICE_MEAN_FITNESS]);
            generations += slice->n_generations;
        }
        check_replay(spec, live);
    }
}

/* One generation would take a minute or more. The game must be that of the first team. */
static void test_late_learner(void)
{
    RtRunSpec spec = rt_fixture_spec("clock=real agent_radius=0 max_ticks=5 slice_ticks=1000 "
                                     "population=4096 resamples=64 hidden=32");
    g_autoptr(RtResult) live = rt_fixture_compute(&spec);
    RtRunSpec control = rt_fixture_spec("variant=none agent_radius=0 max_ticks=5 hidden=32");
    g_autoptr(RtResult) untrained = rt_fixture_compute(&control);

    g_assert_cmpfloat(rt_fixture_get_measure(live, 0, RT_SLICE_GENERATIONS), ==, 0);
    g_assert_cmpfloat(live->outcomes[RT_PURSUIT_ROLLOUT_TICKS], ==, 0);
    g_assert_cmphex(live->digest, ==, untrained->digest);
    check_replay(spec, live);
}

static void check_move(const Player *player, guint tick, double x, double y)
{
    RtPursuitPoint from = get_frame(player, tick)->prey;
    RtPursuitPoint to = get_frame(player, tick + 1)->prey;

    g_assert_cmpfloat_with_epsilon(remainder(to.x - from.x, 100), x, 1e-4);
    g_assert_cmpfloat_with_epsilon(remainder(to.y - from.y, 100), y, 1e-4);
}

static void test_person(void)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(RtPursuitFrame));
    Player player = {{read_controls, show_frame}, frames};
    RtRunSpec spec = rt_fixture_spec("prey=person opponent_model=learned cpu_share=0.1 "
                                     "agent_radius=0 slice_ticks=10 max_ticks=25");

    spec.live = &player.live;

    g_autoptr(RtResult) live = rt_fixture_compute(&spec);

    g_assert_cmpuint(frames->len, ==, 26);
    for (guint tick = 0; tick < frames->len; tick++)
        g_assert_cmpuint(get_frame(&player, tick)->tick, ==, tick);
    check_move(&player, 0, -1.5, 0);
    check_move(&player, 7, -1.5 / G_SQRT2, 1.5 / G_SQRT2);
    check_move(&player, 10, 0, 0);
    check_move(&player, 11, 0, 0);
    check_move(&player, 12, 0.9, -1.2);
    check_move(&player, 20, 0, 0);
    check_replay(spec, live);
}

/* A log is someone else's file, and may hold any finite numbers. */
static void test_foreign_log(void)
{
    RtRunSpec spec = rt_fixture_spec("prey=person agent_radius=0 max_ticks=20");
    g_autoptr(RtLog) log = rt_log_new();

    for (guint channel = 0; channel < RT_CHANNEL_STOP; channel++)
        rt_log_put(log, channel, 0, -1e300);

    g_autoptr(GBytes) bytes = rt_log_to_bytes(log);

    spec.replay = bytes;

    g_autoptr(RtResult) result = rt_fixture_compute(&spec);

    g_assert_cmpfloat(result->outcomes[RT_PURSUIT_TICKS], ==, 20);
    g_assert_cmpfloat(rt_fixture_get_measure(result, 0, RT_SLICE_GENERATIONS), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/real-time/clock", test_clock);
    g_test_add_func("/real-time/late-learner", test_late_learner);
    g_test_add_func("/real-time/person", test_person);
    g_test_add_func("/real-time/foreign-log", test_foreign_log);
    return g_test_run();
}
