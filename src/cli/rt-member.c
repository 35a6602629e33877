#include "rt-member.h"

#include <math.h>

void rt_member_add_text(JsonBuilder *builder, const char *name, const char *text)
{
    json_builder_set_member_name(builder, name);
    if (text != NULL)
        json_builder_add_string_value(builder, text);
    else
        json_builder_add_null_value(builder);
}

void rt_member_add_number(JsonBuilder *builder, const char *name, double number)
{
    json_builder_set_member_name(builder, name);
    if (!isfinite(number))
        json_builder_add_null_value(builder);
    else if (number == floor(number) && fabs(number) <= 0x1p53)
        json_builder_add_int_value(builder, (gint64)number);
    else
        json_builder_add_double_value(builder, number);
}

void rt_member_add_boolean(JsonBuilder *builder, const char *name, gboolean value)
{
    json_builder_set_member_name(builder, name);
    json_builder_add_boolean_value(builder, value);
}
