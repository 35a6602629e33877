<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rtevo-results">
    <comment>RtEvo results</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.example.RtEvo"/>
    <glob pattern="*.rtevo"/>
  </mime-type>
  <mime-type type="application/x-rtevo-experiment">
    <comment>RtEvo experiment</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.example.RtEvo"/>
    <glob pattern="*.rtevo.json"/>
  </mime-type>
</mime-info>
