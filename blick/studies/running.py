"""Running a study: learn each order, examine each month, and write the results."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from blick.categories import train_categories
from blick.hearing import Tagger, as_categories
from blick.jobs.fingerprints import code_fingerprint, fingerprint
from blick.jobs.resuming import pairs_fingerprint
from blick.jobs.workers import as_finished, meanwhile
from blick.selection import with_distractors
from blick.studies.bigrams import Said, forms_of, things_of
from blick.studies.growing import FIRST_USES, Growth, Say, silent
from blick.studies.measuring import Examiner, Sitting, probe
from blick.studies.novelty import familiar_nouns
from blick.studies.page import describe_ages
from blick.studies.probes import read_probe
from blick.studies.store import Store
from blick.studies.timeline import Month, Timeline, read_timeline, up_to
from blick.studies.writing import Folder, Row
from grammar.errors import BlickError
from grammar.files.access import PathLike, as_paths
from grammar.text.tokeniser import Tokeniser
from learner.categories import Categories
from learner.constructions.learner import check_operators
from learner.pairs.ages import write_age

SAMPLE, LONGEST, MOST_ORDERS = 250, 8, 1000
_SPOKEN = 0.4  # of the child's sample, since saying takes far longer than understanding
_ENOUGH_FOR_AN_HMM = 1000  # utterances


@dataclass(frozen=True)
class Study:
    rows: list[Row]  # those of results.csv, with None for a blank
    files: list[Path]


def study(
    corpus: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    categories: Tagger = None,
    probes: PathLike | Sequence[PathLike] = (),
    orders: int = 1,
    speakers: str | Sequence[str] | None = None,
    age: str | None = None,
    distractors: int = 0,
    without: Iterable[str] = (),
    sample: int = SAMPLE,
    longest: int = LONGEST,
    tag_map: PathLike | None = None,
    role_map: PathLike | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
    say: Say = silent,
) -> Study:
    """Learn from the adults of a corpus month by month, and write the results into `output`.

    The corpus is CHAT, CoNLL-U or pairs, with ages. Without `categories`, an HMM is trained on it.
    The same call takes up a study that was stopped. `say=print` shows progress.
    """
    if not 1 <= orders <= MOST_ORDERS or min(sample, longest) < 1:
        raise BlickError(f"a study takes 1 to {MOST_ORDERS:,} orders, and a sample and length of 1 or more.")
    off, paths, given = tuple(sorted(check_operators(without))), as_paths(corpus), as_categories(categories)
    questions = [read_probe(path, say) for path in as_paths(probes)]
    if len({each.name for each in questions}) < len(questions):
        raise BlickError("two probes have one name, which the results could not tell apart. Rename one.")
    chosen = [speakers] if isinstance(speakers, str) else speakers
    timeline = up_to(longest, read_timeline(paths, chosen, age, (tag_map, role_map), sample, say))
    with_distractors(timeline.pairs[:1], distractors)
    ages = [month.age for month in timeline.months]
    folder = Folder(output, ages, [*paths, *as_paths(probes), tag_map, role_map], overwrite)
    store = folder.store
    say(
        f"{describe_ages(ages)}: {len(timeline.pairs):,} pairs to hear, "
        f"and {len(timeline.child):,} utterances of the child."
    )
    model = given or _trained(timeline, folder, say)
    work = _Work(timeline, store, workers, scheduler, say)
    growth = Growth(timeline, model, off, distractors, None if scheduler else store)
    tests = [pairs_fingerprint([*month.unheard, *month.child]) for month in timeline.months]
    examiner, exam = (
        _examiner(timeline, model, sample, say),
        fingerprint(tests, sample, timeline.parts_of_speech),
    )
    keys = work.grow(growth, orders, examiner, exam)
    for month, file in folder.grammars.items():
        file.write(store.recall(f"{keys[0]}-{month}"))
    records = work.examine(keys, examiner, exam, "Measured")
    shown = {month: record["shown"] for month, order, record in records if order == 0}
    if questions:
        records += work.examine(keys, partial(probe, questions, model), fingerprint(questions), "Probed")
    rows = [
        {"age": month, "order": order, "measure": name, "item": item or None, "value": value}
        for month, order, record in sorted(records, key=lambda each: each[:2])
        for name, value, item in record["measures"]
    ]
    return Study(rows, folder.write(", ".join(Path(path).name for path in paths), rows, shown))


@dataclass(frozen=True)
class _Work:
    """Gives the workers what the store lacks."""

    timeline: Timeline
    store: Store
    workers: int | None
    scheduler: str | None
    say: Say

    def grow(self, growth: Growth, orders: int, examiner: Examiner, exam: str) -> list[str]:
        """Each order's key."""
        keys, recall = [growth.key(order) for order in range(orders)], self.store.recall
        waiting = [
            order for order, key in enumerate(keys) if any(recall(name) is None for name in growth.names(key))
        ]
        if len(waiting) < orders:
            self.say(f"Orders that were learned before: {orders - len(waiting)}.")
        if self.scheduler or (len(waiting) > 1 and self.workers != 1):
            for order, records in as_finished(growth, waiting, self.workers, self.scheduler):
                for name, record in records.items():
                    self.store.keep(name, record)
                self.say(f"Learned order {order}.")
        else:
            for order in waiting:
                self._grow_here(growth, order, examiner, f"{keys[order]}-{{}}-{exam}")
        return keys

    def _grow_here(self, growth: Growth, order: int, examiner: Examiner, name: str) -> None:
        """Learning takes one core, so the others examine the months behind it."""

        def keep(sitting: Sitting, record: object) -> None:
            self.store.keep(name.format(sitting.month.age), record)

        def offer(month: Month, grammar: str) -> None:
            if month is not self.timeline.months[-1]:  # that one must wait for the child's first uses
                examine(Sitting(month, grammar, None))

        with meanwhile(examiner, keep, self.workers) as examine:
            replace(growth, say=self.say, offer=offer)(order)

    def examine(
        self, keys: list[str], job: Callable[[Sitting], Any], job_key: str, done: str
    ) -> list[tuple[int, int, Any]]:
        """The job's record for each month and order. One order's grammars are in memory at a time."""
        months, recall, found = self.timeline.months, self.store.recall, list[tuple[int, int, Any]]()
        for order, key in enumerate(keys):
            names = {month.age: f"{key}-{month.age}-{job_key}" for month in months}
            first_uses = {months[-1].age: recall(f"{key}-{FIRST_USES}")}
            waiting = [
                Sitting(month, recall(f"{key}-{month.age}"), first_uses.get(month.age))
                for month in months
                if recall(names[month.age]) is None
            ]
            for sitting, record in as_finished(job, waiting, self.workers, self.scheduler):
                self.store.keep(names[sitting.month.age], record)
                self.say(f"{done} {write_age(sitting.month.age)}{f' in order {order}' * (len(keys) > 1)}.")
            found += ((age, order, recall(name)) for age, name in names.items())
        return found


