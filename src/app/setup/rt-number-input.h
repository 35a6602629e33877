/* A number field, under a slider if the parameter is a main one. Bad text stays, to be mended. */
#pragma once

#include "rt-input.h"

#define RT_TYPE_NUMBER_INPUT (rt_number_input_get_type())
G_DECLARE_FINAL_TYPE(RtNumberInput, rt_number_input, RT, NUMBER_INPUT, RtInput)
