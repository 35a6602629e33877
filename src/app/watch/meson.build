app_sources += files(
  'rt-arena-view.c',
  'rt-cell-list.c',
  'rt-live-plots.c',
  'rt-playhead.c',
  'rt-replay-work.c',
  'rt-replay.c',
  'rt-rule-browser.c',
  'rt-sandbox-bar.c',
  'rt-sweep-chart.c',
  'rt-throttle.c',
  'rt-transport-bar.c',
  'rt-watch-page.c',
)
app_includes += include_directories('.')
