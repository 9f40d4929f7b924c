"""`python signalled.py SIGNAL PAIR ARGUMENTS...` is blick, with a real signal inside that pair.

The learner's thresholds are shrunk, so that a few pairs go through all that a long run does.
"""

import os
import sys

from blick.cli import main
from blick.jobs import resuming
from learner.constructions import learner

signal, pair = int(sys.argv[1]), int(sys.argv[2])
del sys.argv[1:3]
learner._SMALL, learner.MOST_KEPT = 20, 40
if signal == 9:
    resuming._LEAST_INTERVAL = resuming._WORK_FOR_EACH_SAVE = 0
declare_roles = learner.LearningLoop._declare_roles


def declare_roles_and_signal(self, scene):
    if self.knowledge.heard == pair:
        os.kill(os.getpid(), signal)
    declare_roles(self, scene)


learner.LearningLoop._declare_roles = declare_roles_and_signal
main()
