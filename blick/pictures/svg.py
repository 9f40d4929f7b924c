"""A small SVG canvas. Users' text only ever becomes the text of an element."""

import re
import unicodedata
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

FONT = 14
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legible(text: str) -> str:
    """Without the code points that XML, HTML or UTF-8 cannot hold."""
    return _NOT_IN_XML.sub("\ufffd", text)


def text_width(text: str) -> float:
    """A generous guess, since the reader's fonts are not known."""
    return FONT * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%":
        return 1.0
    if letter in " ijlftrI.,:;'\"-!|":
        return 0.38
    return 0.61 if letter.isascii() and not letter.isupper() else 0.76


def wrap(text: str, width: float) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and text_width(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


class Canvas:
    def __init__(self, title: str, style: str) -> None:
        self.root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "class": "blick", "role": "img"})
        SubElement(self.root, "title").text = legible(title)
        SubElement(self.root, "style").text = style
        self.backdrop, self.lines, self.front = (SubElement(self.root, "g") for _ in range(3))

    def group(self, kind: str, tooltip: str = "") -> Element:
        group = SubElement(self.front, "g", {"class": kind})
        if tooltip:
            SubElement(group, "title").text = legible(tooltip)
        return group

    def line(self, kind: str, *steps: str | float) -> None:
        path = " ".join(step if isinstance(step, str) else f"{step:.0f}" for step in steps)
        SubElement(self.lines, "path", {"class": kind, "d": path})

    def finish(self, width: float, height: float) -> str:
        self.root.attrib |= _rounded(width=width, height=height)
        self.root.set("viewBox", f"0 0 {width:.0f} {height:.0f}")
        self.backdrop.insert(0, Element("rect", {"class": "paper"} | _rounded(width=width, height=height)))
        return tostring(self.root, encoding="unicode") + "\n"


def add_box(parent: Element, x: float, y: float, width: float, height: float, kind: str = "box") -> None:
    SubElement(parent, "rect", {"class": kind} | _rounded(x=x, y=y, width=width, height=height, rx=6))


def add_text(parent: Element, x: float, middle: float, text: str, kind: str = "") -> None:
    attributes = _rounded(x=x, y=middle + 0.35 * FONT) | ({"class": kind} if kind else {})
    SubElement(parent, "text", attributes).text = legible(text)


def _rounded(**numbers: float) -> dict[str, str]:
    return {name: f"{number:.0f}" for name, number in numbers.items()}
