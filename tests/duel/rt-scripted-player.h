/* A bot in a person's seat. It sees only the frames that a window would draw, and acts only through
 * the keys and the pointer.
 *
 * Its programs are linked with --wrap=g_usleep, so that a game does not wait for the clock. */
#pragma once

#include "rt-duel-bot.h"
#include "rt-system.h"

typedef struct {
    RtLive live;
    double skill;
    guint32 seed;
    RtDuelBot bot;
    RtControls controls;
    GArray *frames; /* nullable: gets every RtDuelFrame */
} RtScriptedPlayer;

RtScriptedPlayer rt_scripted_player(double skill, guint32 seed);

/* Whether games keep to the clock after all. */
extern gboolean rt_scripted_player_waits;
