/* Whole runs: the start, the look-ahead, the handover, the comparators, traces and refusals. */
#include "rt-pursuit-fixture.h"

#include <math.h>

#define UNCAUGHT "agent_radius=0 population=16 generations=5 "

static double get_distance(RtPursuitPoint a, RtPursuitPoint b)
{
    return hypot(remainder(a.x - b.x, 100), remainder(a.y - b.y, 100));
}

static gboolean plays_same_network(const RtPursuitSnapshot *a, guint in_a,
                                   const RtPursuitSnapshot *b, guint in_b)
{
    for (guint w = 0; w < a->n_weights; w++)
        if (a->weights[in_a * a->n_weights + w] != b->weights[in_b * b->n_weights + w])
            return FALSE;
    return TRUE;
}

static void test_start(void)
{
    RtRunSpec spec = rt_fixture_spec("variant=none max_ticks=1 agent_radius=20");
    RtRunSpec other =
        rt_fixture_spec("max_ticks=1 agent_radius=20 noise=1 population=5 prey=simple");
    guint n_east = 0;

    for (; spec.repeat < 100; spec.repeat++, other.repeat++) {
        g_autoptr(GPtrArray) slices = rt_fixture_watch(&spec, NULL);
        g_autoptr(GPtrArray) other_slices = rt_fixture_watch(&other, NULL);
        const RtPursuitSnapshot *first = slices->pdata[0];
        const RtPursuitSnapshot *paired = other_slices->pdata[0];

        for (guint i = 0; i < 3; i++) {
            g_assert_true(first->frames[0].predators[i].x == 0 &&
                          first->frames[0].predators[i].y == 0);
            g_assert_true(plays_same_network(first, i, paired, i));
        }
        g_assert_cmpfloat(get_distance(first->frames[0].prey, first->frames[0].predators[0]), >=,
                          40);
        g_assert_cmpfloat(get_distance(first->frames[0].prey, paired->frames[0].prey), ==, 0);
        n_east += first->frames[0].prey.x > 50;
    }
    g_assert_cmpfloat_with_epsilon(n_east, 50, 20);
}

typedef struct {
    const char *changes;
    guint roles_per_slice;
} Schedule;

/* Only the roles that had a turn may change hands, and only when the slice has ended. */
static void test_handover(gconstpointer data)
{
    const Schedule *schedule = data;
    RtRunSpec spec = rt_fixture_spec(schedule->changes);
    g_autoptr(GPtrArray) slices = rt_fixture_watch(&spec, NULL);
    guint n_changes = 0;

    g_assert_cmpuint(slices->len, ==, 7);
    for (guint s = 0; s + 1 < slices->len; s++) {
        const RtPursuitSnapshot *slice = slices->pdata[s];
        guint trained = 0;

        for (guint turn = 0; turn < schedule->roles_per_slice; turn++) {
            guint role = (s * schedule->roles_per_slice + turn) % 3;

            trained |= 1u << role;
            g_assert_cmpuint(slice->generations[5 * turn].role, ==, role);
        }
        g_assert_cmpuint(slice->frames[0].training, ==, trained);
        for (guint i = 0; i < 3; i++) {
            gboolean changed = !plays_same_network(slice, i, slices->pdata[s + 1], i);

            g_assert_true(!changed || trained >> i & 1);
            n_changes += changed;
        }
    }
    g_assert_cmpuint(n_changes, >=, 4 * schedule->roles_per_slice);
}

/* With a true model, the best rollout is the next slice. */
static void test_champion_takes_over(gconstpointer changes)
{
    RtRunSpec spec = rt_fixture_spec(changes);
    g_autoptr(GPtrArray) slices = rt_fixture_watch(&spec, NULL);

    g_assert_cmpuint(slices->len, ==, 5);
    for (guint s = 0; s + 1 < slices->len; s++) {
        const RtPursuitSnapshot *slice = slices->pdata[s];
        const RtPursuitSnapshot *next = slices->pdata[s + 1];

        g_assert_cmpfloat(slice->base.measures[RT_SLICE_PREDICTION_ERROR], ==, 0);
        g_assert_cmpfloat(slice->base.measures[RT_SLICE_MODEL_ERROR], ==, 0);
        for (guint tick = 0; tick <= 60; tick++)
            g_assert_cmpfloat(
                get_distance(slice->fan[0].path.states[tick].prey, next->frames[tick].prey), ==, 0);
    }
}

