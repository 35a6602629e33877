# GCC would undo the order in which the kernels stagger their work. The second flag is for clang-tidy.
keep_order = cc.get_id() == 'gcc' ? ['-fno-tree-ter', '-Wno-ignored-optimization-argument'] : []

pursuit_kernels = []
foreach name, flags : kernel_flags
  pursuit_kernels += static_library('rt-pursuit-' + name,
    'rt-breeding-kernel.c',
    'rt-rollout-kernel.c',
    c_args: flags + keep_order,
    dependencies: core_dep,
    override_options: ['optimization=2'],
  )
endforeach

pursuit_lib = static_library('rt-pursuit',
  'rt-gene-pool.c',
  'rt-learner.c',
  'rt-offline.c',
  'rt-prey-fit.c',
  'rt-prey-model.c',
  'rt-pursuit-bench.c',
  'rt-pursuit-game.c',
  'rt-pursuit-kernel.c',
  'rt-pursuit-measures.c',
  'rt-pursuit-parameters.c',
  'rt-pursuit-plain.c',
  'rt-pursuit-run.c',
  'rt-pursuit-snapshot.c',
  'rt-pursuit-trace.c',
  'rt-pursuit-world.c',
  'rt-pursuit.c',
  'rt-trainer.c',
  c_pch: glib_pch,
  link_with: pursuit_kernels,
  dependencies: core_dep,
)
pursuit_dep = declare_dependency(
  link_with: pursuit_lib,
  include_directories: '.',
  dependencies: core_dep,
)
