/* A person as the opponent: their paced duel, its log, and the stand-in built from their play. */
#pragma once

#include "rt-duel-match.h"
#include "rt-system.h"

#define RT_DUEL_STAND_IN_RULES 256

/* Plays all of @match into @ticks. Live, it keeps to the clock and writes the person's commands to
 * @log; in a replay it reads them from there. Returns early if the run is cancelled. */
void rt_duel_person_play(const RtRunSpec *spec, RtLog *log, RtDuelMatch *match, RtDuelTick *ticks);

/* Adds a round of the person's @ticks to @history, an array of their latest RtDuelSample, and draws
 * a stand-in from that. The caller frees it. */
RtDuelRulebook *rt_duel_person_build_stand_in(GArray *history, const RtDuelFixture *fixture,
                                              const RtDuelTick *ticks);