static void test_roles_by_distance(void)
{
    RtRunSpec spec = rt_fixture_spec(UNCAUGHT "roles=by_distance max_ticks=900");
    g_autoptr(GPtrArray) slices = rt_fixture_watch(&spec, NULL);
    guint n_swaps = 0;

    for (guint s = 1; s < slices->len; s++) {
        const RtPursuitSnapshot *before = slices->pdata[s - 1];
        const RtPursuitSnapshot *slice = slices->pdata[s];
        const RtPursuitFrame *start = &slice->frames[0];

        for (guint pair = 0; pair < 9; pair++) {
            guint i = pair / 3;
            guint j = pair % 3;

            if (slice->roles[i] < slice->roles[j])
                g_assert_cmpfloat(get_distance(start->prey, start->predators[i]), <=,
                                  get_distance(start->prey, start->predators[j]));
            if (slice->roles[i] == before->roles[j] &&
                slice->roles[i] != before->generations[0].role) {
                g_assert_true(plays_same_network(slice, i, before, j));
                n_swaps += i != j;
            }
        }
    }
    g_assert_cmpuint(n_swaps, >, 0);
}

static void test_lookahead_noise(void)
{
    RtRunSpec noisy = rt_fixture_spec(UNCAUGHT "max_ticks=60");
    RtRunSpec clear = rt_fixture_spec(UNCAUGHT "max_ticks=60 lookahead_noise=false");
    g_autoptr(GPtrArray) slices = rt_fixture_watch(&noisy, NULL);
    g_autoptr(RtResult) result = rt_fixture_compute(&clear);
    const RtPursuitSnapshot *slice = slices->pdata[0];
    double error = get_distance(slice->frames[60].ghost, slice->frames[60].prey);

    g_assert_cmpfloat(error, >, 1);
    g_assert_cmpfloat_with_epsilon(slice->base.measures[RT_SLICE_PREDICTION_ERROR], error, 1e-4);
    g_assert_cmpfloat(rt_fixture_get_measure(result, 0, RT_SLICE_PREDICTION_ERROR), ==, 0);
    g_assert_cmpfloat(rt_fixture_get_measure(result, 0, RT_SLICE_MODEL_ERROR), >, 0.3);
}

static void test_training_from_a_frozen_lookahead(void)
{
    RtRunSpec spec = rt_fixture_spec("variant=baseline noise=0.6 generations=3");
    guint n_frozen = 0;
    guint n_escapes = 0;

    for (; spec.repeat < 4; spec.repeat++) {
        g_autoptr(GPtrArray) slices = rt_fixture_watch(&spec, NULL);

        for (guint s = 0; s < slices->len; s++) {
            const RtPursuitSnapshot *slice = slices->pdata[s];
            const RtPursuitPath *ahead = &slice->lookahead;

            g_assert_cmpfloat(slice->base.measures[RT_SLICE_LOOKAHEAD_FROZE], ==, ahead->caught);
            g_assert_cmpuint(slice->n_generations, ==, 3);
            n_frozen += ahead->caught;
            for (guint i = 0; i < slice->n_fan; i++) {
                g_assert_cmpfloat(get_distance(slice->fan[i].path.states[0].prey,
                                               ahead->states[ahead->n_states - 1].prey),
                                  ==, 0);
                g_assert_cmpuint(slice->fan[i].path.n_states, >=, 2);
                n_escapes += ahead->caught && slice->fan[i].path.n_states > 2;
            }
        }
    }
    g_assert_cmpuint(n_frozen, >, 10);
    g_assert_cmpuint(n_escapes, >, 10);
}

static void test_other_readings_of_a_predicted_capture(void)
{
    RtRunSpec resting = rt_fixture_spec("noise=0.6 generations=3 reading=frozen_rests");
    RtRunSpec playing = rt_fixture_spec("noise=0.6 generations=3 reading=lookahead_plays_on");
    guint counts[2] = {0};

    for (; resting.repeat < 4; resting.repeat++, playing.repeat++) {
        g_autoptr(RtResult) rested = rt_fixture_compute(&resting);
        g_autoptr(RtResult) played = rt_fixture_compute(&playing);

        for (guint s = 0; s < rested->n_steps; s++) {
            gboolean froze = rt_fixture_get_measure(rested, s, RT_SLICE_LOOKAHEAD_FROZE) != 0;

            g_assert_cmpfloat(rt_fixture_get_measure(rested, s, RT_SLICE_GENERATIONS), ==,
                              froze ? 0 : 3);
            counts[froze]++;
        }
        for (guint s = 0; s < played->n_steps; s++)
            g_assert_cmpfloat(rt_fixture_get_measure(played, s, RT_SLICE_LOOKAHEAD_FROZE), ==, 0);
    }
    g_assert_cmpuint(MIN(counts[FALSE], counts[TRUE]), >, 0);
}

