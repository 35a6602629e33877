arena_sources = files(
  'rt-arena.c',
  'rt-duel-arena.c',
  'rt-duel-rule-book.c',
  'rt-duel-stage.c',
  'rt-duel-tiles.c',
  'rt-key.c',
  'rt-live-charts.c',
  'rt-pursuit-arena.c',
  'rt-pursuit-charts.c',
  'rt-pursuit-stage.c',
  'rt-sketch.c',
)
