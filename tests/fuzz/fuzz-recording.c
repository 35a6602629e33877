/* The duel's recordings. */
#include "rt-duel-saved.h"
#include "rt-fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(RtDuelRecording) recording = rt_duel_recording_parse(bytes, &error);

    if (fuzz_accepted(recording != NULL, error))
        g_assert_cmpuint(recording->n_samples, >, 0);
    return 0;
}
