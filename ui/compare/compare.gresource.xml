<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/RtEvo/compare">
    <file>compare.css</file>
    <file>rt-chart-view.ui</file>
  </gresource>
</gresources>
