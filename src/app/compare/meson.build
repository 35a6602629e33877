app_sources += files(
)
app_includes += include_directories('.')