def _trained(timeline: Timeline, folder: Folder, say: Say) -> Categories | None:
    if len(timeline.overheard) < _ENOUGH_FOR_AN_HMM:
        say(f"Under {_ENOUGH_FOR_AN_HMM:,} utterances are too few for an HMM, so the study does without one.")
        return None
    kept = folder.store.folder / f"{fingerprint(code_fingerprint(), timeline.overheard)}.npz"
    try:
        model = Categories.load(kept)
    except BlickError:
        say("Training an HMM on the adults' speech.")
        speech = map(Tokeniser().tokenise, timeline.overheard)
        try:
            model = train_categories(speech, device="cpu", output=kept, overwrite=True)
        except BlickError as error:
            cause = error.cause.partition(". ")[0].removesuffix(".")
            say(f"The study does without an HMM, since {cause}. You can give one as --categories.")
            return None
    folder.model.write(model.as_bytes())
    return model


def _examiner(timeline: Timeline, model: Categories | None, sample: int, say: Say) -> Examiner:
    tokeniser, heard, roles = model.tokeniser if model else Tokeniser(), [], set[str]()
    for pair in timeline.pairs:
        meaning = pair.meaning_graph() if pair.meaning else pair.perceived()
        heard.append(Said(forms_of(pair.utterance, tokeniser), things_of(meaning)))
        roles.update(edge.role for edge in meaning.edges)
    early = max(timeline.months[0].heard, _ENOUGH_FOR_AN_HMM)
    if not (nouns := familiar_nouns(heard[:early], roles)):
        say("The experiments with new words are left out: they need English, with the roles ARG0 and ARG1.")
    return Examiner(heard, model, nouns, timeline.parts_of_speech, ceil(_SPOKEN * sample))
