"""From definitions as they are written to entries that are ready for use."""
