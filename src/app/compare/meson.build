app_sources += files(
  'rt-chart-cursor.c',
  'rt-chart-input.c',
  'rt-chart-painter.c',
  'rt-chart-view.c',
  'rt-compare-page.c',
  'rt-job.c',
)
app_includes += include_directories('.')
