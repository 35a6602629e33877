#include "rt-error.h"

G_DEFINE_QUARK(rt_error, rt_error)
