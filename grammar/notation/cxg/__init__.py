"""The `.cxg` notation for grammars."""
