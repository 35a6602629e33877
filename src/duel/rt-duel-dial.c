#include "rt-duel-dial.h"

/* The margin that the threshold moves by for a whole share of error: for good, and for one round.
 */
#define INTEGRAL_GAIN 0.15
#define PROPORTIONAL_GAIN 0.1

/* In points of damage a tick: always, and for each unit that the threshold has been lowered by. */
#define LIKENESS_WEIGHT 1.0
#define SPARE_LIKENESS_WEIGHT 20.0

/* A person's duel counts as much as all those against the stand-in, which is only a guess at them.
 */
static double get_winning(const RtDuelAgent *agents, guint n_agents)
{
    double won = 0, total = 0;

    for (guint i = 0; i < n_agents; i++) {
        double weight = agents[i].rival == RT_DUEL_RIVAL_PERSON ? n_agents - 1 : 1;

        won += agents[i].applied > agents[i].received ? weight : 0;
        total += weight;
    }
    return won / total;
}

static gboolean is_holding_back(double threshold, const RtDuelAgent *agents, guint n_agents)
{
    guint above = 0;

    for (guint i = 0; i < n_agents; i++)
        above += agents[i].margin > threshold;
    return above > n_agents / 16;
}

double rt_duel_dial_steer(RtDuelDial *dial, const RtSettings *settings, const RtDuelAgent *agents,
                          guint n_agents)
{
    double base = rt_settings_get(settings, RT_DUEL_TOO_GOOD);
    double shortfall =
        rt_settings_get(settings, RT_DUEL_TARGET_WINNING) - get_winning(agents, n_agents);

    /* While the agents are still weak, raising a threshold that holds nobody back would only have
     * to be undone later. */
    if (shortfall < 0 || is_holding_back(base + dial->offset, agents, n_agents))
        dial->offset = CLAMP(dial->offset + INTEGRAL_GAIN * shortfall, -1 - base, 1 - base);
    return base + dial->offset + PROPORTIONAL_GAIN * shortfall;
}

double rt_duel_dial_get_likeness_weight(const RtDuelDial *dial)
{
    return LIKENESS_WEIGHT + SPARE_LIKENESS_WEIGHT * MAX(-dial->offset, 0);
}
