/* Ctrl-C and its kin as a cancellation. */
#pragma once

#include <gio/gio.h>

#define RT_EXIT_INTERRUPTED 130

/* From the first call on, SIGINT, SIGTERM and SIGHUP cancel the returned object, which lives as
 * long as the process. Another signal, a second or more later, ends the process at once. */
GCancellable *rt_interrupt_watch(void);
