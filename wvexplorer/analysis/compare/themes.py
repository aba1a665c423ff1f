"""Keywords grouped into themes by their vectors, and laid out on a map."""

import re
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.clusters.kmeans import kmeans, members_of
from wvexplorer.analysis.compare.keyness import KEYNESS_METHOD, KeynessOptions, keyness
from wvexplorer.analysis.compare.sides import Comparison, SideOptions, idle_groups
from wvexplorer.analysis.evidence import cautions
from wvexplorer.analysis.maps.pca import principal_components
from wvexplorer.analysis.parts_of_speech import function_words
from wvexplorer.analysis.procedure import procedure
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted, listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

_FEWEST = 4  # keywords that make a map
_SPARE = 500  # keywords, to take the places of function words
_STARTS = 10  # of k-means
_PERPLEXITY = 25
_PULL = 0.3  # of a word towards its theme's centre, on the map


@dataclass(frozen=True)
class ThemeOptions(Options):
    mapped: int = option(
        200,
        "Keywords",
        "How many of the strongest keywords to group, shared among the groups.",
        phrase="the {} strongest keywords",
        low=_FEWEST,
        high=2000,
    )
    themes: int | None = option(
        None, "Themes", "How many themes to make for each group.", phrase="{} theme{s} a group", low=1, high=50
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Themes(Result):
    """`table` has a row for each keyword, and `overview` one for each theme."""

    compared: Comparison
    sides: np.ndarray  # of each keyword
    themes: np.ndarray
    points: np.ndarray
    overview: Table

    def words_in(self, theme: int) -> list[str]:
        return [self.table.columns[0].text(row) for row in np.flatnonzero(self.themes == theme).tolist()]


@procedure(
    *KEYNESS_METHOD,
    "Each group's keywords, other than function words, were sorted into themes by spherical k-means on their centred "
    "vectors, and mapped by t-SNE (van der Maaten and Hinton 2008) after each was moved towards its theme's "
    "centre.",
    idle=lambda given: {*idle_groups(given), "n"} - {"seed"},
)
def keyword_themes(
    corpus: Corpus,
    model: Embedding,
    groups: GroupOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    keywords: KeynessOptions | None = None,
    options: ThemeOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Themes:
    """Themes come strongest first within a group, and each is named after its strongest keywords."""
    from wvexplorer.analysis.maps.tsne import tsne_layout

    options, progress, seed = options or ThemeOptions(), progress or Progress(), (groups or GroupOptions()).seed
    keywords = (keywords or KeynessOptions()).replace(n=options.mapped + _SPARE)
    found = keyness(corpus, groups, sides, reference, keywords, progress=progress)
    grammatical = {corpus.words[i] for i in np.flatnonzero(function_words(corpus))}
    content = np.flatnonzero([not grammatical.issuperset(each.split(" ")) for each in found.table["word"]])
    rows, vectors, lacking = _with_vectors(found.table["word"], content, found.sides[content], model, options.mapped)
    if len(rows) < _FEWEST:
        remedy = "choose a model of these texts" if lacking else "under More options, list all that is more frequent"
        raise UserError(f"Themes need {_FEWEST} keywords with vectors, and there are {len(rows)}; {remedy}.")
    unit, strength = unit_rows(vectors - vectors.mean(axis=0)), np.array(found.table["log_likelihood"])[rows]
    members = []
    for own in (np.flatnonzero(found.sides[rows] == side) for side in np.unique(found.sides[rows])):
        k = options.themes or max(1, round((len(own) / 1.5) ** 0.5))
        tries = [kmeans(unit[own], k, seed + start, progress) for start in range(_STARTS)]
        clusters, _ = max(tries, key=lambda each: each[1].sum())
        members += sorted((own[each] for each in members_of(clusters)), key=lambda each: -strength[each].sum())
    order, sizes = np.concatenate(members), [len(each) for each in members]
    themes = np.repeat(np.arange(len(members)), sizes)
    centres = unit_rows(np.array([unit[each].sum(axis=0) for each in members]))
    pulled = unit_rows(unit[order] + _PULL * centres[themes])
    points = tsne_layout(
        pulled, principal_components(pulled)[0], min(_PERPLEXITY, (len(order) - 1) / 3), seed, progress
    )

    spelled, owners = found.table["word"], found.table["group"]
    words = [[spelled[row] for row in rows[each]] for each in members]
    names = [", ".join(each[:3]) for each in words]
    table = Table(
        Column("word", [word for each in words for word in each], "word"),
        Column("theme", [names[theme] for theme in themes]),
        Column("group", [owners[row] for row in rows[order]]),
        Column("log_likelihood", strength[order], "number", "G²", digits=1),
        Column("x", points[:, 0], "number"),
        Column("y", points[:, 1], "number"),
    )
    overview = Table(
        *([Column("group", [owners[rows[each[0]]] for each in members])] if len(set(owners)) > 1 else []),
        Column("keywords", [", ".join(each) for each in words]),
        Column("log_likelihood", [strength[each].sum() for each in members], "number", "G²", "Summed.", 0),
    )
    notes = [f"The model has no vector for {listed(lacking)}."] if lacking else []
    return Themes(
        title=found.title.replace("Keywords", "Themes", 1).replace("Key phrases", "Themes of phrases", 1),
        table=table,
        summary=f"{counted(len(order), 'keyword')} in {counted(len(members), 'theme')}, by their vectors in "
        f"“{model.name}”. Themes are a reading aid: another model draws other borders.",
        notes=(*notes, *cautions(model), *(note for note in found.notes if not re.search("not listed|“Most”", note))),
        compared=found.compared,
        sides=found.sides[rows[order]],
        themes=themes,
        points=points,
        overview=overview,
    )


def _with_vectors(
    keywords: list[str], among: np.ndarray, sides: np.ndarray, model: Embedding, most: int
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The rows of the strongest keywords, taken from each side in turn; their vectors; and those without any."""
    ranks = np.arange(len(sides)) - np.searchsorted(sides, sides)
    vectors, lacking = dict[int, np.ndarray](), []
    for row in among[np.argsort(ranks, kind="stable")].tolist():
        if len(vectors) == most:
            break
        known = [at for word in keywords[row].split(" ") if (at := model.find(word)) is not None and model.has_data[at]]
        if known:  # a phrase's rarer words say more
            vectors[row] = np.log(np.add(known, 2)) @ unit_rows(model.vectors[known])
        else:
            lacking.append(keywords[row])
    rows = sorted(vectors)
    return (
        np.array(rows, int),
        unit_rows(np.array([vectors[row] for row in rows], np.float32).reshape(-1, model.dim)),
        lacking,
    )
