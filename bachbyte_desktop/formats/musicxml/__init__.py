"""MusicXML, read and written directly with lxml."""
