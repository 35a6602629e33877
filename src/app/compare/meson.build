app_sources += files(
  'rt-compare-page.c',
  'rt-job.c',
)
app_includes += include_directories('.')
