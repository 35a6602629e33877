/* What a duel says about the rules that played it, and about how alike its players were. */
#pragma once

#include "rt-duel-match.h"

#define RT_DUEL_VALUE_ITERATIONS 20

/* Solves v(r) = v0(r) + @discount · Σ p(r, r′) · v(r′) by iteration, where v0 sums the rewards of
 * the ticks that ran a rule and p is the share of its transitions that led to r′. Sets the value
 * and the uses of every rule. */
void rt_duel_rules_evaluate(RtDuelRule *rules, guint n_rules, const RtDuelTick *ticks,
                            guint n_ticks, double discount);

/* The opponent's discounted return from tick @first on. */
float rt_duel_ticks_get_opponent_return(const RtDuelTick *ticks, guint n_ticks, guint first,
                                        double discount);

/* The Jensen-Shannon divergence, in bits, between the commands of the two sides. */
double rt_duel_ticks_get_divergence(const RtDuelTick *ticks, guint n_ticks,
                                    const RtDuelRule *rules);
