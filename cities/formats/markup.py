"""XML, read a piece at a time and without entities."""

from collections.abc import Collection, Iterator
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import ContentHandler, SAXParseException

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from cities.errors import InputError

PIECE_CHARACTERS = 1 << 20
DEEPEST = 100
MOST_PARTS = 1_000_000  # of one element that is kept


class Collector(ContentHandler):
    """Builds only the elements that are wanted, with no namespaces in their tags."""

    def __init__(self, wanted: Collection[str]) -> None:
        super().__init__()
        self.wanted = wanted
        self.parser = create_parser()
        self.parser.setContentHandler(self)
        self.found: list[tuple[int, Element]] = []
        self.builder: TreeBuilder | None = None
        self.depth = self.root_depth = self.line = self.parts = 0

    def startElement(self, name: str, attrs: Any) -> None:  # noqa: N802
        tag = name.rpartition(":")[2]
        self.depth += 1
        if self.builder is None and tag in self.wanted:
            self.builder, self.root_depth, self.parts = TreeBuilder(), self.depth, 0
            self.line = self.parser.getLineNumber()
        if self.builder is not None:
            self.builder.start(tag, dict(attrs.items()))
            self.parts += 1
        if self.depth > DEEPEST or self.parts > MOST_PARTS:
            raise InputError(f"line {self.parser.getLineNumber()}: the XML is too intricate")

    def characters(self, content: str) -> None:
        if self.builder is not None:
            self.builder.data(content)

    def endElement(self, name: str) -> None:  # noqa: N802
        if self.builder is not None:
            element = self.builder.end(name.rpartition(":")[2])
            if self.depth == self.root_depth:
                self.found.append((self.line, element))
                self.builder = None
        self.depth -= 1


def elements(text: str, wanted: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Each element with one of these tags, and its line."""
    collector = Collector(wanted)
    body = text.lstrip()
    above = text.count("\n", 0, len(text) - len(body))
    try:
        for start in range(0, len(body) + PIECE_CHARACTERS, PIECE_CHARACTERS):
            if piece := body[start : start + PIECE_CHARACTERS]:
                collector.parser.feed(piece)
            else:
                collector.parser.close()
            yield from ((line + above, element) for line, element in collector.found)
            collector.found.clear()
    except SAXParseException as error:
        line, cause = (error.getLineNumber() or 1) + above, error.getMessage()
        raise InputError(f"line {line}: the XML is faulty or cut off ({cause})") from None
    except DefusedXmlException:
        line = collector.parser.getLineNumber() + above
        raise InputError(f"line {line}: XML entities and external references are refused") from None


def texts(element: Element, *tags: str) -> dict[str, str]:
    """Of those children that have any."""
    return {tag: text for tag in tags if (text := element.findtext(tag, "").strip())}
