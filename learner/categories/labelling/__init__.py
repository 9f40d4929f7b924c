"""From states to noun and verb labels, by the default method or by the paper's."""
