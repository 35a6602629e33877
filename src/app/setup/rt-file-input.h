/* A button that chooses a parameter's file. */
#pragma once

#include "rt-input.h"

#define RT_TYPE_FILE_INPUT (rt_file_input_get_type())
G_DECLARE_FINAL_TYPE(RtFileInput, rt_file_input, RT, FILE_INPUT, RtInput)

typedef void (*RtAttachedFunc)(RtInput *input, RtValue file);

/* Asks for a file for @input's parameter, and reads it on another thread. Shows any failure. */
void rt_input_choose_file(RtInput *input, RtAttachedFunc attached);

/* A short name for a file parameter's value. Free with g_free(). */
char *rt_file_value_dup_name(RtValue file);
