"""Reading and writing pieces: projects, MIDI and MusicXML."""
