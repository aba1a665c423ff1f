"""The words of SubRip, WebVTT, SubStation, MicroDVD, SAMI and TTML subtitles."""

import re
import warnings
from collections.abc import Iterator

import pysubs2

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.annotation.annotated import Heading, Turn, documents_of
from wvexplorer.corpus.readers.records import unescaped
from wvexplorer.corpus.readers.source import Source

_VOICE = re.compile(r"<v(?:\.\S+)? ([^>]+)>")
_NOT_SPOKEN = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|[♪♫]")
_PAUSE = 3000  # milliseconds that end a sentence


def read(source: Source) -> Iterator[Document]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of margins and styles
            cues = pysubs2.SSAFile.from_string(source.whole_text(), fps=25, keep_html_tags=True)
    except (pysubs2.Pysubs2Error, ValueError, KeyError, IndexError, SyntaxError, NotImplementedError):
        raise source.refuse("is not in a known format of subtitles; save it as SubRip (srt) or WebVTT") from None
    return documents_of(_turns(cues, Heading(source.name)))


def _turns(cues: pysubs2.SSAFile, heading: Heading) -> Iterator[Turn]:
    spoken = sorted((cue for cue in cues if not cue.is_comment and not cue.is_drawing), key=lambda cue: cue.start)
    punctuated = sum(bool(re.search(r"[.!?。！？؟।]", cue.plaintext)) for cue in spoken) > len(spoken) / 10
    last_line, last_end = "", 0
    for cue in spoken:
        text = cue.plaintext.partition("\n\n")[0]  # what follows is a note, or the next cue's identifier
        speaker = voice[1] if (voice := _VOICE.search(text)) else cue.name
        lines = list(filter(None, map(str.strip, unescaped(_NOT_SPOKEN.sub("", text)).split("\n"))))
        rolled_up = lines[:1] == [last_line] and cue.start <= last_end and (len(lines) > 1 or cue.duration < 100)
        start = " " if punctuated and cue.start - last_end < _PAUSE else "\n"
        last_line, last_end = lines[-1] if lines else last_line, cue.end
        yield heading, (("speaker", speaker),) if speaker else (), start + " ".join(lines[1:] if rolled_up else lines)
