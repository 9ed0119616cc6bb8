"""Everything that editing means, without Qt: the document, its history and its commands."""
