"""A learner's state, saved so that an interrupted run can go on."""
