/* The rules that a run's agents start with. */
#pragma once

#include "rt-duel-match.h"
#include "rt-system.h"

/* Sets every rule of every book. @settings has passed its check; @fixture is of round 0. */
void rt_duel_start_books(const RtSettings *settings, const RtDuelFixture *fixture, RtKernel kernel,
                         RtDuelRulebook *const *books, guint n_books);
