"""What `blick analyze --input` gains from more cores, and its memory. Run it on an otherwise idle machine.

python benchmarks/batch.py                       # a grammar and sentences from the demo's corpus
python benchmarks/batch.py GRAMMAR FILE [OPTIONS OF ANALYZE]
"""

import hashlib
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from blick.jobs.workers import cores

SENTENCES = 3000


def make_inputs(folder: Path) -> None:
    import blick
    from blick.demo.corpus import speech

    blick.save(blick.learn(islice(speech(1), 200)), folder / "grammar.cxg")
    (folder / "input.txt").write_text("".join(f"{pair.utterance}\n" for pair in islice(speech(2), SENTENCES)))


def measure(arguments: list[str], workers: int) -> tuple[float, str]:
    """The time of the whole command, start-up included, and a digest of what it wrote."""
    grammar, source, *options = arguments
    command = [sys.executable, "-m", "blick", "analyze", grammar, "--input", source, "--json", *options]
    started, digest, rows = time.perf_counter(), hashlib.sha256(), 0
    with subprocess.Popen([*command, "--workers", str(workers)], stdout=subprocess.PIPE) as process:
        for line in process.stdout:
            digest.update(line)
            rows += 1
        _, status, used = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit("blick analyze failed.")
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"{workers} of {cores()} cores: {rows:,} rows in {seconds:.1f} s, "
        f"{used.ru_utime + used.ru_stime:.1f} s of CPU, largest process {megabytes:.0f} MB"
    )
    return seconds, digest.hexdigest()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if not sys.argv[1:]:
            make_inputs(Path(folder))
        arguments = sys.argv[1:] or [f"{folder}/grammar.cxg", f"{folder}/input.txt"]
        (alone, expected), (together, found) = (measure(arguments, count) for count in (1, cores()))
    print(
        f"Gain: {alone / together:.2f}. The outputs are {'identical' if found == expected else 'DIFFERENT'}."
    )


if __name__ == "__main__":
    main()
