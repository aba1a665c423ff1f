"""What a report says, in no format yet: its paragraphs, numbered figures and tables, methods and references."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal
from xml.etree import ElementTree

from wvexplorer.base.wording import joined, listed
from wvexplorer.project.snapshots import ON_RESULTS, PARTS, Choice, Entry, Excerpt, Snapshot
from wvexplorer.report.references import with_references
from wvexplorer.report.text import plain, runs_from_right
from wvexplorer.report.work import Work

Style = Literal["title", "heading", "text", "remark", "reference"]
Results = Sequence[tuple[Entry, Snapshot]]
_SVG = "{http://www.w3.org/2000/svg}"
_SENTENCES = 8  # in a paragraph of the methods
_LABELS = 30  # of a figure, in its alternative text


@dataclass(frozen=True)
class Paragraph:
    pieces: tuple[str, ...]  # every second one is in italics
    style: Style = "text"


@dataclass(frozen=True)
class Caption:
    kind: str  # "Figure" or "Table"
    number: int
    text: str
    continued: bool = False

    @property
    def label(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def ending(self) -> str:
        """What follows the number."""
        return ", continued." if self.continued else f". {self.text}"


@dataclass(frozen=True)
class Picture:
    caption: Caption
    svg: str
    size: tuple[float, float]  # in pixels of 1/96 inch
    alternative: str


@dataclass(frozen=True)
class Tabular:
    caption: Caption
    headings: list[str]
    alignments: list[str]
    rows: list[list[str]]
    widths: Sequence[int] = ()  # once it is laid out on paper

    def sits_low(self, row: list[str]) -> bool:
        """In a concordance, a context that wraps must still end beside the word that follows it."""
        if "centre" not in self.alignments[1:-1]:
            return False
        at = self.alignments.index("centre", 1)
        return (len(row[at - 1]) > len(row[at + 1])) != runs_from_right(row[at])


Block = Paragraph | Picture | Tabular


@dataclass(frozen=True)
class Document:
    title: str
    sections: list[list[Block]]  # one for each result, then the methods with the references
    works: list[Work]


def compose(title: str, results: Results) -> Document:
    numbers = Counter[str]()
    sections = [
        list(_section(f"{i}. " if len(results) > 1 else "", *result, numbers)) for i, result in enumerate(results, 1)
    ]
    sections[0][:0] = _paragraphs("title", title)
    heads, texts = zip(*_methods([snapshot for _, snapshot in results]), strict=True)
    methods, works = with_references(texts)
    ending: list[Block] = [*_paragraphs("heading", "Methods")]
    ending += [Paragraph(("", head, plain(text))) for head, text in zip(heads, methods, strict=True)]
    if works:
        ending += [*_paragraphs("heading", "References"), *(Paragraph(work.listed(), "reference") for work in works)]
    return Document(plain(title), [*sections, ending], works)


def parts_of(entry: Entry, snapshot: Snapshot) -> Iterator[tuple[str, str | Excerpt, Choice]]:
    """Each figure and table: its key among the entry's choices, and how it is shown until the user chooses."""

    def usual(name: str) -> Choice:
        known = any(name.casefold() in title.casefold() for title in (snapshot.title, entry["title"]))
        return {"caption": entry["title"] if known else f"{entry['title']}: {name}", "left_out": False}

    for i, svg in enumerate(snapshot.figures, 1):
        yield f"figure {i}", svg, usual(ElementTree.fromstring(svg).findtext(f"{_SVG}title", ""))
    for i, table in enumerate(snapshot.tables, 1):
        yield f"table {i}", table, usual(table.name if len(snapshot.tables) > 1 else "") | table.usual


def lines_of(snapshot: Snapshot) -> list[str]:
    """What the program says about a result. An entry's choice for "text" may keep only some."""
    return [snapshot.summary, *snapshot.notes, *snapshot.inputs]


def _paragraphs(style: Style, *texts: str) -> list[Paragraph]:
    return [Paragraph((plain(line),), style) for text in texts for line in text.split("\n") if line.strip()]


