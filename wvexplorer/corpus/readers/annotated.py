"""What CoNLL-U and vertical files share: a stream of sentences, cut into documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.metadata import described

LONGEST_SENTENCE = 10_000  # tokens; a file that marks no sentences is cut at this length


@dataclass(eq=False)
class Heading:
    """The start of a document. Its fields may grow until its first sentence."""

    name: str
    fields: dict[str, str] = field(default_factory=dict)


def annotated_documents(sentences: Iterable[tuple[Heading, Sentence]]) -> Iterator[Document]:
    for heading, group in groupby(sentences, key=lambda pair: pair[0]):
        own = (sentence for _, sentence in group)
        yield Document(heading.name, sentences=own, metadata=described(heading.fields.items()))
