"""Text with a tag on each word, as in mill/NN, mill_NN1 or mills/NNS/mill."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from wvexplorer.base.io.text_files import lines_of
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.annotation import vertical
from wvexplorer.corpus.readers.annotation.annotated import STOPS, documents_of
from wvexplorer.corpus.readers.annotation.columns import TAG_LINE
from wvexplorer.corpus.readers.recognition import tag_separator, tagged_tokens
from wvexplorer.corpus.readers.source import Source

_SAMPLE = 200  # lines
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}  # the Penn Treebank's
_INLINE_TAG = re.compile(r"(</?[A-Za-z][\w.:-]*(?:\s+[\w:-]+=[^<>]*)?>)(?![/_|])")


def read(source: Source) -> Iterator[Document]:
    lines = (part for line in lines_of(source.text, source.name) for part in _INLINE_TAG.split(line))
    sample = list(islice(lines, _SAMPLE))
    if not (separator := tag_separator("\n".join(sample))):
        raise source.refuse("has no tags like mill/NN or mill_NN; choose another file format")
    return documents_of(vertical.turns(_as_vertical(sample, lines, separator), source))


def _as_vertical(sample: list[str], rest: Iterator[str], separator: str) -> Iterator[str]:
    tokens = [tagged_tokens(line) for line in sample]
    counts = sorted(token.count(separator) for token in chain.from_iterable(tokens))
    annotations = min(counts[len(counts) // 2], 2)
    stops = [[token.rsplit(separator, annotations)[0] in STOPS for token in line] for line in tokens if line]
    ending, anywhere = sum(line[-1] for line in stops), sum(map(sum, stops))
    by_line = len(counts) > 2 * len(stops) and (not anywhere or ending > len(stops) / 2)
    yield "<s>"
    for line in chain(sample, rest):
        if TAG_LINE.fullmatch(line):
            yield line
            continue
        for token in tagged_tokens(line):
            word, *others = token.rsplit(separator, annotations)
            word = _BRACKETS.get(word, word).replace("\\/", "/")
            yield "\t".join([word, *others])
            if not by_line and word in STOPS:
                yield "</s>"
        if by_line or not line.strip():
            yield "</s>"
