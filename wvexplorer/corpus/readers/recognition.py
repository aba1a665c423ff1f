"""Which format a file is in, by its name and by how it begins."""

import io
import re
from itertools import pairwise

from wvexplorer.corpus.readers.annotation.columns import is_vertical

SAMPLE = 6000  # characters

_SUFFIXES = {
    "table": ".csv .tsv .tab .xlsx .xlsm .xls .ods",
    "json": ".jsonl .ndjson .json",
    "xml": ".xml .tei",
    "html": ".html .htm .xhtml",
    "word": ".docx .docm",
    "odt": ".odt",
    "rtf": ".rtf",
    "epub": ".epub",
    "pdf": ".pdf",
    "conllu": ".conllu .conll .conllup .conllx .cupt",
    "vertical": ".vrt .vert .vertical",
    "subtitles": ".srt .vtt .ass .ssa .sub .smi .sami .ttml",
    "chat": ".cha",
    "textgrid": ".textgrid",
    "elan": ".eaf",
}
BY_SUFFIX = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
OPEN_TO_DOUBT = {".xml", ".tsv", ".tab", ".conll", ".vrt", ".vert", ".vertical"}
OVERRULING = {  # what such a file may turn out to be
    "xml": {"vertical", "html", "elan", "wikipedia"},
    "table": {"vertical", "conllu"},
    "conllu": {"vertical"},
    "vertical": {"conllu"},
}

# How a line of the Google Books n-grams begins: with year, matches and volumes, between tabs or between commas.
_NGRAM_LINE = re.compile(r"[^\t\n]{1,500}\t[12]\d{3}(?:(?:\t\d+){2,3}\r?$|,\d+,\d+(?:\t|\r?$))", re.MULTILINE)

_TIME = r"(?:\d+:)?\d\d:\d\d[.,]\d+"
_BEGINNINGS = {
    "conllu": r"# ?global\.columns|(?:#.*\n\s*)*1(?:-\d+)?(?:\t[^\t\n]+){5}\t[\d_]+(?:\t[^\t\n]+){3,}\t*\n"
    r"|1(?:\t[^\t\n]+){7}\t[\d_]+\t[\d_]+(?:\t[^\t\n]+){2,}\t*\n",
    "subtitles": rf"WEBVTT\b|\[Script Info\]|(?:\d+ *\n)?{_TIME} *--> *{_TIME}",
    "chat": r"@(?:UTF8|Begin|PID:.*|Font:.*)\s*\n@",
    "textgrid": r'File type = "ooTextFile.*\s+(?:Object class = )?"TextGrid"',
    "elan": r"(?:<\?xml.*?>\s*)?<ANNOTATION_DOCUMENT\b",
    "html": r"(?i:(?:<\?xml.*?>\s*)?<(?:!doctype html|html)\b)",
    "json": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
}
_BEGINNING = re.compile(r"\s*(?:{})".format("|".join(f"(?P<{name}>{sign})" for name, sign in _BEGINNINGS.items())))
_LAYOUTS = {  # any of these may also be vertical or tagged
    "wikipedia": r'<doc id="\d+" [^\n]*\btitle="[^\n]*">\s*\n',
    "xml": r"<\?xml\b|<(?:TEI|teiCorpus|bncDoc)\b",
    "coca": r"(?:textID\ttext\s+(?:-+\t-+\s+)?)?(?:@@|##)\d+\s",
}
_LAYOUT = re.compile(r"\s*(?:{})".format("|".join(f"(?P<{name}>{sign})" for name, sign in _LAYOUTS.items())))
_NO_TOKEN = re.compile(r"</?[A-Za-z][\w.:-]*(?:\s+[\w:-]+=[^<>]*)?>(?![/_|])|(?<!\S)(?:[\[\]]|={5,})(?!\S)")
_TAGGED = {
    mark: re.compile(rf"(?!\w+://).+{re.escape(mark)}(?!\d+$|\w+\.[a-z]{{2,4}}$)[^/_]{{1,40}}") for mark in "/_|"
}
_NUMBERED = re.compile(r"\s*(\d{1,12})[\t ]+(?=.*[^\W\d])[^\t]*")
_IDENTIFIED = re.compile(r"((?=\S*\d)[^\W\d][\w.:-]*)\t[^\t]*")


def by_contents(start: str, tokenised: bool) -> str | None:
    """`start` is the text's first `SAMPLE` characters. Where the text is `tokenised`, mill_NN is a word."""
    if found := _BEGINNING.match(start):
        return found.lastgroup
    layout = found.lastgroup if (found := _LAYOUT.match(start)) else None
    head = start[:300]
    first = head.lstrip().partition("\n")[0]
    if "\t" in head or first[:1] in "<#-" or first[:1].isdigit() or first.count(" ") < 8:
        lines = start.split("\n")[: -1 if len(start) >= SAMPLE else None][:100]
        if is_vertical(lines):
            return "vertical"
        if not layout and _are_numbered([line.rstrip() for line in lines if line.strip()] or [start]):
            return "numbered"
    if not layout and not tokenised and ("/" in head or "_" in head or "|" in head) and tag_separator(start):
        return "tagged"
    return layout


def are_ngrams(stream: io.BufferedReader) -> bool:
    """A table of texts with a year and two numbers has longer texts than five words, or a header."""
    start = stream.peek(SAMPLE)[:SAMPLE]
    found = _NGRAM_LINE.match(start.decode("utf-8-sig", "replace")) if b"\t" in start else None
    return found is not None and found[0].count(" ") < 5


def tagged_tokens(text: str) -> list[str]:
    return _NO_TOKEN.sub(" ", text).split()


def tag_separator(text: str) -> str | None:
    """The mark between word and tag, if nearly every word has one."""
    tokens = tagged_tokens(text[:2000])[:100]
    for mark, pattern in _TAGGED.items():
        if sum(mark in token and bool(pattern.fullmatch(token)) for token in tokens) >= max(3, 0.8 * len(tokens)):
            return mark
    return None


def _are_numbered(lines: list[str]) -> bool:
    """Whether they count upwards or have each its own identifier, so that no label or date is taken for either."""
    if lines[0].startswith("ParlaMint-"):
        return "\t" in lines[0]
    numbers = [int(found[1]) for line in lines if (found := _NUMBERED.fullmatch(line))]
    steps = sum(a + 1 == b for a, b in pairwise(numbers))
    names = {found[1] for line in lines if (found := _IDENTIFIED.fullmatch(line))}
    return max(steps + 1 if steps and numbers[0] <= 1 else 0, len(names)) >= max(3, 0.9 * len(lines))
