#include "rt-attachment.h"

#include "rt-error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

const RtAttachment *rt_attachment_intern(const char *name, GBytes *bytes)
{
    static GMutex mutex;
    static GHashTable *attachments;

    g_autofree char *sha256 = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    g_autofree char *key = g_strconcat(sha256, name, NULL);

    g_mutex_lock(&mutex);
    if (attachments == NULL)
        attachments = g_hash_table_new(g_str_hash, g_str_equal);
    RtAttachment *attachment = g_hash_table_lookup(attachments, key);
    if (attachment == NULL) {
        attachment = g_new(RtAttachment, 1);
        *attachment = (RtAttachment){g_strdup(name), g_steal_pointer(&sha256), g_bytes_ref(bytes)};
        g_hash_table_insert(attachments, g_steal_pointer(&key), attachment);
    }
    g_mutex_unlock(&mutex);
    return attachment;
}

static gboolean check_file(const char *path, GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);
    GStatBuf status;

    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
        return rt_fail(error, RT_ERROR_INPUT, _("Cannot read “%s”: %s"), shown, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” is not a regular file"), shown);
    if (status.st_size > RT_ATTACHMENT_MAX_SIZE)
        return rt_fail(error, RT_ERROR_INPUT, _("“%s” is larger than the limit of %d MiB"), shown,
                       RT_ATTACHMENT_MAX_SIZE >> 20);
    return TRUE;
}

const RtAttachment *rt_attachment_load(const char *path, GError **error)
{
    char *content = NULL;
    gsize size = 0;

    if (!check_file(path, error) || !g_file_get_contents(path, &content, &size, error))
        return NULL;

    g_autoptr(GBytes) bytes = g_bytes_new_take(content, size);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_filename_display_name(absolute);
    return rt_attachment_intern(name, bytes);
}
