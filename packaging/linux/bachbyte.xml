<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bachbyte">
    <comment>BachByte project</comment>
    <icon name="bachbyte"/>
    <glob pattern="*.bachbyte"/>
  </mime-type>
  <!-- Few desktops know MusicXML unless another notation program has told them. -->
  <mime-type type="application/vnd.recordare.musicxml+xml">
    <comment>MusicXML score</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.musicxml"/>
  </mime-type>
  <mime-type type="application/vnd.recordare.musicxml">
    <comment>Compressed MusicXML score</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.mxl"/>
  </mime-type>
</mime-info>
