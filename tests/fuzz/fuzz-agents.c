/* The duel's trained agents. */
#include "rt-duel-saved.h"
#include "rt-fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(RtDuelSavedAgents) agents = rt_duel_saved_agents_parse(bytes, &error);

    if (fuzz_accepted(agents != NULL, error))
        g_assert_true(agents->n_agents > 0 && agents->n_rules > 0);
    return 0;
}
