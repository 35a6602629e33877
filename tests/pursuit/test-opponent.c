/* The opponent models: the errors of the given one, and what the learned one can follow. */
#include "rt-prey-fit.h"
#include "rt-pursuit-fixture.h"

#include <complex.h>
#include <math.h>

#define GRAINS_PER_UNIT (RT_GRAINS_PER_SIDE / 100)
#define SLICE 60

static double complex to_units(RtGrains grains)
{
    return ((double)(gint32)grains.x + I * (double)(gint32)grains.y) / GRAINS_PER_UNIT;
}

static RtGrains add_units(RtGrains place, double complex units)
{
    return (RtGrains){place.x + (guint32)lround(creal(units) * GRAINS_PER_UNIT),
                      place.y + (guint32)lround(cimag(units) * GRAINS_PER_UNIT)};
}

static void predict(const RtRunSpec *spec, const RtPreyModel *model, guint32 key,
                    const RtSituation *path, guint count, RtGrains *moves)
{
    RtPursuitWorld world = rt_pursuit_world_of(&spec->settings);
    g_autoptr(RtScratch) scratch = rt_scratch_new(&world);

    rt_rollout_kernel_get(spec->kernel)
        ->predict(&world, model, (RtNoiseKey){{key, 5}}, scratch, path, count, moves);
}

typedef struct {
    double mean;
    double sd;
} Spread;

typedef struct {
    const char *changes;
    Spread turn;  /* in radians */
    Spread speed; /* as a multiple of the true one */
    gboolean changes_each_tick;
} Error;

static void check_spread(double sum, double squares, guint count, Spread expected)
{
    double mean = sum / count;
    double tolerance = 1e-3 + 4 * expected.sd / sqrt(count);

    g_assert_cmpfloat_with_epsilon(mean, expected.mean, tolerance);
    g_assert_cmpfloat_with_epsilon(sqrt(fabs(squares / count - mean * mean)), expected.sd,
                                   tolerance);
}

/* One predator stands 25 units to the west, so the true move is 1.5 to the east. */
static void test_error(gconstpointer data)
{
    enum {
        COUNT = 3000
    };
    const Error *error = data;
    RtRunSpec spec = rt_fixture_spec(error->changes);
    RtPreyModel model = rt_prey_model_given(&spec.settings);
    const RtSituation path[] = {{.prey = {1 << 30, 0}}, {.prey = {1 << 30, 0}}};
    double sums[4] = {0};
    guint n_changes = 0;

    for (guint32 key = 0; key < COUNT; key++) {
        RtGrains moves[2];

        predict(&spec, &model, key, path, 2, moves);

        double complex move = to_units(moves[0]) / 1.5;

        sums[0] += carg(move);
        sums[1] += carg(move) * carg(move);
        sums[2] += cabs(move);
        sums[3] += cabs(move) * cabs(move);
        n_changes += to_units(moves[0]) != to_units(moves[1]);
    }
    check_spread(sums[0], sums[1], COUNT, error->turn);
    check_spread(sums[2], sums[3], COUNT, error->speed);
    g_assert_cmpfloat_with_epsilon(n_changes, error->changes_each_tick ? COUNT : 0, 5);
    g_assert_cmpint(rt_prey_model_is_random(&model), ==, error->turn.sd + error->speed.sd > 0);
}

static void test_delay(void)
{
    RtRunSpec spec = rt_fixture_spec("noise_kind=delay noise=0.2");
    RtPreyModel late = rt_prey_model_given(&spec.settings);
    RtPreyModel exact = rt_prey_model_exact(&spec.settings);
    RtSituation path[SLICE];
    RtGrains late_moves[SLICE];
    RtGrains moves[SLICE];

    for (guint tick = 0; tick < SLICE; tick++)
        path[tick] = (RtSituation){.tick = tick,
                                   .prey = add_units((RtGrains){0}, 20 * cexp(I * 0.1 * tick))};
    predict(&spec, &late, 0, path, SLICE, late_moves);
    predict(&spec, &exact, 0, path, SLICE, moves);
    for (guint tick = 0; tick < SLICE; tick++)
        g_assert_true(to_units(late_moves[tick]) == to_units(moves[MAX(tick, 10) - 10]));
}

/* Preys that the product does not have. Each gives its move, in units. */
typedef double complex (*Stranger)(const double complex away[static 3], guint tick);

