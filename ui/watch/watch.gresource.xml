<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/RtEvo/watch">
    <file>watch.css</file>
  </gresource>
</gresources>
