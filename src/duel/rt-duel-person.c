#include "rt-duel-person.h"
#include "rt-duel-angle.h"

#define TICK_MICROSECONDS (G_USEC_PER_SEC / RT_DUEL_TICKS_PER_SECOND)
#define KEY_TURN 12.0f /* degrees a tick */

/* Three minutes: the stand-in should play as the person plays now. */
#define HISTORY_TICKS (180 * RT_DUEL_TICKS_PER_SECOND)

enum {
    CHANNEL_FORWARD,
    CHANNEL_STRAFE,
    CHANNEL_TURN,
    CHANNEL_FIRE,
};

static gint8 to_way(double value)
{
    return (gint8)((value > 0) - (value < 0));
}

static float get_turn(const RtControls *controls, RtDuelPose pose)
{
    RtDuelPoint gap = rt_duel_point_between(
        pose.position, (RtDuelPoint){controls->pointer_x, controls->pointer_y});

    if (!controls->has_pointer)
        return KEY_TURN * (float)to_way(controls->turn);

    /* A pointer on the body itself gives no steady direction. */
    if (!(rt_duel_point_dot(gap, gap) > RT_DUEL_BODY_RADIUS * RT_DUEL_BODY_RADIUS))
        return 0;
    return rt_duel_clamp(rt_duel_angle_towards(pose.view, gap), -RT_DUEL_MAX_TURN,
                         RT_DUEL_MAX_TURN);
}

static void log_controls(RtLive *live, RtLog *log, guint32 time, RtDuelPose pose)
{
    RtControls controls = {0};

    live->read_controls(live, &controls);
    rt_log_put(log, CHANNEL_FORWARD, time, to_way(controls.forward));
    rt_log_put(log, CHANNEL_STRAFE, time, to_way(controls.right));
    rt_log_put(log, CHANNEL_TURN, time, get_turn(&controls, pose));
    rt_log_put(log, CHANNEL_FIRE, time, controls.fire != FALSE);
}

/* The live game reads its commands back from the log too, so that it cannot differ from a replay.
 */
static RtDuelCommand read_command(const RtLog *log, guint32 time)
{
    double turn = rt_log_get(log, CHANNEL_TURN, time, 0);

    return (RtDuelCommand){
        .turn = (float)CLAMP(turn, -RT_DUEL_MAX_TURN, RT_DUEL_MAX_TURN),
        .forward = to_way(rt_log_get(log, CHANNEL_FORWARD, time, 0)),
        .strafe = to_way(rt_log_get(log, CHANNEL_STRAFE, time, 0)),
        .fire = rt_log_get(log, CHANNEL_FIRE, time, 0) != 0,
    };
}

/* Sleeps out the tick that began at @start, and returns when the next one begins. After a stall
 * the game carries on from now, rather than rush through the ticks that it missed. */
static gint64 finish_tick(gint64 start)
{
    gint64 due = start + TICK_MICROSECONDS;
    gint64 now = g_get_monotonic_time();

    if (now >= due)
        return now;
    g_usleep((gulong)(due - now));
    return due;
}

void rt_duel_person_play(const RtRunSpec *spec, RtLog *log, RtDuelMatch *match, RtDuelTick *ticks)
{
    const RtDuelFixture *fixture = match->fixture;
    RtLive *live = spec->replay == NULL ? spec->live : NULL;
    gint64 start = g_get_monotonic_time();

    for (guint t = 0; t < fixture->n_ticks && !g_cancellable_is_cancelled(spec->cancellable); t++) {
        guint32 time = (fixture->round - 1) * fixture->n_ticks + t;
        RtDuelFrame frame;

        if (live != NULL)
            log_controls(live, log, time, match->world.bodies[RT_DUEL_SIDE_OPPONENT].pose);

        RtDuelCommand command = read_command(log, time);

        rt_duel_match_tick(match, &command, &ticks[t], &frame);
        if (live != NULL) {
            live->show_frame(live, &frame, sizeof frame);
            start = finish_tick(start);
        }
    }
}

static gboolean is_idle(RtDuelCommand command)
{
    return command.forward == 0 && command.strafe == 0 && fabsf(command.turn) < 1 && !command.fire;
}

RtDuelRulebook *rt_duel_person_build_stand_in(GArray *history, const RtDuelFixture *fixture,
                                              const RtDuelTick *ticks)
{
    RtDuelRulebook *book = rt_duel_rulebook_new(&fixture->senses, NULL, RT_DUEL_STAND_IN_RULES);
    RtRandom random = rt_duel_fixture_get_random(fixture, RT_DUEL_PURPOSE_STAND_IN, 0);

    /* A rule that does nothing leaves its grid as it is, and so would run for ever: a person's
     * pauses are left out, unless there is nothing else. */
    for (guint t = 0; t < fixture->n_ticks; t++) {
        if (!is_idle(ticks[t].opponent.command))
            g_array_append_val(history, ticks[t].opponent);
    }
    if (history->len > HISTORY_TICKS)
        g_array_remove_range(history, 0, history->len - HISTORY_TICKS);

    for (guint i = 0; i < book->n_rules; i++) {
        const RtDuelSample *sample =
            history->len == 0
                ? &ticks[0].opponent
                : &g_array_index(history, RtDuelSample, rt_random_below(&random, history->len));
        RtDuelRule rule = rt_duel_sample_to_rule(sample, &fixture->senses, RT_DUEL_ORIGIN_RECORDED);

        rt_duel_rulebook_set(book, i, &rule);
    }
    return book;
}
