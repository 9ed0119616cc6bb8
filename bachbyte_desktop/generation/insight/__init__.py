"""Looking inside a model: what it expects next, what it has counted, and what surprises it."""
