"""Praat's TextGrids, in the long and the short text format."""

from collections.abc import Iterator

from praatio.utilities.errors import PraatioException
from praatio.utilities.textgrid_io import parseTextgridStr

from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.speech.tiers import Tier, tier_documents


def read(source: Source) -> Iterator[Document]:
    try:
        tiers = [
            Tier(tier["name"], [(float(start), float(end), label) for start, end, label in tier["entries"]])
            for tier in parseTextgridStr(source.whole_text() + "\n")["tiers"]
            if tier["class"] == "IntervalTier"
        ]
    except (PraatioException, ValueError, LookupError, AttributeError):
        raise source.refuse("is damaged, or is not a TextGrid; save it from Praat as a text file") from None
    return tier_documents(tiers, source)
