duel_kernels = []
foreach name, flags : kernel_flags
  duel_kernels += static_library('rt-duel-' + name,
    'rt-duel-kernel-trace.c',
    name == 'scalar' ? 'rt-duel-scalar-search.c' : 'rt-duel-kernel-search.c',
    c_args: flags,
    dependencies: core_dep,
  )
endforeach

duel_lib = static_library('rt-duel',
  'rt-duel-adapt.c',
  'rt-duel-agents.c',
  'rt-duel-bench.c',
  'rt-duel-bot.c',
  'rt-duel-fields.c',
  'rt-duel-grid.c',
  'rt-duel-map.c',
  'rt-duel-match.c',
  'rt-duel-measures.c',
  'rt-duel-parameters.c',
  'rt-duel-person.c',
  'rt-duel-plain.c',
  'rt-duel-recording.c',
  'rt-duel-rule.c',
  'rt-duel-rulebook.c',
  'rt-duel-run.c',
  'rt-duel-senses.c',
  'rt-duel-sheet.c',
  'rt-duel-snapshot.c',
  'rt-duel-start.c',
  'rt-duel-trace.c',
  'rt-duel-values.c',
  'rt-duel-world.c',
  'rt-duel.c',
  link_whole: duel_kernels,
  dependencies: core_dep,
)
duel_dep = declare_dependency(link_with: duel_lib, include_directories: '.', dependencies: core_dep)
