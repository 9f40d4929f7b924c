"""`python signalled.py REGIME SIGNAL PAIR ARGUMENTS...` is blick, with a real signal inside that pair.

The learner's thresholds are shrunk, so that a few pairs go through all that a long run does.
"""

import os
import sys

from blick import resuming
from blick.cli import main
from learner.constructions import learner

regime, signal, pair = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
del sys.argv[1:4]
if regime == "loose":
    learner.is_untidy = lambda knowledge, finishing: knowledge.heard >= 10
    learner._LONGEST_RUN = 25
elif signal == 9:
    resuming._LEAST_INTERVAL = resuming._WORK_FOR_EACH_SAVE = 0
declare_roles = learner.Learner._declare_roles


def declare_roles_and_signal(self, scene):
    if self.knowledge.heard == pair:
        os.kill(os.getpid(), signal)
    declare_roles(self, scene)


learner.Learner._declare_roles = declare_roles_and_signal
main()
