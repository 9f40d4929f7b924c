"""One learning curve, and the methods that can have one."""

from dataclasses import dataclass

from learner.categories.curves.scores import Scores
from learner.categories.hmm.device import Array

INCREMENTAL, BATCH, DEFAULT = "paper incremental", "paper batch", "default"
GROWING = "default incremental"


@dataclass(frozen=True)
class Curve:
    """One method with one number of seeds. Scores are means over the children."""

    method: str
    seeds: int
    scores: Array  # [model, point, score]

    @property
    def final(self) -> dict[str, float]:
        """Each score after the last sentence, as a mean over the models."""
        return dict(zip(Scores._fields, self.scores[:, -1].mean(axis=0).tolist(), strict=True))
