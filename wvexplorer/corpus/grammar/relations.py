"""A word's grammatical relations under plain names, whichever labels the parser uses."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.grammar.links import by_label, link_blocks, link_kinds
from wvexplorer.corpus.grammar.tags import matching_tags, type_tags
from wvexplorer.corpus.search import Hits

# What the other word is to a head, and to a dependent; then the labels of Universal Dependencies, ClearNLP and TIGER.
_NAMED = {
    ("object", "object of"): "obj dobj oa",
    ("subject", "subject of"): "nsubj sb",
    ("passive subject", "passive subject of"): "nsubj:pass nsubjpass",
    ("indirect object", "indirect object of"): "iobj dative da",
    ("modifier", "modifies"): "amod nk",
    ("noun modifier", "noun modifier of"): "compound nmod nn",
    ("adverbial", "adverbial of"): "advmod obl npadvmod mo",
    ("possessor", "possessor of"): "nmod:poss det:poss poss ag",
    ("complement", "complement of"): "xcomp ccomp acomp attr oprd pd",
    ("particle", "particle of"): "compound:prt prt svp",
    ("and/or", "and/or"): "conj cj",
}
_NAMES = {label: names for names, labels in _NAMED.items() for label in labels.split()}
MAIN = list(dict.fromkeys(name for names in _NAMED for name in names))


@dataclass(frozen=True, eq=False)
class Related:
    """Each use of a word, once for each word that it is related to."""

    hits: Hits
    partners: np.ndarray  # the position of the other word
    relations: np.ndarray  # places in `names`
    names: list[str]


def _names(label: str) -> tuple[str, str]:
    return by_label(_NAMES, label) or (label, f"{label} of")


def related(
    corpus: Corpus, wanted: np.ndarray, progress: Progress, documents: np.ndarray | None = None, minor: bool = False
) -> Related:
    """`wanted` has a flag for each type of token. With `minor`, also determiners and the like, under their labels."""
    prepositions: dict[str, int] = {}
    parts, tokens, (tag_names, tags) = [], corpus.lexicon.tokens.array, type_tags(corpus)
    # TIGER gives articles the label of adjectives.
    articles = np.isin(tags, matching_tags(tag_names, "DET")) if "nk" in corpus.store.relations else None
    for links in link_blocks(corpus, wanted, lambda label: minor or bool(by_label(_NAMES, label)), progress, documents):
        kinds, ends = link_kinds(corpus.store, links, prepositions), (links.heads, links.dependents)
        for side in (0, 1):
            own = np.flatnonzero(wanted[tokens[ends[side]]])
            if articles is not None:
                own = own[(kinds[own] != corpus.store.relations.index("nk")) | ~articles[tokens[links.dependents[own]]]]
            parts.append((links.documents[own], ends[side][own], ends[1 - side][own], 2 * kinds[own] + side))
    owners, positions, partners, codes = map(np.concatenate, zip(*parts, strict=True))
    pairs = [*map(_names, corpus.store.relations), *((f"~ {each} …", f"… {each} ~") for each in prepositions)]
    names, numbers = np.unique([name for pair in pairs for name in pair], return_inverse=True)
    return Related(Hits(owners, positions, positions), partners, numbers[codes], names.tolist())


def in_relation(
    corpus: Corpus,
    wanted: np.ndarray,
    relation: str,
    partners: np.ndarray | None,
    progress: Progress,
    documents: np.ndarray | None = None,
) -> tuple[Hits, np.ndarray]:
    """The uses in one relation to any word or to these types, in text order, and where the other word is."""
    relation = relation.strip().replace("...", "…")
    found = related(corpus, wanted, progress, documents, minor=relation not in MAIN)
    if relation not in (*found.names, *MAIN) and "~" not in relation:
        raise UserError(f"There is no relation called “{relation}”; name one as the word sketch does, such as object.")
    chosen = np.array([name == relation for name in found.names])[found.relations]
    if partners is not None:
        chosen &= partners[corpus.lexicon.tokens.array[found.partners]]
    rows = np.flatnonzero(chosen)
    rows = rows[np.lexsort((found.partners[rows], found.hits.firsts[rows], found.hits.documents[rows]))]
    return found.hits.take(rows), found.partners[rows]
