"""More words for a word list."""

from collections.abc import Sequence
from dataclasses import dataclass

from wvexplorer.analysis.evidence import EvidenceOptions, cautions, nearest_words, order_columns, ranking_method
from wvexplorer.analysis.neighbours.filters import WordFilter, allowed_words
from wvexplorer.analysis.neighbours.nearest import word_facts
from wvexplorer.analysis.neighbours.sentences import known_row
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import WORD_LIMIT, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

REPULSION = 0.25  # the weight of the rejected words against that of the list


@dataclass(frozen=True)
class SuggestionOptions(WordFilter, EvidenceOptions):
    n: int = option(30, "Suggestions", "How many to list.", phrase=WORD_LIMIT, low=1, high=1000, advanced=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Suggestions(Result):
    missing: frozenset[str]  # the words of the list that the model lacks


@procedure("Words were suggested by relevance feedback on accepted and rejected words (Rocchio 1971).", ranking_method)
def suggest_words(
    model: Embedding,
    words: Sequence[str],
    rejected: Sequence[str] | None = None,
    options: SuggestionOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Suggestions:
    """Rocchio's feedback: the words nearest to the mean of the list, less a part of the mean of the rejected words."""
    options, rows = options or SuggestionOptions(), {word: known_row(model, word) for word in words}
    members = sorted({row for row in rows.values() if row is not None})
    if not members:
        raise UserError("The model knows no word of this list; add a word that it has.")
    refused = sorted({row for word in rejected or () if (row := known_row(model, word)) is not None} - set(members))
    unit = unit_rows(model.vectors[members])
    aim = unit.mean(axis=0)
    if refused:
        aim -= REPULSION * unit_rows(model.vectors[refused]).mean(axis=0)
    allowed, terms = allowed_words(model, options, progress or Progress())
    found, scores = nearest_words(model, aim, options.n, members + refused, allowed, options.pure)
    order = order_columns(model, scores, found, options.pure)
    closest = (unit_rows(model.vectors[found]) @ unit.T).argmax(axis=1)
    missing, notes = [word for word, row in rows.items() if row is None], cautions(model)
    if missing:
        notes.append(f"The model lacks {len(missing):,} of the list's {len(rows):,} words: {', '.join(missing)}.")
    if not len(found):
        notes.append("No word passes the filters; loosen them." if terms else "No word is left to suggest.")
    return Suggestions(
        title="Suggestions for the list",
        table=Table(
            Column("word", [model.words[row] for row in found.tolist()], "word"),
            Column("score", scores, "number", help="Its cosine with the list as a whole.", bar=not order),
            Column("closest_to", [model.words[members[i]] for i in closest], help="Its nearest word in the list."),
            *word_facts(model, found),
            *order,
        ),
        summary="The words"
        + f" ({', '.join(terms)})" * bool(terms)
        + " nearest to the list as a whole"
        + (", and away from those rejected." if refused else "."),
        notes=tuple(notes),
        missing=frozenset(missing),
    )
