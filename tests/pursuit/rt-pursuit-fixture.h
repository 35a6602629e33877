/* What the pursuit tests share. */
#pragma once

#include "rt-pursuit-snapshot.h"
#include "rt-run.h"

/* A run on the fastest kernel, with @changes such as "noise=0 prey=simple" to the defaults. */
RtRunSpec rt_fixture_spec(const char *changes);

RtResult *rt_fixture_compute(const RtRunSpec *spec);

/* The RtPursuitSnapshot of every slice. The nullable @result gets the result. */
GPtrArray *rt_fixture_watch(const RtRunSpec *spec, RtResult **result);

double rt_fixture_get_measure(const RtResult *result, guint slice, RtSliceMeasure measure);

void rt_fixture_assert_same(const RtResult *a, const RtResult *b);

/* One run of each path through the system, as changes to the defaults. NULL ends it. */
extern const char *const rt_fixture_tour[];
