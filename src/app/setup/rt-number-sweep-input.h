/* A sweep of a number, as a typed list or as a range. */
#pragma once

#include "rt-input.h"

#define RT_TYPE_NUMBER_SWEEP_INPUT (rt_number_sweep_input_get_type())
G_DECLARE_FINAL_TYPE(RtNumberSweepInput, rt_number_sweep_input, RT, NUMBER_SWEEP_INPUT, RtInput)
