"""Production: from a meaning to the cheapest utterances that have exactly that meaning."""