def _section(number: str, entry: Entry, snapshot: Snapshot, numbers: Counter[str]) -> Iterator[Block]:
    def caption(kind: str, *sentences: str) -> Caption:
        numbers[kind] += 1
        return Caption(kind, numbers[kind], plain(_sentences(*sentences)))

    choices, lines = entry.get("choices", {}), lines_of(snapshot)
    kept = choices.get("text", {}).get("lines", range(len(lines)))
    summary, *remarks = (line if i in kept else "" for i, line in enumerate(lines))
    yield Paragraph((plain(number + entry["title"]),), "heading")
    yield from _paragraphs("text", summary)
    yield from _paragraphs("remark", " ".join(remarks[: len(snapshot.notes)]))
    yield from _paragraphs("text", entry["note"])
    for key, part, usual in parts_of(entry, snapshot):
        choice = usual | choices.get(key, {})
        if choice["left_out"]:
            continue
        if isinstance(part, str):
            yield _picture(caption("Figure", choice["caption"]), part)
        elif (rows := choice["rows"]) and (columns := choice["columns"]):
            yield Tabular(
                caption("Table", choice["caption"], _extent(part, rows, columns)),
                [plain(part.headings[i]) for i in columns],
                [part.alignments[i] for i in columns],
                [[plain(part.rows[row][i]) for i in columns] for row in rows],
            )
            yield from _key_to(part, columns)
    yield from _paragraphs("remark", *remarks[len(snapshot.notes) :])


def _sentences(*texts: str) -> str:
    return " ".join(each if each[-1] in ".?!。؟" else f"{each}." for each in texts if each)


def _extent(table: Excerpt, rows: list[int], columns: list[int]) -> str:
    """A reader must be told where rows were picked, and where a table goes on."""
    cuts = [f"{len(rows):,} of {table.all_rows:,} rows"] if len(rows) < table.all_rows else []
    cuts += [f"{len(columns)} of {table.all_columns:,} columns"] if len(table.headings) < table.all_columns else []
    if cuts and table.grouped_by and rows == table.usual["rows"]:
        return f"The first for each {table.grouped_by.lower()}: {joined(cuts)}"
    return f"{'The first' if table.places[rows[-1]] < len(rows) else 'A selection of'} {joined(cuts)}" if cuts else ""


def _key_to(table: Excerpt, columns: list[int]) -> list[Paragraph]:
    """What the window says in the headings' tooltips."""
    headings: dict[str, list[str]] = {}
    for i in filter(table.meanings.__getitem__, columns):
        headings.setdefault(table.meanings[i], []).append(plain(table.headings[i]))
    pieces = [each for text, names in headings.items() for each in (joined(names), f": {plain(_sentences(text))} ")]
    return [Paragraph(("", *pieces), "remark")] if pieces else []


def _picture(caption: Caption, svg: str) -> Picture:
    root = ElementTree.fromstring(svg)
    width, height = map(float, root.attrib["viewBox"].split()[2:])
    if (printed := root.get("width", "")).endswith("mm"):
        scale = float(printed[:-2]) * 96 / 25.4 / width
        width, height = width * scale, height * scale
    texts = ((each.text or "").strip() for each in root.iter(f"{_SVG}text"))
    labels = [text for text in dict.fromkeys(texts) if re.search(r"[^\W\d]", text) and text not in caption.text]
    reading = f"Its labels read: {listed(labels, _LABELS, quoted=False)}" if labels else ""
    return Picture(caption, svg, (width, height), plain(_sentences(caption.text, reading)))


def _methods(snapshots: Sequence[Snapshot]) -> Iterator[tuple[str, str]]:
    """Paragraphs, with each sentence once. One about procedures is headed by the results that followed them."""
    for part in PARTS:
        numbers: dict[str, list[int]] = {}  # of the results that have each sentence
        for number, snapshot in enumerate(snapshots, 1):
            for sentence in dict.fromkeys(snapshot.methods[part]):
                numbers.setdefault(sentence, []).append(number)
        subjects = {sentence: _subject(each, len(snapshots)) for sentence, each in numbers.items()}
        if part == "procedures" and len(snapshots) > 1:
            for subject in dict.fromkeys(subjects.values()):
                yield f"{subject}. ", " ".join(sentence for sentence in subjects if subjects[sentence] == subject)
        else:
            told = [f"{subject} {each}" if part in ON_RESULTS else each for each, subject in subjects.items()]
            yield from (("", " ".join(told[i : i + _SENTENCES])) for i in range(0, len(told), _SENTENCES))


def _subject(numbers: list[int], count: int) -> str:
    """“Results 1–4 and 7”."""
    runs = [[str(n) for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [each for run in runs for each in ([f"{run[0]}–{run[-1]}"] if len(run) > 2 else run)]
    return "The result" if count == 1 else f"Result{'s' if len(numbers) > 1 else ''} {joined(spans)}"
