"""Learning that can be stopped or killed, and then goes on to the result of an unbroken run."""

import gzip
import json
import signal
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import clingo

from blick.jobs.fingerprints import code_fingerprint, fingerprint
from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, check_output, replacing
from learner.checkpoints import own_place
from learner.constructions.checkpoint.snapshot import Snapshot
from learner.constructions.learner import Step
from learner.pairs import Pair

KIND, VERSION = "blick learning checkpoint", 2
_LEAST_INTERVAL = 10  # seconds
_WORK_FOR_EACH_SAVE = 50  # times as long as the last one took
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, TypeError, LookupError, RecursionError)
_LONGEST_HEADER = 10_000  # bytes


class Pupil(Protocol):
    def origin(self) -> dict[str, str]: ...
    def snapshot(self) -> Snapshot: ...
    def hear_pairs(self, pairs: list[Pair], since: Snapshot | None = None) -> Iterator[Step]: ...
    def finish(self) -> object: ...


class Run:
    """A new pupil, its pairs, and the file that it is saved in now and then."""

    def __init__(self, pupil: Pupil, pairs: list[Pair], wanted: PathLike, say: Callable[[str], None]) -> None:
        check_output(wanted)
        self._pupil, self._pairs, self._wanted, self._say = pupil, pairs, Path(wanted), say
        self._origin = {
            "version of blick": fingerprint(code_fingerprint(), clingo.__version__),
            "pairs": pairs_fingerprint(pairs),
            **pupil.origin(),
        }
        self._due = time.monotonic() + _LEAST_INTERVAL
        self._stopping = False

    @property
    def checkpoint(self) -> Path:
        return own_place(self._wanted, fingerprint(self._origin), lambda path: not self._objection(path))

    def learn(self, watch: Callable[[int], None] = lambda heard: None) -> None:
        """Hear the pairs that are left, and finish. `watch` is told how many have been heard."""
        pupil, started, (heard, steps) = self._pupil, time.monotonic(), self._resume()
        with self._putting_off_ctrl_c():
            for _ in steps:
                heard += 1
                self._pause()
                watch(heard)
            # Finishing a long run takes up to a minute, so all before it is saved, and Ctrl-C need not wait.
            self._pause(is_due=time.monotonic() - started > _LEAST_INTERVAL)
        if self._stopping:  # during that last save
            raise KeyboardInterrupt
        pupil.finish()

    def discard(self) -> None:
        """For when the results are safe."""
        if not self._objection(checkpoint := self.checkpoint):
            checkpoint.unlink()

    def _resume(self) -> tuple[int, Iterator[Step]]:
        checkpoint = self.checkpoint
        if checkpoint != self._wanted and self._wanted.exists():
            self._say(f"{self._wanted} {self._objection(self._wanted)}. It is left as it is, and not used.")
        if self._objection(checkpoint):
            return 0, self._pupil.hear_pairs(self._pairs)
        try:
            with in_bulk():
                snapshot = read_snapshot(checkpoint)
                steps = self._pupil.hear_pairs(self._pairs, snapshot)
        except _DAMAGE:
            cause = "this checkpoint is damaged. Delete it to learn from the first pair."
            raise BlickError(cause, Place(str(checkpoint))) from None
        self._say(f"Resuming from {checkpoint}, after {snapshot['heard']:,} pairs.")
        self._due = time.monotonic() + _LEAST_INTERVAL
        return snapshot["heard"], steps

    def _objection(self, path: Path) -> str | None:
        """Why the file is not this run's checkpoint."""
        try:
            with gzip.open(path) as file:
                header = json.loads(file.readline(_LONGEST_HEADER))
            if (header["kind"], header["version"]) != (KIND, VERSION):
                return "is a checkpoint in another format"
            changed = [name for name, own in self._origin.items() if header["origin"][name] != own]
        except _DAMAGE:
            return "is not a checkpoint of learning"
        return f"is from a run that differs in its {' and '.join(changed)}" if changed else None

    def _pause(self, is_due: bool = False) -> None:
        """Between two steps the state is whole. So that is where it is saved, and where Ctrl-C acts."""
        started, stopping = time.monotonic(), self._stopping
        if is_due or stopping or started >= self._due:
            header = {"kind": KIND, "version": VERSION, "origin": self._origin}
            with in_bulk(), replacing(self.checkpoint) as scratch:
                lines: Any = (header, self._pupil.snapshot())
                text = "\n".join(json.dumps(line, separators=(",", ":")) for line in lines)
                scratch.write_bytes(gzip.compress(text.encode(), compresslevel=1))
                del lines  # before the collector would look through it all
            now = time.monotonic()
            self._due = now + max(_LEAST_INTERVAL, _WORK_FOR_EACH_SAVE * (now - started))
        if stopping:
            raise KeyboardInterrupt

    @contextmanager
    def _putting_off_ctrl_c(self) -> Iterator[None]:
        def note(*_: object) -> None:
            if self._stopping:
                raise KeyboardInterrupt
            self._stopping = True
            self._say("Saving after this step. Ctrl-C again stops at once.")

        usual = signal.getsignal(signal.SIGINT)
        if usual is not signal.default_int_handler or threading.current_thread() != threading.main_thread():
            yield
            return
        signal.signal(signal.SIGINT, note)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)


def pairs_fingerprint(pairs: list[Pair]) -> str:
    return fingerprint(
        [(each.utterance, each.meaning, each.scene, each.candidates, each.age) for each in pairs]
    )


def read_snapshot(path: PathLike) -> Snapshot:
    _, body = gzip.decompress(Path(path).read_bytes()).split(b"\n")
    return dict(json.loads(body))