static double complex resize(double complex way, double length)
{
    return way / cabs(way) * length;
}

static double complex get_nearest(const double complex away[static 3])
{
    double complex nearest = cabs(away[0]) < cabs(away[1]) ? away[0] : away[1];

    return cabs(nearest) < cabs(away[2]) ? nearest : away[2];
}

static double complex fear_exponentially(const double complex away[static 3], guint tick)
{
    double complex sum = 0;

    for (guint i = 0; i < 3; i++)
        sum += resize(away[i], exp(-cabs(away[i]) / 15));
    return resize(sum, 2);
}

static double complex orbit_when_safe(const double complex away[static 3], guint tick)
{
    return resize(get_nearest(away) * cexp(I * cabs(get_nearest(away)) / 30), 1);
}

static double complex drift_north(const double complex away[static 3], guint tick)
{
    return resize(resize(get_nearest(away), 1) + 0.6 * I, 1.5);
}

static double complex dawdle_when_safe(const double complex away[static 3], guint tick)
{
    return resize(get_nearest(away), 2.5 - cabs(get_nearest(away)) / 40);
}

static double complex change_habit(const double complex away[static 3], guint tick)
{
    return tick < 4 * SLICE ? fear_exponentially(away, tick) : resize(get_nearest(away) * -I, 1);
}

/* The predators wander about, taking no notice. */
static void play_stranger(Stranger stranger, RtSituation *path, guint n_ticks)
{
    path[0] = (RtSituation){.prey = {0x40000000, 0x30000000},
                            .predators = {{0}, {1u << 31, 0}, {0, 1u << 31}}};
    for (guint tick = 0; tick < n_ticks; tick++) {
        const RtSituation *now = &path[tick];
        RtSituation *next = &path[tick + 1];
        double complex away[3];

        for (guint i = 0; i < 3; i++) {
            away[i] = to_units(
                (RtGrains){now->prey.x - now->predators[i].x, now->prey.y - now->predators[i].y});
            next->predators[i] = add_units(now->predators[i],
                                           1.5 * cexp(I * (2.1 * i + sin(0.03 * tick * (i + 1)))));
        }
        next->tick = tick + 1;
        next->prey_move = add_units((RtGrains){0}, stranger(away, tick));
        next->prey = add_units(now->prey, to_units(next->prey_move));
    }
}

/* The mean miss over a slice, as a share of the true moves. */
static double get_miss(const RtRunSpec *spec, const RtPreyModel *model, const RtSituation *path)
{
    RtGrains moves[SLICE];
    double sum = 0;

    predict(spec, model, 0, path, SLICE, moves);
    for (guint tick = 0; tick < SLICE; tick++)
        sum += cabs(to_units(moves[tick]) / to_units(path[tick + 1].prey_move) - 1);
    return sum / SLICE;
}

/* Five slices are seen, and the sixth is predicted. The control is the repelled prey's rule. */
static void test_stranger(gconstpointer data)
{
    RtRunSpec spec = rt_fixture_spec("");
    RtPursuitWorld world = rt_pursuit_world_of(&spec.settings);
    g_autoptr(RtPreyFit) fit = rt_prey_fit_new(&world, spec.kernel);
    RtPreyModel model = rt_prey_model_exact(&spec.settings);
    RtSituation path[6 * SLICE + 1];

    play_stranger(*(const Stranger *)data, path, 6 * SLICE);
    g_assert_cmpfloat(get_miss(&spec, &model, path + 5 * SLICE), >, 0.25);
    rt_prey_fit_observe(fit, path, 5 * SLICE);
    g_assert_true(rt_prey_fit_solve(fit, &model));
    g_assert_cmpfloat(get_miss(&spec, &model, path + 5 * SLICE), <, 0.1);
}

static void test_standing_prey(void)
{
    RtRunSpec spec = rt_fixture_spec("");
    RtPursuitWorld world = rt_pursuit_world_of(&spec.settings);
    g_autoptr(RtPreyFit) fit = rt_prey_fit_new(&world, spec.kernel);
    const RtSituation path[SLICE + 1] = {0};
    RtPreyModel model;
    RtGrains move;

    rt_prey_fit_observe(fit, path, SLICE);
    g_assert_true(rt_prey_fit_solve(fit, &model));
    predict(&spec, &model, 0, path, 1, &move);
    g_assert_true(to_units(move) == 0);
}

