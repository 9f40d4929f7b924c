"""A developmental study: a grammar for each month of a child's life, and what each can do."""

from blick.studies.running import Study, study

__all__ = ["Study", "study"]
