"""From an answer set to trees, a meaning and a confidence."""
