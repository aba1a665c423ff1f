"""Which language some documents are in, judged from their beginning."""

import dataclasses
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from wvexplorer.corpus.document import Account, Document
from wvexplorer.corpus.tokenise import languages, splitting
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions

LOOK_AHEAD = 1 << 20  # characters
_EXCERPTS, _EXCERPT = 20, 300  # how many are taken from those, and their length
_PLAIN, _FEWEST = 0.1, 0.04  # shares of function words: one that settles it, and one that text without accents needs
_ENOUGH = 200  # words, for function words to tell related languages apart
_LEAD = 25  # in log-likelihood, that another language needs over English
_CODES = {"no": "nb", "bs": "hr", "ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh", "hbo": "he", "dz": "bo"}


def detect_language(text: str) -> str:
    """A key of `languages.NAMES`. Text that shows no language, such as a list of codes, counts as English."""
    step = max(_EXCERPT, len(text) // _EXCERPTS)
    joint = " " if step > _EXCERPT else ""
    sample = unicodedata.normalize("NFKC", joint.join(text[at : at + _EXCERPT] for at in range(0, len(text), step)))
    words = Counter(token.lower() for token in splitting.split(sample, "unicode") if token[0].isalpha())
    shares = _function_words(words)
    first, runner_up = sorted(shares, key=shares.__getitem__, reverse=True)[:2]
    most, second = shares[first], shares[runner_up]
    if not words or (sample.isascii() and most < _FEWEST):
        return "en"
    # The identifier takes as long to load as two million words take to read. Only it tells Greek from Ancient Greek.
    if most >= max(_PLAIN, 2 * second) and (first == "en" or (words.total() >= _ENOUGH and first != "el")):
        return first
    import py3langid

    scores = dict(py3langid.rank(sample))
    best = max(scores, key=scores.__getitem__)
    code = _CODES.get(best, best)
    if (sample.isascii() and shares.get(code, 0) < _FEWEST) or scores[best] - scores["en"] < _LEAD:
        return "en"
    return code if code in languages.NAMES else "und"


def _function_words(words: Counter[str]) -> dict[str, float]:
    """Each language's share of the words. The shortest are left out, since they often match by chance."""
    total, telling = max(1, words.total()), {word for word in words if len(word.encode()) > 2}
    return {code: sum(words[w] for w in languages.stop_words(code) & telling) / total for code in languages.NAMES}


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
