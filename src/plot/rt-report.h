/* A folder with every table and figure of one experiment, its experiment file, and a page,
 * index.html, that shows them offline. */
#pragma once

#include "rt-figure.h"

/* Makes @folder, or renews an earlier report in it. It refuses to replace any file that no report
 * wrote, and a failure leaves the folder as it was. Call it on a worker. */
gboolean rt_report_write(RtDataset *dataset, const char *folder, GCancellable *cancellable,
                         GError **error);
