/* The content of a file that a parameter names. Results embed it, so that they replay anywhere. */
#pragma once

#include <glib.h>

#define RT_ATTACHMENT_MAX_SIZE (64 << 20)

typedef struct {
    const char *name;   /* the file's path, or whatever name it was stored under */
    const char *sha256; /* lower-case hexadecimal; this alone is its identity */
    GBytes *bytes;
} RtAttachment;

/* Attachments are interned like g_intern_string(): equal ones are shared, and live as long as the
 * process. That keeps settings plain data. Safe from any thread. */
const RtAttachment *rt_attachment_intern(const char *name, GBytes *bytes);

/* Reads the regular file at @path, and interns it under its absolute path. */
const RtAttachment *rt_attachment_load(const char *path, GError **error);