static void test_outcomes(void)
{
    RtRunSpec spec = rt_fixture_spec(UNCAUGHT "max_ticks=130");
    g_autoptr(RtResult) result = rt_fixture_compute(&spec);

    g_assert_cmpfloat(result->outcomes[RT_PURSUIT_CAPTURED], ==, 0);
    g_assert_cmpfloat(result->outcomes[RT_PURSUIT_TICKS], ==, 130);
    g_assert_cmpfloat(result->outcomes[RT_PURSUIT_SLICES], ==, 3);
    g_assert_cmpfloat(result->outcomes[RT_PURSUIT_ROLLOUT_TICKS], ==, 3 * 5 * 16 * 60);
    g_assert_cmpfloat(rt_fixture_get_measure(result, 2, RT_SLICE_ROLE), ==, 3);
    g_assert_cmpfloat(rt_fixture_get_measure(result, 2, RT_SLICE_GENERATIONS), ==, 5);
    g_assert_cmpuint(rt_pursuit_system.count_steps(&spec.settings), ==, 3);
    g_assert_null(result->log);
}

static void test_offline_budget(void)
{
    RtRunSpec spec = rt_fixture_spec(UNCAUGHT "variant=offline max_ticks=100 offline_budget=10000");
    g_autoptr(RtResult) result = rt_fixture_compute(&spec);

    /* Seven trials of 16 games pass the budget, at two trials a generation. */
    g_assert_cmpfloat(result->outcomes[RT_PURSUIT_ROLLOUT_TICKS], ==, 7 * 16 * 100);
    g_assert_cmpfloat(rt_fixture_get_measure(result, 0, RT_SLICE_GENERATIONS), ==, 4);
    g_assert_cmpfloat(rt_fixture_get_measure(result, 1, RT_SLICE_GENERATIONS), ==, 0);
}

static guint count_captures(const char *changes)
{
    RtRunSpec spec = rt_fixture_spec(changes);
    guint count = 0;

    for (; spec.repeat < 20; spec.repeat++) {
        g_autoptr(RtResult) result = rt_fixture_compute(&spec);

        count += (guint)result->outcomes[RT_PURSUIT_CAPTURED];
    }
    return count;
}

static void test_learning_beats_the_control(void)
{
    g_assert_cmpuint(count_captures("max_ticks=480 variant=none"), <=, 5);
    g_assert_cmpuint(count_captures("max_ticks=480 noise=0"), >=, 19);
    g_assert_cmpuint(count_captures("max_ticks=480 noise=0.6"), <=, 12);
    g_assert_cmpuint(count_captures("max_ticks=480 noise=0.6 opponent_model=learned"), >=, 18);
    g_assert_cmpuint(count_captures("max_ticks=240 noise=0 variant=offline offline_budget=500000"),
                     >=, 9);
}

static void test_tuning(void)
{
    RtRunSpec spec = rt_fixture_spec(UNCAUGHT "noise=0 max_ticks=180");
    g_autoptr(RtRun) run = rt_run_new(&spec, NULL);

    g_assert_true(rt_run_step(run, NULL));
    g_assert_true(rt_run_tune(run, RT_PURSUIT_NOISE, 0.5, NULL));
    while (!rt_run_is_finished(run))
        g_assert_true(rt_run_step(run, NULL));

    g_autoptr(RtResult) live = rt_run_dup_result(run);

    spec.replay = live->log;

    g_autoptr(RtResult) replayed = rt_fixture_compute(&spec);

    g_assert_cmpfloat(rt_fixture_get_measure(live, 0, RT_SLICE_MODEL_ERROR), ==, 0);
    g_assert_cmpfloat(rt_fixture_get_measure(live, 1, RT_SLICE_MODEL_ERROR), >, 0.5);
    rt_fixture_assert_same(live, replayed);
}

typedef struct {
    RtRowSink sink;
    GString *header;
    guint n_columns;
    guint n_rows;
} Table;

static gboolean put_row(RtRowSink *sink, const RtField *fields, guint n_fields, GError **error)
{
    Table *table = (Table *)sink;

    if (table->n_columns == 0) {
        table->n_columns = n_fields;
        for (guint i = 0; i < n_fields; i++)
            g_string_append_printf(table->header, "%s,", fields[i].text);
    } else {
        g_assert_cmpuint(n_fields, ==, table->n_columns);
        table->n_rows++;
    }
    return TRUE;
}

/* With no @header, the request must be refused. */
static void check_trace(RtTraceRequest request, const char *header, guint n_rows)
{
    RtRunSpec spec = rt_fixture_spec(UNCAUGHT "max_ticks=130 predators=2 hidden=1");
    g_autoptr(GString) seen = g_string_new("");
    g_autoptr(GError) error = NULL;
    Table table = {{put_row}, seen};

    rt_result_free(rt_run_trace(&spec, &request, &table.sink, &error));
    if (header == NULL) {
        g_assert_error(error, RT_ERROR, RT_ERROR_INPUT);
        return;
    }
    g_assert_no_error(error);
    g_assert_true(g_str_has_prefix(seen->str, header));
    g_assert_cmpuint(table.n_rows, ==, n_rows);
}

