"""How long an editor waits for `blick lsp`. It needs Linux.

python benchmarks/editor.py GRAMMAR [FILE]    # FILE is the one of its files to edit; by default the longest

Times run from sending a message to having the answer: by the clock, and as the CPU time of all the server's
threads. Each request is made at rest, and after an edit: at once, or at a random moment of the next PAUSE,
while the grammar is being checked again.
"""

import asyncio
import json
import random
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

import blick
from blick.editor.documents import Document

ROUNDS = 10
PAUSE = 1.5  # seconds


class Client:
    """Plain JSON, since pygls's client takes longer to read a long answer than the server does to make it."""

    def __init__(self, process):
        self.process, self.sent = process, 0

    def tell(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    async def until(self, is_wanted):
        while True:
            header = await self.process.stdout.readuntil(b"\r\n\r\n")
            message = json.loads(await self.process.stdout.readexactly(int(header.split()[1])))
            if is_wanted(message):
                return message

    async def ask(self, method, params):
        self.sent += 1
        self.tell(method, params, id=self.sent)
        return await self.until(lambda message: message.get("id") == self.sent)

    async def checked(self):
        return await self.until(lambda message: message.get("method") == "window/logMessage")


def requests(document, examples, chance):
    """Each is about a name or an example that is picked at random."""
    names = [
        (first + span.line, span.start) for first, each in document.placed() for span, _ in each.mentions
    ]
    file = {"textDocument": {"uri": document.path.as_uri()}}
    at = file | {"position": dict(zip(("line", "character"), chance.choice(names), strict=True))}
    yield "completion", "completion", at
    yield "definition", "definition", at
    yield "references", "references", at | {"context": {"includeDeclaration": True}}
    yield "rename", "rename", at | {"newName": "Renamed"}
    yield "outline", "documentSymbol", file
    yield "highlighting", "semanticTokens/full", file
    yield "hover on a name", "hover", at
    example = chance.choice(examples).place
    where = {"textDocument": {"uri": Path(example.file).resolve().as_uri()}}
    yield "hover on an example", "hover", where | {"position": {"line": example.line - 1, "character": 0}}


async def measure(client, document, examples):
    times, uri, chance = defaultdict(list), document.path.as_uri(), random.Random(0)
    clocks = (~client.process.pid << 3 | 2, time.CLOCK_MONOTONIC)  # the first is Linux's for that process

    async def timed(title, waiting):
        started = list(map(time.clock_gettime, clocks))
        await waiting
        times[title].append(
            [1000 * (time.clock_gettime(clock) - at) for clock, at in zip(clocks, started, strict=True)]
        )

    def edit(line):
        changes = [{"text": f"{document.text}\n{line}\n"}]
        client.tell(
            "textDocument/didChange", {"textDocument": {"uri": uri, "version": 1}, "contentChanges": changes}
        )

    def marked(word):
        return client.until(lambda each: "id" not in each and word in json.dumps(each))

    await timed("start", client.ask("initialize", {"capabilities": {}}))
    item = {"uri": uri, "languageId": "cxg", "version": 0, "text": document.text}
    client.tell("textDocument/didOpen", {"textDocument": item})
    await timed(
        "first highlighting", client.ask("textDocument/semanticTokens/full", {"textDocument": {"uri": uri}})
    )
    await timed("all examples", client.checked())
    for _ in range(ROUNDS):
        for title, method, params in requests(document, examples, chance):
            await timed(f"{title}, at rest", client.ask(f"textDocument/{method}", params))
    for number in range(ROUNDS):
        for title, method, params in requests(document, examples, chance):
            edit(f"# {number} {title}")
            await asyncio.sleep(PAUSE * chance.random() * (number % 2))
            await timed(f"{title}, after an edit", client.ask(f"textDocument/{method}", params))
    for number in range(ROUNDS):
        for title, line in {
            "bad syntax": "{}",
            "undefined name": "concept Z < {}",
            "new example": 'example "{}" means (z / Z)',
        }.items():
            word = f"zq{title[0]}{chr(ord('a') + number)}"
            edit(line.format(word))
            await timed(f"mark on {title}", marked(word))
            await asyncio.sleep(PAUSE)
    return times


async def main():
    grammar = blick.load(sys.argv[1])
    files = {Path(each.place.file).resolve() for each in grammar.constructions.values()}
    path = Path(sys.argv[2]).resolve() if sys.argv[2:] else max(files, key=lambda each: each.stat().st_size)
    document = Document(path, path.read_text(encoding="utf-8"))
    print(
        f"{len(grammar.constructions):,} constructions, {len(grammar.examples)} examples; editing {path.name}"
    )
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "blick", "lsp", stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        times = await measure(Client(process), document, sorted(grammar.examples))
    finally:
        process.kill()
        await process.wait()
    print(f"{'ms, the median and the slowest':36}{'CPU':>14}{'clock':>14}")
    for title, rows in sorted(times.items()):
        figures = (f"{statistics.median(each):7.0f}{max(each):7.0f}" for each in zip(*rows, strict=True))
        print(f"{title:36}{''.join(figures)}")


if __name__ == "__main__":
    asyncio.run(main())
