/* Shared by the libFuzzer targets. */
#pragma once

#include "rt-error.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A parser either succeeds, or refuses with one of our errors, in words that can be shown. */
static inline gboolean fuzz_accepted(gboolean ok, const GError *error)
{
    g_assert_true(ok == (error == NULL));
    g_assert_true(ok || (error->domain == RT_ERROR && g_utf8_validate(error->message, -1, NULL)));
    return ok;
}
