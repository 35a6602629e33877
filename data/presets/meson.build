preset_resources = gnome.compile_resources('rt-preset-resources', 'presets.gresource.xml',
  c_name: 'rt_preset',
)
