/* A sweep as ticked values: of a choice, of a boolean, or among the files that the user adds. */
#pragma once

#include "rt-input.h"

#define RT_TYPE_TICKS_INPUT (rt_ticks_input_get_type())
G_DECLARE_FINAL_TYPE(RtTicksInput, rt_ticks_input, RT, TICKS_INPUT, RtInput)
