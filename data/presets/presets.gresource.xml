<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/presets">
    <file>quick.json</file>
    <file>noise-tolerance.json</file>
  </gresource>
</gresources>