static gboolean have_same_lookahead(const RtPursuitSnapshot *a, const RtPursuitSnapshot *b)
{
    gboolean same = a->lookahead.n_states == b->lookahead.n_states;

    for (guint i = 0; same && i < a->lookahead.n_states; i++)
        same = a->lookahead.states[i].prey.x == b->lookahead.states[i].prey.x &&
               a->lookahead.states[i].prey.y == b->lookahead.states[i].prey.y;
    return same;
}

/* A switching prey is a repelled one until its first switch, so these two have the same history
 * when the third slice starts, and part ways in it. The given model does know that. */
static void test_only_history_counts(void)
{
    for (RtOpponentModel kind = RT_OPPONENT_GIVEN; kind <= RT_OPPONENT_LEARNED; kind++) {
        RtRunSpec spec =
            rt_fixture_spec("variant=none noise=0 agent_radius=0 max_ticks=180 switch_ticks=120");

        spec.settings.values[RT_PURSUIT_OPPONENT_MODEL].number = kind;
        g_autoptr(GPtrArray) steady = rt_fixture_watch(&spec, NULL);
        spec.settings.values[RT_PURSUIT_PREY].number = RT_PREY_SWITCHING;
        g_autoptr(GPtrArray) switching = rt_fixture_watch(&spec, NULL);
        const RtPursuitSnapshot *a = steady->pdata[2];
        const RtPursuitSnapshot *b = switching->pdata[2];

        g_assert_cmpfloat(a->frames[0].prey.x, ==, b->frames[0].prey.x);
        g_assert_cmpfloat(a->frames[SLICE].prey.x, !=, b->frames[SLICE].prey.x);
        g_assert_cmpint(have_same_lookahead(a, b), ==, kind == RT_OPPONENT_LEARNED);
    }
}

static void test_given_model_serves_at_first(void)
{
    RtRunSpec spec = rt_fixture_spec(
        "opponent_model=learned noise=0.6 slice_ticks=8 max_ticks=80 agent_radius=0 generations=2");
    g_autoptr(GPtrArray) slices = rt_fixture_watch(&spec, NULL);

    for (guint i = 0; i < slices->len; i++) {
        const RtPursuitSnapshot *slice = slices->pdata[i];

        g_assert_cmpint(slice->model_is_learned, ==, slice->base.first_tick >= 20);
        g_assert_cmpint(slice->base.measures[RT_SLICE_MODEL_ERROR] < 0.3, ==,
                        slice->model_is_learned);
    }
}

int main(int argc, char **argv)
{
    static const Error errors[] = {
        {"predators=1 noise=0", {0, 0}, {1, 0}, FALSE},
        {"predators=1 noise_kind=heading", {0, 0.2 * G_PI}, {1, 0}, TRUE},
        {"predators=1 noise_kind=bias", {0.2 * G_PI, 0}, {1, 0}, FALSE},
        {"predators=1 noise_kind=speed", {0, 0}, {1, 0.2}, FALSE},
        {"predators=1 noise_kind=position", {0, 0.204}, {1, 0}, TRUE},
    };
    static const char *const error_names[] = {"none", "heading", "bias", "speed", "position"};
    static const Stranger strangers[] = {fear_exponentially, orbit_when_safe, drift_north,
                                         dawdle_when_safe, change_habit};
    static const char *const stranger_names[] = {"exponential", "orbiting", "drifting", "dawdling",
                                                 "changing"};

    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(errors); i++) {
        g_autofree char *path = g_strconcat("/opponent/given/", error_names[i], NULL);

        g_test_add_data_func(path, &errors[i], test_error);
    }
    g_test_add_func("/opponent/given/delay", test_delay);
    for (guint i = 0; i < G_N_ELEMENTS(strangers); i++) {
        g_autofree char *path = g_strconcat("/opponent/learned/", stranger_names[i], NULL);

        g_test_add_data_func(path, &strangers[i], test_stranger);
    }
    g_test_add_func("/opponent/learned/standing", test_standing_prey);
    g_test_add_func("/opponent/learned/only-history-counts", test_only_history_counts);
    g_test_add_func("/opponent/learned/given-model-serves-at-first",
                    test_given_model_serves_at_first);
    return g_test_run();
}
