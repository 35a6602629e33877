#include "rt-preferences.h"

#include "rt-config.h"

/* From the program's folder: in a build tree, and under a prefix that GLib does not search. */
static const char *const schema_folders[] = {"../../data/desktop", "../share/glib-2.0/schemas"};

static GSettingsSchema *find_schema_near(const char *program)
{
    g_autofree char *program_folder = g_path_get_dirname(program);
    GSettingsSchema *schema = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(schema_folders) && schema == NULL; i++) {
        g_autofree char *folder = g_build_filename(program_folder, schema_folders[i], NULL);
        g_autoptr(GSettingsSchemaSource) source =
            g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);

        if (source != NULL)
            schema = g_settings_schema_source_lookup(source, RT_APPLICATION_ID, FALSE);
    }
    return schema;
}

GSettings *rt_preferences_new(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GSettingsSchema) schema = program != NULL ? find_schema_near(program) : NULL;

    if (schema == NULL)
        return g_settings_new(RT_APPLICATION_ID);
    return g_settings_new_full(schema, NULL, NULL);
}
