app_sources += files(
  'rt-game.c',
  'rt-play-mode.c',
  'rt-play-view.c',
  'rt-play-window.c',
)
app_includes += include_directories('.')
