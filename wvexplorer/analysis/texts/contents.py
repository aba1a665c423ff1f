"""What a corpus is made of: its documents, the files behind them, and how they are cut into words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.texts.concordance import chosen_documents
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import is_numeric
from wvexplorer.corpus.tokenise.lexicon import idle_lists
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions
from wvexplorer.corpus.values import Values


@dataclass(frozen=True, eq=False, kw_only=True)
class Documents(Result):
    corpus: Corpus
    indices: np.ndarray  # of each row's document


def list_documents(corpus: Corpus, *, where: Mapping[str, Any] | None = None) -> Documents:
    """All documents, or those that `Corpus.where` would give, with their lengths and metadata."""
    chosen = chosen_documents(corpus, None, where)
    indices = np.arange(corpus.n_documents) if chosen is None else chosen
    lengths = corpus.document_lengths[indices]
    columns = [
        Column("document", Values.of(corpus.document_names).take(indices)),
        Column("tokens", lengths, "count", help="The words that count, after any are dropped."),
    ]
    for name, values in corpus.metadata.items():
        own_name = f"{name} (metadata)" if name in ("document", "tokens") else name
        columns.append(Column(own_name, values.take(indices), _kind(values)))
    share = "" if chosen is None else f"{len(indices):,} of "
    return Documents(
        title=f"Documents of “{corpus.name}”",
        table=Table(*columns),
        summary=f"{share}{counted(corpus.n_documents, 'document')}, with {counted(int(lengths.sum()), 'token')}.",
        corpus=corpus,
        indices=indices,
    )


def _kind(values: Values) -> Any:
    if not is_numeric(values):
        return "text"
    return "number" if any(isinstance(value, float) for value in values.distinct) else "year"  # with no commas


@dataclass(frozen=True, eq=False, kw_only=True)
class ImportAccount(Result):
    dropped: Table


def import_account(corpus: Corpus) -> ImportAccount:
    """Every file of the import, the skipped ones first, and the tokens that this corpus leaves out."""
    account = corpus.account
    rows = [(file, "skipped", "", f"It {why}.") for file, why in account.skipped]
    rows += [(file, "read", encoding, kind) for file, kind, encoding in account.read]
    files, outcomes, encodings, details = ([row[i] for row in rows] for i in range(4))
    lost = ", ".join(f"{n:,} ({why})" for why, n in account.dropped.items()) or "none"
    return ImportAccount(
        title=f"Import of “{corpus.name}”",
        table=Table(
            Column("file", files),
            Column("outcome", outcomes),
            Column("encoding", encodings),
            Column("details", details, label="Read as, or why not"),
        ),
        dropped=Table(
            Column("kind", ["Kept", *(f"Dropped: {why}" for why in account.dropped)], label="What became of them"),
            Column("tokens", [corpus.n_tokens, *account.dropped.values()], "count"),
        ),
        summary=f"{counted(len(account.read), 'file')} read and {len(account.skipped):,} skipped, giving "
        f"{counted(corpus.n_documents, 'document')} and {counted(corpus.n_tokens, 'token')}. Tokens dropped: {lost}.",
        notes=tuple(account.notes),
    )


def tokenising(corpus: Corpus, options: TokeniserOptions | None = None) -> Result:
    """The first sentences as written, beside the words that other options would make of them."""
    from wvexplorer.corpus.importing.load import first_sentences

    options = corpus.resolved(options or corpus.options)
    same = options == corpus.options
    phrases = ["Phrases are found when the options are applied."] if options.phrases and not same else []
    return Result(
        title=f"Tokenising of “{corpus.name}”",
        table=first_sentences(corpus, options),
        summary="The first sentences, as this corpus has them."
        if same
        else "The first sentences under the new options. Applying them makes a new corpus and keeps this one.",
        notes=(*idle_lists(corpus.store, options), *phrases),
    )
