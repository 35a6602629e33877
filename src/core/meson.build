config_header = configure_file(output: 'rt-config.h', configuration: {
  'RT_VERSION': '"@0@"'.format(meson.project_version()),
  'RT_APPLICATION_ID': '"@0@"'.format(application_id),
  'RT_LOCALE_DIR': '"@0@"'.format(get_option('prefix') / get_option('localedir')),
  'GETTEXT_PACKAGE': '"rtevo"',
})

# A kernel source is compiled once for each entry, with its flags; see rt-simd.h.
kernel_flags = {'scalar': ['-DRT_SIMD_SCALAR']}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = ['-mavx2', '-mfma', '-mbmi2', '-mpopcnt']
  kernel_flags += {
    'avx2': ['-DRT_SIMD_AVX2'] + avx2_flags,
    'avx512': ['-DRT_SIMD_AVX512', '-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl'] + avx2_flags,
  }
elif host_machine.cpu_family() == 'aarch64'
  kernel_flags += {'neon': ['-DRT_SIMD_NEON']}
endif

glib_pch = meson.current_source_dir() / 'pch' / 'rt-glib-pch.h'

core_lib = static_library('rt-core',
  'rt-attachment.c',
  'rt-encoding.c',
  'rt-error.c',
  'rt-kernel.c',
  'rt-locale.c',
  'rt-log.c',
  'rt-math.c',
  'rt-number.c',
  'rt-parameter.c',
  'rt-random.c',
  'rt-run.c',
  'rt-system.c',
  'rt-text.c',
  c_pch: glib_pch,
  dependencies: [gio_dep, math_dep],
)
core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: '.',
  dependencies: [gio_dep, math_dep],
)