static void test_traces(void)
{
    check_trace((RtTraceRequest){RT_TRACE_TICKS}, "tick,prey_x,prey_y,p1_x,p1_y,p2_x,p2_y,", 131);
    check_trace((RtTraceRequest){RT_TRACE_TICKS, .step = 3}, "tick,", 11);
    check_trace((RtTraceRequest){RT_TRACE_GENERATIONS}, "step,generation,role,best_fitness,", 15);
    check_trace((RtTraceRequest){RT_TRACE_CONTROLLERS},
                "step,predator,role,h1_x,h1_y,h1_bias,north_h1,north_bias,", 6);
    check_trace((RtTraceRequest){RT_TRACE_CONTROLLERS, .agent = 2}, "step,", 3);
    check_trace((RtTraceRequest){RT_TRACE_CONTROLLERS, .agent = 3}, NULL, 0);
    check_trace((RtTraceRequest){RT_TRACE_TICKS, .step = 4}, NULL, 0);
}

static void test_impossible_worlds(void)
{
    static const char *const cases[][2] = {
        {"arena_size=10", "agent_radius"},
        {"agent_radius=35.1", "arena_size"},
        {"speed=50", "speed"},
        {"speed=6 prey_speed=10", "prey_speed"},
    };
    RtRunSpec tightest = rt_fixture_spec("agent_radius=35 speed=49.99 max_ticks=5");

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        RtRunSpec spec = rt_fixture_spec(cases[i][0]);
        g_autoptr(GError) error = NULL;

        g_assert_false(rt_settings_check(&spec.settings, &error));
        g_assert_error(error, RT_ERROR, RT_ERROR_INPUT);
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
    rt_result_free(rt_fixture_compute(&tightest));
}

static gpointer cancel_soon(gpointer cancellable)
{
    g_usleep(30000);
    g_cancellable_cancel(cancellable);
    return NULL;
}

/* The first step of each would take hours, so returning at all shows that it heard. */
static void test_cancel(gconstpointer changes)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    RtRunSpec spec = rt_fixture_spec(changes);
    GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);

    spec.cancellable = cancellable;
    g_assert_null(rt_run_compute(&spec, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_thread_join(thread);
}

int main(int argc, char **argv)
{
    static const Schedule schedules[] = {
        {UNCAUGHT "max_ticks=420", 1},
        {UNCAUGHT "max_ticks=420 roles_per_slice=2", 2},
        {UNCAUGHT "max_ticks=420 variant=none", 0},
        {UNCAUGHT "max_ticks=420 variant=offline offline_budget=20000", 0},
    };

    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/slices/start", test_start);
    g_test_add_data_func("/slices/handover/one-role", &schedules[0], test_handover);
    g_test_add_data_func("/slices/handover/two-roles", &schedules[1], test_handover);
    g_test_add_data_func("/slices/handover/none", &schedules[2], test_handover);
    g_test_add_data_func("/slices/handover/offline", &schedules[3], test_handover);
    g_test_add_data_func("/slices/champion/fixed", UNCAUGHT "noise=0 max_ticks=300",
                         test_champion_takes_over);
    g_test_add_data_func(
        "/slices/champion/by-distance",
        UNCAUGHT
        "noise=0 max_ticks=300 roles=by_distance roles_per_slice=4 prey=switching switch_ticks=50",
        test_champion_takes_over);
    g_test_add_func("/slices/roles-by-distance", test_roles_by_distance);
    g_test_add_func("/slices/lookahead-noise", test_lookahead_noise);
    g_test_add_func("/slices/training-from-a-frozen-lookahead",
                    test_training_from_a_frozen_lookahead);
    g_test_add_func("/slices/other-readings-of-a-predicted-capture",
                    test_other_readings_of_a_predicted_capture);
    g_test_add_func("/slices/outcomes", test_outcomes);
    g_test_add_func("/slices/offline-budget", test_offline_budget);
    g_test_add_func("/slices/learning-beats-the-control", test_learning_beats_the_control);
    g_test_add_func("/slices/tuning", test_tuning);
    g_test_add_func("/slices/traces", test_traces);
    g_test_add_func("/slices/impossible-worlds", test_impossible_worlds);
    g_test_add_data_func(
        "/slices/cancel/online",
        "agent_radius=0 population=4096 generations=10000 slice_ticks=1000 resamples=64",
        test_cancel);
    g_test_add_data_func(
        "/slices/cancel/offline",
        "agent_radius=0 population=4096 hidden=64 variant=offline max_ticks=1000000", test_cancel);
    return g_test_run();
}
