/* A drop-down list for a choice, or a switch for a boolean. */
#pragma once

#include "rt-input.h"

#define RT_TYPE_CHOICE_INPUT (rt_choice_input_get_type())
G_DECLARE_FINAL_TYPE(RtChoiceInput, rt_choice_input, RT, CHOICE_INPUT, RtInput)
