/* Precompiled, since parsing GTK is most of the work. Sources still include what they use. */
#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>
