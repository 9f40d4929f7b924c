"""Why an utterance has no complete analysis, or not the expected one."""
