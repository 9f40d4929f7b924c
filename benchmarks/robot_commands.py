"""Commands for a warehouse robot, as an engineer might keep them in a sheet. The phrasings are model-written.

python benchmarks/robot_commands.py -o robot.csv    # write the sheet
python benchmarks/robot_commands.py                 # cross-validate on it, and count the errors by kind
"""

import argparse
import csv
import random
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

import blick
from blick.nested import as_nested

COLUMNS = [
    "action",
    "object",
    "color",
    "item",
    "source",
    "destination",
    "direction",
    "amount",
    "unit",
    "speed",
]

# For each slot, its values and the ways to say them.
OBJECTS = {
    "box": ["box", "crate", "carton"],
    "pallet": ["pallet"],
    "bottle": ["bottle"],
    "wrench": ["wrench", "spanner"],
    "battery": ["battery", "battery pack"],
    "first aid kit": ["first aid kit"],
    "tape measure": ["tape measure", "measuring tape"],
}
PLACES = {
    "kitchen": ["kitchen"],
    "lab": ["lab", "laboratory"],
    "workbench": ["workbench", "bench"],
    "loading dock": ["loading dock", "dock"],
    "storage room": ["storage room", "storeroom"],
    "front desk": ["front desk", "reception"],
}
VALUES = {
    "object": OBJECTS,
    "source": PLACES,
    "destination": PLACES,
    "color": {color: [color] for color in ("red", "green", "blue", "yellow")},
    "heading": {"forward": ["forward", "ahead"], "backward": ["backward", "back", "backwards"]},
    "side": {"left": ["left", "to the left"], "right": ["right", "to the right"]},
    "length": {"m": ["meters", "metres", "m"], "cm": ["centimeters", "cm"]},
    "angle": {"deg": ["degrees"]},
    "period": {"s": ["seconds"], "min": ["minutes"]},
    "speed": {"slow": ["slowly", "carefully"], "fast": ["quickly", "fast"]},
}
COLUMN_OF = {"heading": "direction", "side": "direction", "length": "unit", "angle": "unit", "period": "unit"}
NUMBER_WORDS = {2: "two", 3: "three", 5: "five", 10: "ten"}

# (a|b) is a choice, [a] is optional, and {slot} is filled from above. Each has its share of the rows.
THING = "the [{color}] {object}"
TEMPLATES = [
    (4, "pick", f"(pick up|grab|take|get) {THING} [from the {{source}}]"),
    (1, "pick", f"pick {THING} up"),
    (2, "pick", "(pick up|grab|get) {object} {item}"),
    (3, "place", f"(put|place|leave) {THING} (in|at) the {{destination}}"),
    (1, "place", f"(put down|drop) {THING}"),
    (4, "deliver", f"(bring|carry|deliver|take) {THING} [from the {{source}}] to the {{destination}}"),
    (1, "deliver", "(bring|carry|deliver) {object} {item} to the {destination}"),
    (3, "go", "(go|drive|head|navigate) to the {destination} [{speed}]"),
    (3, "move", "(move|drive|go) {heading} [{amount} {length}] [{speed}]"),
    (1, "move", "[{speed}] (move|drive) {amount} {length} {heading}"),
    (3, "turn", "(turn|rotate) {side} [[by] {amount} {angle}]"),
    (1, "turn", "(turn|rotate) {amount} {angle} {side}"),
    (2, "find", f"(find|look for|locate|where's) {THING}"),
    (1, "scan", "scan {item}"),
    (2, "wait", "(wait|pause|hold on) [[for] {amount} {period}]"),
    (1, "stop", "(stop|halt|stop moving|don't move) [now]"),
    (1, "charge", "(recharge|charge yourself|go charge)"),
]
POLITENESS = ["_"] * 8 + ["please _", "_ please", "could you _?", "can you please _", "robot, _", "_, thanks"]


def command(chance):
    _, action, text = chance.choices(TEMPLATES, [share for share, _, _ in TEMPLATES])[0]
    while "[" in text:
        text = re.sub(r"\[([^\[\]]*)\]", lambda found: found[1] * (chance.random() < 0.6), text)
    text = re.sub(r"\((.*?)\)", lambda found: chance.choice(found[1].split("|")), text)
    row = {"action": action}

    def fill(found):
        slot = found[1]
        if slot == "amount":
            value = chance.choice([2, 3, 5, 10, 30, 45, 90, 0.5, 1.5, chance.randrange(2, 200)])
            said = NUMBER_WORDS.get(value, value) if chance.random() < 0.3 else value
        elif slot == "item":
            value = said = f"{chance.choice('ABCD')}{chance.randrange(1, 40)}"
        else:
            value = chance.choice([value for value in VALUES[slot] if value not in row.values()])
            said = chance.choice(VALUES[slot][value])
        row[COLUMN_OF.get(slot, slot)] = value
        return str(said)

    text = " ".join(re.sub(r"\{(\w+)\}", fill, text).split())
    text = text if text.startswith("where") else chance.choice(POLITENESS).replace("_", text)
    return {"utterance": text[0].upper() + text[1:] if chance.random() < 0.3 else text, **row}


def write_sheet(path, count, seed):
    chance, rows = random.Random(seed), {}
    while len(rows) < count:
        row = command(chance)
        rows.setdefault(row["utterance"].lower(), row)
    with open(path, "w", encoding="utf-8-sig", newline="") as stream:
        sheet = csv.DictWriter(stream, ["utterance", *COLUMNS])
        sheet.writeheader()
        sheet.writerows(rows.values())


def faults(wanted, found):
    """Each way in which one row's slots are wrong."""
    if found is None:
        yield "no meaning"
        return
    if isinstance(found, list):
        yield "in several fragments"
        found = next((part for part in found if part.get("action") == wanted["action"]), found[0])
    if found.get("action") != wanted["action"]:
        yield "action missing" if found.get("action") in wanted.values() else "action wrong"
        return
    for slot in sorted(wanted.keys() | found.keys()):
        if wanted.get(slot) != found.get(slot):
            fault = "missing" if slot not in found else "wrong" if slot in wanted else "not asked for"
            yield f"{slot} {fault}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-o", "--output", help="write the sheet, and do no more")
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.output:
        write_sheet(options.output, options.rows, options.seed)
        return
    with tempfile.TemporaryDirectory() as folder:
        write_sheet(sheet := Path(folder) / "robot.csv", options.rows, options.seed)
        started = time.perf_counter()
        result = blick.cross_validate(sheet, folds=5)
    score, seconds = result.overall, time.perf_counter() - started
    print(f"exact {score.exact:.1f}, binding F1 {score.binding_f1:.1f}, {seconds:.0f} s")
    for line, _, kept, exact in result.coverage:
        print(f"confidence {line:g} or more: {kept:.1f}% of the rows, {exact or 0:.1f}% of them right")
    counts, examples = Counter(), {}
    for pair, found in result.errors:
        slots = as_nested(blick.read_graph(found) if found else None)
        for fault in faults(as_nested(pair.meaning_graph()), slots):
            counts[fault] += 1
            examples.setdefault(fault, f"{pair.utterance} -> {slots}")
    for fault, count in counts.most_common():
        print(f"{count:4}  {fault:26}{examples[fault]}")


if __name__ == "__main__":
    main()
