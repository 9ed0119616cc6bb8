"""Playing the piece from the window: the transport, instruments and the Tracks panel."""
