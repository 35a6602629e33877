#include "rt-peak-kernel.h"

#include "rt-simd.h"

/* Enough to hide the latency on two ports, and few enough for sixteen registers. */
#define CHAINS 12

double RT_SIMD_NAME(rt_peak)(guint rounds, volatile float *sink)
{
    const RtWide factor = rt_wide(*sink);
    RtWide sums[CHAINS];
    RtWide total = factor;
    float lanes[RT_LANES];

    for (guint i = 0; i < CHAINS; i++)
        sums[i] = rt_wide(*sink + (float)i);
    for (guint round = 0; round < rounds; round++) {
#pragma GCC unroll 12
        for (guint i = 0; i < CHAINS; i++)
            sums[i] = rt_wide_fma(factor, factor, sums[i]);
    }
    for (guint i = 0; i < CHAINS; i++)
        total = total + sums[i];
    rt_wide_store(lanes, total);
    *sink = lanes[0];
    return (double)rounds * CHAINS * RT_LANES;
}
