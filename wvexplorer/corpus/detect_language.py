"""Which language some documents are in, judged from their beginning."""

import dataclasses
import unicodedata
from collections.abc import Iterable, Iterator, Set
from itertools import chain
from typing import Any

from wvexplorer.corpus import languages, splitting
from wvexplorer.corpus.document import Account, Document
from wvexplorer.corpus.tokeniser import TokeniserOptions

LOOK_AHEAD = 1 << 20  # characters
_EXCERPTS, _EXCERPT = 20, 300  # how many are taken from those, and their length
_ENGLISH = frozenset("the and of to that with you it this have for not are".split())
_PLAINLY_ENGLISH = 0.12  # their share of the words
_FEWEST = 0.08  # the share of a language's function words that text without any accents needs
_LEAD = 25  # in log-likelihood, that another language needs over English
_CODES = {"no": "nb", "bs": "hr", "ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh", "hbo": "he", "dz": "bo"}


def detect_language(text: str) -> str:
    """A key of `languages.NAMES`. Text that shows no language, such as a list of codes, counts as English."""
    step = max(_EXCERPT, len(text) // _EXCERPTS)
    joint = " " if step > _EXCERPT else ""
    sample = unicodedata.normalize("NFKC", joint.join(text[at : at + _EXCERPT] for at in range(0, len(text), step)))
    words = [token.lower() for token in splitting.split(sample, "unicode") if token[0].isalpha()]
    if not words or _share(words, _ENGLISH) >= _PLAINLY_ENGLISH:  # which saves loading the identifier
        return "en"
    import py3langid

    scores = dict(py3langid.rank(sample))
    best = max(scores, key=scores.__getitem__)
    code = _CODES.get(best, best)
    unsure = sample.isascii() and _share(words, languages.stop_words(code)) < _FEWEST
    if unsure or scores[best] - scores["en"] < _LEAD:
        return "en"
    return code if code in languages.NAMES else "und"


def _share(words: list[str], among: Set[str]) -> float:
    return sum(word in among for word in words) / len(words)


def with_language(
    documents: Iterable[Document], options: TokeniserOptions, account: Account
) -> tuple[Iterator[Document], TokeniserOptions]:
    """The same documents, and the options with the language filled in if it was left to be detected."""
    documents = iter(documents)
    if options.language != languages.DETECT:
        return documents, options
    begun, sample, size = [], [], 0
    for document in documents:
        field = "text" if document.sentences is None else "sentences"
        content = getattr(document, field)
        rest: Iterator[Any] = iter([content] if isinstance(content, str) else content)
        parts = []
        for part in rest:
            parts.append(part)
            sample.append(part[:LOOK_AHEAD] if isinstance(part, str) else " ".join(part.forms))
            if (size := size + len(sample[-1])) >= LOOK_AHEAD:
                break
        changes: dict[str, Any] = {field: chain(parts, rest)}
        begun.append(dataclasses.replace(document, **changes))
        if size >= LOOK_AHEAD:
            break
    language = detect_language("\n".join(sample))
    if language not in ("en", "und"):
        account.notes.append(f"The texts were found to be in {languages.NAMES[language]}; choose the language if not.")
    return chain(begun, documents), options.replace(language=language)
