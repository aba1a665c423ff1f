"""The text of a TEI document as its author wrote it, or as each of its speakers spoke it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.annotation.annotated import Heading, Voice, documents_of
from wvexplorer.corpus.readers.markup import BREAK, JOIN, LINE, XML, find_all, tag_of, text_of
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.speakers import Speakers
from wvexplorer.corpus.readers.token_elements import TokenMarker

LOST_LETTER = "\u02cd"  # looks like _, but is a letter to Unicode, so that a damaged word stays in one piece

_LEFT_OUT = {
    *("teiHeader", "note", "fw", "figDesc", "desc", "surplus", "secl", "speaker", "castList", "index", "metamark"),
    *("rt", "wit", "witDetail", "listWit", "listApp", "listPerson", "listOrg", "listPlace", "timeline", "binaryObject"),
    *("spanGrp", "interpGrp", "interp", "linkGrp", "joinGrp", "fs", "fLib", "fvLib", "certainty"),
}
_IMPRINT = {"titlePage", "docTitle", "docAuthor", "docDate", "docImprint", "docEdition", "imprimatur", "performance"}
_PRINTERS_DIVISION = re.compile(
    r"title.?page|half.?title|imprint|imprimatur|privil[eè]ge?|approbation|licen[cs]e|copyright|achev.*imprim.*"
    r"|colophon|errat(?:a|um)|toc|table|(?:table.?of.?)?contents|index|(?:publishers?.?)?advertisements",
    re.IGNORECASE,
)
_BLOCKS = {
    *("p", "ab", "l", "lg", "s", "u", "sp", "stage", "head", "item", "label", "cell", "row", "list", "table", "figure"),
    *("div", "front", "body", "back", "text", "opener", "closer", "salute", "signed", "dateline", "byline", "trailer"),
    *("argument", "epigraph", "postscript", "titlePart", "docImprint", "docAuthor", "addrLine", "entry", "zone"),
    *(f"div{level}" for level in range(8)),
}
_EDITED = {"corr", "reg", "expan", "ex"}
_EVENTS = {"space", "pause", "vocal", "kinesic", "incident", "event"}
_GAP, _SHORT_GAP, _DELETE, _RESUME = "\x0e\x0f\x10\x11"  # marks, like those of `markup`
_GAP_IN_A_WORD = re.compile(rf"(?<=[^\W\d]){_GAP}+(?=[^\W\d])|(?<=[^\W\d]){_SHORT_GAP}+|{_SHORT_GAP}+(?=[^\W\d])")
_OTHER_GAP = re.compile(rf" ?{_GAP}[ {_GAP}]*")
_DELETED = re.compile(f"{_DELETE}[^{_DELETE}{_RESUME}]*{_RESUME}")
_SIZE = re.compile(r"(\d*)\s*(?:(letter|char)|(word|line|page|lea[fv]|span|para|col))?")

Parts = tuple[str, list[Any] | None, str] | None


def documents(document: Any, heading: Heading, source: Source) -> Iterator[Document]:
    """The whole text or, of a debate or a conversation, each speech that has an identifier and each other speaker."""
    bodies = [child for child in document if tag_of(child) in ("text", "wtext", "stext")]
    bodies = bodies or find_all(document, "sourceDoc") or [document]
    speeches = [each for body in bodies for each in body.iter("{*}u", "{*}sp") if _is_speech(each)]
    reading = _Reading(document, set(speeches), source)
    rest = "\n".join(map(reading.text, bodies))
    if reading.printers_matter:
        source.remark("the printer's matter, such as the title page, licence and contents, was left out")
    if speeches and rest.strip() and not any(reading.text(body, {"head"}).strip() for body in bodies):
        source.remark("the headings between the speeches were left out")
        rest = ""
    voices = [(heading, ()), *_voices(document, speeches, heading, source)]
    marked = any(body.find(".//{*}s") is not None for body in bodies)
    contents = reading.tokens.resolved([rest, *map(reading.text, speeches)], marked)
    return documents_of(
        (own, voice, part)
        for (own, voice), parts in zip(voices, contents, strict=True)
        for part in parts
        if part != "\n"
    )


def _printers_matter(document: Any) -> set[Any]:
    """Its formulas go with the fashions of the trade, and would head every list of words that changed."""
    return {
        each
        for matter in document.iter("{*}front", "{*}back")
        for each in matter.iter("{*}*")
        if tag_of(each) in _IMPRINT
        or (tag_of(each).startswith("div") and _PRINTERS_DIVISION.fullmatch(each.get("type", "")))
    }


def _is_scene(division: Any) -> bool:
    return division.find("{*}sp") is not None and division.find("{*}p") is None


def _is_speech(element: Any) -> bool:
    """The speeches of a play stay together."""
    return bool(_who(element)) and (tag_of(element) == "u" or "party" in element.attrib)


def _who(element: Any) -> str:
    return (element.get("who") or element.getparent().get("who") or "").replace("#", "")


def _voices(document: Any, speeches: list[Any], heading: Heading, source: Source) -> Iterator[tuple[Heading, Voice]]:
    own = Speakers()
    for each in [*document.iterancestors(), document] if speeches else ():
        for header in find_all(each, "teiHeader") + find_all(each, "standOff"):
            own.add(header)
    one_each = all(speech.get(XML + "id") and not speech.get("start") for speech in speeches)
    for speech in speeches:
        who = _who(speech)
        speakers = own if who in own or source.speakers is None else source.speakers()
        fields = speakers.describe(who, heading.fields.get("date", ""))
        fields |= {name: speech.get(name) for name in ("party", "role") if speech.get(name)}
        if one_each:
            role = {"role": speech.get("ana").split()[0].lstrip("#")} if speech.get("ana", "").strip() else {}
            yield Heading(speech.get(XML + "id"), {**heading.fields, **role, **fields}), ()
        else:
            yield heading, tuple(fields.items())


class _Reading:
    """Which letters of the markup are the text, by the TEI Guidelines on transcription and on the apparatus."""

    def __init__(self, document: Any, apart: set[Any], source: Source) -> None:
        self.tokens, self._apart, self._progress = TokenMarker(), apart, source.progress
        self.printers_matter = _printers_matter(document)
        self._edited = source.options.tei_reading == "edited"
        self._by_location = bool(find_all(document, "teiHeader//variantEncoding[@method='location-referenced']"))
        self._undone: set[str] = set()
        self._deletion_ends: set[str] = set()
        self._stand_off: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for element in document.iter("{*}undo", "{*}delSpan", "{*}span"):
            if tag_of(element) == "span":
                kind = (element.get("type") or element.getparent().get("type") or "").lower()
                if kind in ("pos", "lemma"):
                    self._stand_off[element.get("from", element.get("target", "")).lstrip("#")][kind] = element.text
            else:
                self._undone.update(element.get("target", "").replace("#", " ").split())
                self._deletion_ends.update(element.get("spanTo", "").replace("#", " ").split())

    def text(self, root: Any, without: Any = ()) -> str:
        def rule(element: Any) -> Parts:
            tag = tag_of(element)
            if tag in without or element in self.printers_matter or (element is not root and element in self._apart):
                return BREAK, [], ""
            parts = None if tag in _LEFT_OUT else self._parts(element, tag)
            if self._deletion_ends and element.get(XML + "id") in self._deletion_ends:
                before, inside, after = parts or ("", [], "")
                return before, inside, after + _RESUME
            return parts

        text = text_of(root, rule, self._progress)
        if self._deletion_ends:
            text = _DELETED.sub("", text).replace(_DELETE, "").replace(_RESUME, "")
        if _GAP in text or _SHORT_GAP in text:
            text = _GAP_IN_A_WORD.sub(lambda gap: LOST_LETTER * len(gap[0]), text)
            text = _OTHER_GAP.sub("\n", text).replace(_SHORT_GAP, "")
        return text

    def _parts(self, element: Any, tag: str) -> Parts:
        if tag == "head" and not self._apart and _is_scene(element.getparent()):
            return BREAK, [], ""  # its number, and those who speak in it
        if tag in _BLOCKS or (tag == "seg" and tag_of(element.getparent()) == "u"):
            return BREAK, None, BREAK
        if tag in ("w", "pc") or (tag == "c" and "c5" in element.attrib):
            return self._token(element, tag == "w")
        if tag in ("lb", "pb", "cb", "gb", "milestone"):
            in_word = element.get("break") == "no" or element.get("type") == "inWord"
            return JOIN if in_word else "" if tag == "milestone" else LINE, [], ""
        if tag == "line":
            return "", None, LINE
        if tag == "g" and "EOL" in element.get("ref", ""):  # the Text Creation Partnership's hyphens
            return JOIN, [], ""
        if tag in _EVENTS:
            return " ", [], ""
        if tag == "gap":
            return _gap(element), [], ""
        if tag == "delSpan":
            return _DELETE, [], ""

        return "", self._chosen(element, tag), ""

    def _chosen(self, element: Any, tag: str) -> list[Any] | None:
        """Of the alternatives that an editor records, those to read; None for all that the element holds."""
        if tag == "choice":
            return sorted(element, key=lambda child: (tag_of(child) in _EDITED) != self._edited)[:1]
        if tag == ("am" if self._edited else "ex") and tag_of(element.getparent()) != "choice":
            return []
        if tag == "del":
            restored = any(True for _ in element.iterancestors("{*}restore")) or element.get(XML + "id") in self._undone
            return None if restored else find_all(element, "restore")
        if tag in ("subst", "ruby"):
            return list(element)
        if tag == "app":
            readings = _readings(element)
            lemmas = [each for each in readings if tag_of(each) == "lem"]
            beside_the_text = "from" in element.attrib or self._by_location or ("loc" in element.attrib and not lemmas)
            return [] if beside_the_text else (lemmas or readings)[:1]
        if tag in ("rdg", "rdgGrp") and tag_of(element.getparent()) not in ("app", "rdgGrp"):
            return []
        return None

    def _token(self, element: Any, is_word: bool) -> Parts:
        within = find_all(element, "w") if len(element) else []
        if within and "lemma" not in element.attrib:  # a contraction or a compound, which is read as its words
            return "", within, ""
        if any("lemma" in above.attrib for above in element.iterancestors("{*}w")):
            return "", None, ""
        before, after = self.tokens.marks(element, is_word, self._stand_off.get(element.get(XML + "id")))
        return before, None if element.text or len(element) else [element.get("norm", "")], after


def _readings(element: Any) -> list[Any]:
    groups = (_readings(child) if tag_of(child) == "rdgGrp" else [child] for child in element)
    return [each for group in groups for each in group if tag_of(each) in ("lem", "rdg")]


def _gap(element: Any) -> str:
    """Letters are lost within a word; anything longer ends the sentence, so that no window bridges it."""
    size = _SIZE.match(f"{element.get('quantity') or element.get('extent', '')} {element.get('unit', '')}".strip())
    assert size
    if size[2] or element.get("unit", "").startswith("char"):
        return _SHORT_GAP * min(int(size[1][:3] or 1), 10)
    return BREAK if size[3] else _GAP
