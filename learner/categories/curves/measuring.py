"""Learning curves by number of seeds: Figure 2 of the paper, and the default method beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.files.outputs import Output
from grammar.text.tokeniser import Tokeniser
from learner.categories.curves.curve import BATCH, DEFAULT, GROWING, INCREMENTAL, Curve
from learner.categories.curves.growing import as_heard
from learner.categories.curves.scores import Scores, argument_agreement, running_scores
from learner.categories.hmm.device import Array, Device
from learner.categories.labelling.paper import PaperRules
from learner.categories.methods import by_default_method, by_paper_method, with_states
from learner.categories.model import Categories
from learner.corpora import Sentence, read_corpus

_POINTS = 100
_SPREAD = [f"{score}{part}" for score in Scores._fields for part in ("", "_min", "_max")]
_COLUMNS = ("method", "seeds", "sentences", *_SPREAD)


@dataclass(frozen=True)
class Curves:
    sentences: Array  # how many have been heard at each point
    curves: list[Curve]
    argument_agreement: tuple[float, float] | None

    def save(self, stem: PathLike, *, overwrite: bool = False) -> list[Path]:
        """Write STEM.csv, STEM.png and STEM.svg. Without `overwrite`, they replace only blick's own."""
        from grammar.files.output_kinds import as_csv
        from learner.categories.curves.plot import draw  # matplotlib is slow to import

        table, *pictures = outputs = curve_outputs(stem, (), overwrite)
        table.write(as_csv([_COLUMNS, *self._rows()]))
        draw(self.curves, self.sentences, pictures)
        return [output.path for output in outputs]

    def _rows(self) -> list[list[object]]:
        rows: list[list[object]] = []
        for curve in self.curves:
            summary = np.stack(
                [summarise(curve.scores, axis=0) for summarise in (np.mean, np.min, np.max)], -1
            )
            for heard, values in zip(self.sentences.tolist(), summary, strict=True):
                if curve.method in (INCREMENTAL, GROWING) or heard == self.sentences[-1]:
                    cells = ["" if np.isnan(value) else f"{value:.2f}" for value in values.ravel()]
                    rows.append([curve.method, curve.seeds, heard, *cells])
        return rows


def curve_outputs(stem: PathLike, inputs: Sequence[PathLike | None], overwrite: bool) -> list[Output]:
    """The table and the pictures."""
    from grammar.files.output_kinds import plot_kind, table_kind  # it imports the reader of grammars

    suffixes = ".csv", ".png", ".svg"
    path = Path(stem)
    path = path.with_suffix("") if path.suffix in suffixes else path
    table, *pictures = (f"{path}{suffix}" for suffix in suffixes)
    kinds = {table: table_kind(_COLUMNS)} | {picture: plot_kind(picture) for picture in pictures}
    return [Output(name, kind, inputs, overwrite) for name, kind in kinds.items()]


def read_child(
    path: PathLike,
    tokeniser: Tokeniser,
    speakers: Sequence[str] | None,
    tag_map: PathLike | None,
    age: str | None = None,
) -> list[Sentence]:
    """The sentences that have gold tags."""
    sentences = read_corpus([path], tokeniser, speakers, age=age, tag_map=tag_map)
    if tagged := [each for each in sentences if each.tags]:
        return tagged
    cause = "this corpus has no gold tags. Use CoNLL-U with UPOS, or CHAT with %mor."
    raise BlickError(cause, Place(str(path)))


def measure_curves(
    models: Sequence[Categories],
    children: Sequence[Sequence[Sentence]],
    seed_counts: Sequence[int],
    rules: PaperRules,
    device: Device,
) -> Curves:
    """Each child has a learner of its own. One whose sentences run out keeps its last score."""
    heard = np.unique(np.linspace(0, max(map(len, children)), _POINTS + 1).round().astype(int))[1:]
    results: dict[tuple[str, int], list[Array]] = {}
    for model in models:
        tagged = [list(with_states(model, (s.utterance for s in child), device)) for child in children]
        for count in sorted({min(count, len(model.seeds)) for count in seed_counts}):
            seeded = model.with_seeds(count=count)
            for child, states in zip(children, tagged, strict=True):
                for method, labelled in (
                    (INCREMENTAL, by_paper_method(seeded, states, replace(rules, batch=False))),
                    (BATCH, by_paper_method(seeded, states, replace(rules, batch=True))),
                    (GROWING, as_heard(seeded, states, device)),
                    (DEFAULT, by_default_method(seeded, (sentence.utterance for sentence in child), device)),
                ):
                    scores = np.transpose(running_scores(labelled, child))
                    results.setdefault((method, count), []).append(scores[np.minimum(heard, len(child)) - 1])
    curves = [
        Curve(method, count, np.reshape(runs, (-1, len(children), *runs[0].shape)).mean(axis=1))
        for (method, count), runs in results.items()
    ]
    curves.sort(key=lambda curve: ((INCREMENTAL, BATCH, GROWING, DEFAULT).index(curve.method), curve.seeds))
    return Curves(heard, curves, argument_agreement(sentence for child in children for sentence in child))
