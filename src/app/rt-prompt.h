/* Dialogs that ask for one thing about a project. */
#pragma once

#include <adwaita.h>

#include "rt-project.h"

typedef struct {
    const char *heading;
    const char *body;   /* nullable */
    const char *label;  /* of the field */
    const char *accept; /* the button's label, with a mnemonic */
    const char *initial_text;

    /* Says why @text will not do; the dialog shows that, and cannot be accepted meanwhile. */
    gboolean (*check)(RtProject *project, const char *text, GError **error);
    void (*accepted)(GtkWindow *parent, RtProject *project, const char *text);
} RtPrompt;

void rt_prompt_show(GtkWindow *parent, RtProject *project, const RtPrompt *prompt);
