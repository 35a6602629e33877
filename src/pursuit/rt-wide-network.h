/* A predator's network in a kernel, a different one in each lane if need be.
 *
 * Only differences of outputs matter, so it is held with four: each direction less "stay". The size
 * of a grain, the scale of the tanh and the logistic function (which is ½ + ½ tanh ½x) are folded
 * into its weights. That leaves RT_NETWORK_ROWS vectors: for each hidden unit x, y, bias and four
 * outputs, and then the four biases. */
#pragma once

#include "rt-wide-math.h"

enum {
    RT_NORTH,
    RT_SOUTH,
    RT_EAST,
    RT_WEST,
    RT_STAY,
};

RT_INLINE RtWide rt_wide_network_read(RtNetworks networks, gboolean per_lane, guint weight)
{
    const float *first = networks.weights + weight * networks.stride;

    return per_lane ? rt_wide_load(first) : rt_wide(*first);
}

/* Fills @rows from the first of @networks, or with one of them in each lane. */
RT_INLINE void rt_wide_network_load(RtWide *rows, const RtPursuitWorld *world, RtNetworks networks,
                                    gboolean per_lane)
{
    const guint n_hidden = world->n_hidden;
    const gboolean logistic = world->activation == RT_ACTIVATION_LOGISTIC;
    const float gain = logistic ? 0.5f : 1;
    const RtWide input_gain = rt_wide(gain * world->grain);
    const RtWide offset = rt_wide(logistic ? 0.5f : 0);
    RtWide biases[RT_STAY] = {0};

    for (guint unit = 0; unit <= n_hidden; unit++, rows += 7) {
        guint first = 3 * n_hidden + unit;
        RtWide stay = rt_wide_network_read(networks, per_lane, first + RT_STAY * (n_hidden + 1));

#pragma GCC unroll 4
        for (guint way = 0; way < RT_STAY; way++) {
            RtWide weight =
                rt_wide_network_read(networks, per_lane, first + way * (n_hidden + 1)) - stay;

            if (unit == n_hidden) {
                rows[way] = biases[way] + weight;
            } else {
                rows[3 + way] = weight * rt_wide(gain * RT_TANH_SCALE);
                biases[way] = rt_wide_fma(weight, offset, biases[way]);
            }
        }
        if (unit == n_hidden)
            break;
        rows[0] = rt_wide_network_read(networks, per_lane, 3 * unit) * input_gain;
        rows[1] = rt_wide_network_read(networks, per_lane, 3 * unit + 1) * input_gain;
        rows[2] = rt_wide_network_read(networks, per_lane, 3 * unit + 2) * rt_wide(gain);
    }
}

/* The heading, of any length and zero to stand, for a @displacement to the prey in grains. */
RT_INLINE RtWidePoint rt_wide_network_steer(const RtWide *rows, guint n_hidden,
                                            RtWidePoint displacement)
{
    const RtWide *biases = rows + 7 * n_hidden;
    RtWide north = biases[RT_NORTH];
    RtWide south = biases[RT_SOUTH];
    RtWide east = biases[RT_EAST];
    RtWide west = biases[RT_WEST];

#pragma GCC unroll 10
    for (guint unit = 0; unit < n_hidden; unit++, rows += 7) {
        RtWide input =
            rt_wide_fma(rows[0], displacement.x, rt_wide_fma(rows[1], displacement.y, rows[2]));
        RtWide activity = rt_wide_unscaled_tanh(input);

        north = rt_wide_fma(rows[3 + RT_NORTH], activity, north);
        south = rt_wide_fma(rows[3 + RT_SOUTH], activity, south);
        east = rt_wide_fma(rows[3 + RT_EAST], activity, east);
        west = rt_wide_fma(rows[3 + RT_WEST], activity, west);
    }

    RtWide strongest = rt_wide_max(rt_wide_max(north, south), rt_wide_max(east, west));
    RtMask stands = rt_wide_less(strongest, rt_wide(0));

    return rt_wide_point_select(stands, (RtWidePoint){0},
                                (RtWidePoint){east - west, north - south});
}
