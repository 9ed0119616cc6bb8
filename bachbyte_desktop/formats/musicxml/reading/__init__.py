"""From a MusicXML document to the notes that a performer would play."""
