<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/RtEvo/setup">
    <file>setup.css</file>
    <file>rt-effect-picture.ui</file>
    <file>rt-file-input.ui</file>
    <file>rt-number-input.ui</file>
    <file>rt-number-sweep-input.ui</file>
    <file>rt-parameter-editor.ui</file>
    <file>rt-parameter-form.ui</file>
    <file>rt-setup-page.ui</file>
    <file>rt-size-line.ui</file>
    <file>rt-ticks-input.ui</file>
  </gresource>
</gresources>
