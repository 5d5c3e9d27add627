"""Values that users change: their schema, layers of changes, and users' files."""
