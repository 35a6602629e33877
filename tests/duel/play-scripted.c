/* Plays one game with a scripted player in a person's seat. It prints, as CSV, how each round went
 * for the agent that faced the player, and can save the recording and the agents. */
#include "rt-duel-files.h"
#include "rt-duel-fixture.h"
#include "rt-scripted-player.h"

#include <stdio.h>

static void save(GBytes *bytes, const char *stem, const char *suffix)
{
    g_autofree char *path = g_strconcat(stem, suffix, NULL);
    g_autoptr(GError) error = NULL;

    g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                        &error);
    g_assert_no_error(error);
    g_bytes_unref(bytes);
}

int main(int argc, char **argv)
{
    if (argc != 4 && argc != 5) {
        g_printerr("Usage: play-scripted SEED SKILL 'KEY=VALUE...' [STEM_OF_FILES]\n");
        return 2;
    }

    guint32 seed = (guint32)g_ascii_strtoull(argv[1], NULL, 10);
    RtScriptedPlayer player = rt_scripted_player(g_ascii_strtod(argv[2], NULL), seed);
    RtRunSpec spec = rt_duel_test_spec(argv[3]);

    spec.seed = seed;
    spec.live = &player.live;
    spec.settings.values[RT_DUEL_OPPONENT] = rt_value_of(RT_DUEL_OPPONENT_PERSON);

    g_autoptr(GPtrArray) rounds = rt_duel_test_watch(&spec, NULL);

    puts("round,applied,received,divergence");
    for (guint i = 0; i < rounds->len; i++) {
        const RtDuelSnapshot *round = rounds->pdata[i];
        const RtDuelAgent *agent = &round->agents[round->featured];

        printf("%u,%u,%u,%f\n", i + 1, agent->applied, agent->received, agent->divergence);
    }
    if (argc == 5) {
        save(rt_duel_recording_save((RtSnapshot *const *)rounds->pdata, rounds->len), argv[4],
             RT_DUEL_RECORDING_SUFFIX);
        save(rt_duel_agents_save(rounds->pdata[rounds->len - 1]), argv[4], RT_DUEL_AGENTS_SUFFIX);
    }
    return 0;
}
