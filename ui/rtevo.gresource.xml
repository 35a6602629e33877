<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/RtEvo">
    <file>style.css</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>rt-notice-bar.ui</file>
    <file>rt-preset-popover.ui</file>
    <file>rt-project-row.ui</file>
    <file>rt-prompt.ui</file>
    <file>rt-sidebar.ui</file>
    <file>rt-window.ui</file>
    <file>icons/scalable/apps/org.example.RtEvo.svg</file>
    <file alias="icons/scalable/apps/org.example.RtEvo-symbolic.svg">icons/symbolic/apps/org.example.RtEvo-symbolic.svg</file>
    <file>icons/scalable/actions/rt-compare-symbolic.svg</file>
    <file>icons/scalable/actions/rt-help-symbolic.svg</file>
    <file>icons/scalable/actions/rt-reset-symbolic.svg</file>
    <file>icons/scalable/actions/rt-setup-symbolic.svg</file>
    <file>icons/scalable/actions/rt-sidebar-symbolic.svg</file>
    <file>icons/scalable/actions/rt-sweep-symbolic.svg</file>
    <file>icons/scalable/actions/rt-watch-symbolic.svg</file>
  </gresource>
</gresources>
