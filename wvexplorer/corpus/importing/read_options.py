"""The choices about how files become documents."""

import codecs
from dataclasses import dataclass

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option

FORMATS = {
    "text": "Plain text",
    "table": "Table (CSV, TSV, xlsx)",
    "json": "JSON Lines or JSON",
    "xml": "TEI or other XML",
    "html": "HTML",
    "word": "Word",
    "odt": "OpenDocument text",
    "rtf": "RTF",
    "epub": "EPUB",
    "pdf": "PDF",
    "conllu": "CoNLL-U",
    "vertical": "Vertical",
    "tagged": "Tagged text (word/TAG)",
    "coca": "COHA or COCA text",
    "numbered": "Numbered lines",
    "wikipedia": "Wikipedia extract",
    "subtitles": "Subtitles",
    "chat": "CHAT",
    "textgrid": "TextGrid",
    "elan": "ELAN",
}


@dataclass(frozen=True)
class ReadOptions(Options):
    encoding: str | None = option(
        None, "Encoding", "Such as utf-8 or cp1252. Left empty, it is detected for each file.", phrase="", advanced=True
    )
    file_format: str | None = option(
        None,
        "File format",
        "Left empty, it follows each file's name and contents.",
        phrase="",
        choices=FORMATS,
        advanced=True,
    )
    document_unit: str = option(
        "file",
        "One document is",
        "What counts as a document in plain text.",
        phrase="",
        choices={"file": "A file", "line": "A line"},
    )
    line_breaks: str = option(
        "auto",
        "Line breaks",
        "Whether a single line break ends a sentence in plain text.",
        phrase="",
        choices={"auto": "Decide for each file", "join": "Join the lines", "keep": "End a sentence"},
        advanced=True,
    )
    strip_gutenberg: bool = option(
        True, "Remove Gutenberg boilerplate", "Leave out the header and licence of Project Gutenberg texts.", phrase=""
    )
    text_column: str | None = option(
        None,
        "Text column",
        "The name or number of the column that holds the texts. Needed only where it is unclear.",
        phrase="",
    )
    metadata: str | None = option(
        None,
        "Metadata table",
        "A table with a row for each file. One that lies with the texts is found by itself.",
        phrase="",
    )
    tei_reading: str = option(
        "edited",
        "TEI reading",
        "Which side of each TEI choice to read; edited is corrected, regularised and expanded.",
        phrase="",
        choices={"edited": "As edited", "original": "As in the source"},
        advanced=True,
    )
    vertical_columns: str | None = option(
        None,
        "Vertical columns",
        "What the columns of a vertical file hold, such as “word, tag, -, lemma”. Left empty, they are detected.",
        phrase="",
        advanced=True,
    )
    tiers: str | None = option(
        None,
        "Tiers",
        "The tiers to read in TextGrid and ELAN files, such as “Ann, tx@*”. Left empty, those that hold the speech.",
        phrase="",
        advanced=True,
    )
    if_not_text: str = option(
        "stop",
        "If not running text",
        "What to do with a file that is full of markup, tags, time codes, line numbers or garbled letters.",
        phrase="",
        choices={"stop": "Stop and ask", "skip": "Leave the file out", "keep": "Read it as it is"},
        advanced=True,
    )
    repair_letters: bool = option(
        False,
        "Repair garbled letters",
        "Undo an earlier wrong decoding, as in “cafÃ©” for “café”.",
        phrase="",
        advanced=True,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("encoding", "text_column", "metadata", "vertical_columns", "tiers"):
            if not (getattr(self, name) or "").strip():
                object.__setattr__(self, name, None)
        if self.encoding:
            try:
                "".encode(self.encoding)
                codecs.getincrementaldecoder(self.encoding)
            except (LookupError, ValueError):
                raise UserError(
                    f"There is no encoding called “{self.encoding}”; give one such as utf-8 or cp1252, or none."
                ) from None
