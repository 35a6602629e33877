peak_kernels = []
foreach name, flags : kernel_flags
  peak_kernels += static_library('peak-' + name, 'rt-peak-kernel.c',
    c_args: flags, dependencies: core_dep)
endforeach

executable('score-trial', 'score-trial.c', link_with: peak_kernels, dependencies: pursuit_dep)
