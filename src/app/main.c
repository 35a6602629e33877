#include "rt-application.h"
#include "rt-locale.h"

int main(int argc, char **argv)
{
    g_autoptr(RtApplication) application = NULL;

    rt_locale_init();
    application = rt_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
