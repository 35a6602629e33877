/* The kernels' approximations against libm, and their random numbers. One lane stands for all. */
#include "rt-wide-math.h"

static void test_tanh(void)
{
    for (int i = -200000; i <= 200000; i++) {
        float x = (float)i * 1e-4f;

        g_assert_cmpfloat_with_epsilon(RT_TANH_SCALE *
                                           rt_wide_unscaled_tanh(rt_wide_limit_for_tanh(x)),
                                       tanh((double)x), 5e-5);
    }
    g_assert_cmpfloat_with_epsilon(
        RT_TANH_SCALE * rt_wide_unscaled_tanh(rt_wide_limit_for_tanh(-3e38f)), -1, 5e-5);
}

static void test_direction(void)
{
    for (int i = -100000; i <= 100000; i++) {
        float turns = (float)i * 5e-5f;
        RtWidePoint direction = rt_wide_direction(turns);
        double error = atan2((double)direction.y, (double)direction.x) - 2 * G_PI * turns;

        g_assert_cmpfloat(fabs(remainder(error, 2 * G_PI)), <, 4e-5);
        g_assert_cmpfloat(hypotf(direction.x, direction.y), >, 0.5);
    }
}

static void test_log2(void)
{
    for (int i = 1; i <= 100000; i++) {
        float x = (float)i * 1e-5f;

        g_assert_cmpfloat_with_epsilon(rt_wide_log2(x), log2((double)x), 1e-3);
    }
}

static double get_normal_cdf(double z)
{
    return erfc(-z / G_SQRT2) / 2;
}

static void test_normal(void)
{
    for (guint32 bits = 0; bits <= G_MAXUINT16; bits++) {
        double z = rt_wide_normal(bits << 16);
        double share = (bits + 0.5) / (G_MAXUINT16 + 1);

        g_assert_cmpfloat(get_normal_cdf(z - 3e-3), <, share);
        g_assert_cmpfloat(get_normal_cdf(z + 3e-3), >, share);
    }
}

/* Neighbouring positions and neighbouring keys must look unrelated. */
static void test_draws_are_independent(void)
{
    enum {
        COUNT = 200000
    };
    const RtNoiseKey key = {{1, 2}};
    const RtNoiseKey next_key = {{1, 3}};
    double sums[4] = {0};

    for (guint32 i = 0; i < COUNT; i++) {
        double z = rt_wide_normal(rt_wide_draw(key, i));

        sums[0] += z;
        sums[1] += (z * z - 1) / G_SQRT2;
        sums[2] += z * rt_wide_normal(rt_wide_draw(key, i + 1));
        sums[3] += z * rt_wide_normal(rt_wide_draw(next_key, i));
    }
    for (guint i = 0; i < G_N_ELEMENTS(sums); i++)
        g_assert_cmpfloat(fabs(sums[i]), <, 4 * sqrt(COUNT));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/approximations/tanh", test_tanh);
    g_test_add_func("/approximations/direction", test_direction);
    g_test_add_func("/approximations/log2", test_log2);
    g_test_add_func("/approximations/normal", test_normal);
    g_test_add_func("/approximations/draws-are-independent", test_draws_are_independent);
    return g_test_run();
}
