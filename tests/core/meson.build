foreach name : ['parameter', 'numerics', 'log']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: core_dep),
    kwargs: test_options, suite: 'core')
endforeach

foreach kernel, flags : kernel_flags
  test('simd-' + kernel,
    executable('test-simd-' + kernel, 'test-simd.c',
      link_with: static_library('simd-probe-' + kernel, 'rt-simd-probe.c',
        c_args: flags + ['-DPROBE_KERNEL=RT_KERNEL_' + kernel.to_upper()], dependencies: core_dep),
      dependencies: core_dep),
    kwargs: test_options, suite: ['core', 'portable'])
endforeach
