<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/RtEvo/setup">
    <file>setup.css</file>
  </gresource>
</gresources>
