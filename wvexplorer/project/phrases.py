"""How a report's methods word each setting and each analysis. Citations are keys of `REFERENCES`."""

from collections.abc import Mapping, Sequence
from typing import Any

from wvexplorer.analysis.evidence import RULE
from wvexplorer.base.options import Option, Options, describe
from wvexplorer.base.wording import listed

_MOST_LISTED = 12
_LOG_DICE, _LIKELIHOOD = "logDice (Rychlý 2008)", "log-likelihood (Dunning 1993)"
_LAYOUTS = {
    "pca": "a layout by principal components",
    "umap": "a layout by UMAP (McInnes et al. 2018)",
    "tsne": "a layout by t-SNE (van der Maaten and Hinton 2008)",
}
_POSITIONAL = "a truncated SVD of PPMI over positional contexts (Levy and Goldberg 2014)"
ALGORITHMS = {
    "blend": f"a blend of four views, joined and reduced by SVD: {_POSITIONAL}, one of PPMI over a narrow window (Levy "
    "et al. 2015), and CBOW (Mikolov et al. 2013a) with a narrow window and, at the settings given, a wide one",
    "positional": _POSITIONAL,
    "sgns": "skip-gram with negative sampling (Mikolov et al. 2013b)",
    "cbow": "CBOW with negative sampling (Mikolov et al. 2013a; Mikolov et al. 2013b)",
    "glove": "GloVe (Pennington et al. 2014)",
    "svd": "a truncated SVD of the PPMI matrix (Levy et al. 2015)",
    "lsa": "latent semantic analysis (Deerwester et al. 1990)",
    "softmax": "skip-gram with the full softmax (Mikolov et al. 2013a)",
}

# By "Class.option" or else by "option": a phrase that can follow "with" or "used", or one for each value. A value
# without a phrase goes unsaid. {} is the value, and {s} a plural ending. The tokeniser's phrases are whole clauses.
_Phrase = str | Mapping[Any, str]
_UNSAID = "alphabetical categories colour columns_by download encoder offline preset pure rows_by sort width".split()
_UNSAID += "language MatrixOptions.layout Settings.algorithm ShareOptions.layout WordChangeOptions.algorithm".split()
_NEUTRAL = {("min_count", 1): "", ("sample", 0): "no subsampling", ("shift", 1): "no PMI shift"}
_PHRASES: dict[str, _Phrase] = {
    **dict.fromkeys(_UNSAID, ""),
    # Tokenising
    "tokeniser": {
        "unicode": "it was split at Unicode word boundaries",
        "whitespace": "it was split at spaces, with a sentence to a line",
    },
    "TokeniserOptions.pattern": "words were the matches of the regular expression {}",
    "lowercase": {True: "words were lower-cased", False: "letter case was kept"},
    "punctuation": {True: "punctuation was kept", False: "punctuation was dropped"},
    "numbers": {"merge": "all numbers were counted as one word", "drop": "numbers were dropped"},
    "stop_words": {True: "function words were dropped"},
    "stop_list": "a stop list was applied ({})",
    "variants": "variant spellings were merged ({})",
    "unit": {"lemma": "lemmas were counted", "lemma_pos": "lemmas were counted by part of speech"},
    "language_rules": {True: "the language’s rules for elision, ordinals and abbreviations were applied"},
    "addresses": {False: "web addresses were dropped"},
    "letter_shapes": {False: "letter shapes such as long s were unified"},
    "vowel_marks": {False: "any Arabic or Hebrew vowel marks were ignored"},
    "lemma_corrections": "lemmas were corrected ({})",
    "phrases": {True: "frequent pairs of words were joined"},
    "phrase_min_count": "a pair needed {} occurrence{s}",
    "phrase_threshold": "its normalised PMI had to reach {}",
    # Training
    "algorithm": {name: f"models made by {text}" for name, text in ALGORITHMS.items()},
    "dim": "{} dimensions",
    "window": "a window of {} word{s} on each side",
    "epochs": "{} epoch{s}",
    "min_count": "a minimum count of {}",
    "max_words": "at most {} words",
    "negative": "{} negative sample{s}",
    "negatives": "{} negative sample{s}",
    "sample": "a subsampling threshold of {}",
    "learning_rate": "a learning rate of {}",
    "noise_exponent": "a noise exponent of {}",
    "x_max": "full weight from a count of {}",
    "weight_exponent": "a weighting exponent of {}",
    "exponent": "an exponent of {}",
    "smoothing": "context counts raised to the power {}",
    "shift": "a PMI shift of log {}",
    "singular_exponent": "singular values raised to the power {}",
    "vectors": {
        "target": "the target vectors as the word vectors",
        "context": "the context vectors as the word vectors",
        "sum": "target and context vectors summed",
        "average": "target and context vectors averaged",
        "concatenate": "target and context vectors concatenated",
    },
    "seed": "random seed {}",
    "place": "word {} as the target",
    "example": "example sentence {}",
    # Words and groups
    "n": "a limit of {} word{s}",
    "among": "a search among the {} most frequent words",
    "max_count": "a maximum count of {}",
    "pattern": "only words spelt {}",
    "tag": "only words tagged {}",
    "by": "the texts divided by {}",
    "periods": "{} periods of similar size",
    "period": "periods of {} year{s}",
    "period_length": "periods of {} year{s}",
    "breaks": "new periods beginning in {}",
    "groups": "some of the groups only ({})",
    "equal_size": {True: "each group sampled down to the size of the smallest"},
    "passages": "passages of about {} words",
    # The pages
    "match": {"pattern": "the query read as a regular expression", "exact": "the query matched exactly"},
    "side": {"left": "only the left side of the window", "right": "only the right side of the window"},
    "near": "only the uses near {}",
    "NeighbourOptions.measure": {"dot": "ranking by dot product"},
    "measure": {
        "cosine": "ranking by cosine",
        "overlap": "ranking by the overlap of neighbours (Gonen et al. 2020)",
        "tfidf": "ranking by the cosine of TF-IDF vectors",
        "centroid": "ranking by the cosine of mean word vectors",
        "log_dice": f"ranking by {_LOG_DICE}",
        "log_likelihood": f"ranking by {_LIKELIHOOD}",
        "pmi": "ranking by pointwise mutual information (Church and Hanks 1990)",
    },
    "rows": "further columns from the corpus’s own counts ({})",
    "runs": "{} runs",
    "method": {
        "add": "the 3CosAdd rule for analogies (Levy and Goldberg 2014)",
        "mul": "the 3CosMul rule for analogies (Levy and Goldberg 2014)",
        "axes": "axes defined by words",
        **_LAYOUTS,
    },
    "with_inputs": {True: "a search that allows the input words", False: "a search that excludes the input words"},
    "layout": _LAYOUTS,
    "dimensions": {3: "three dimensions"},
    "x_axis": "{} across",
    "y_axis": "{} upwards",
    "x_component": "component {} across",
    "y_component": "component {} upwards",
    "z_component": "component {} in depth",
    "neighbours": "{} neighbours for each word",
    "min_distance": "a minimum distance of {}",
    "perplexity": "a perplexity of {}",
    "clusters": "{} cluster{s}",
    "cut": "the tree cut at a distance of {}",
    "linkage": {"ward": "Ward’s linkage", **{each: f"{each} linkage" for each in ("average", "complete", "single")}},
    "kind": {
        "counts": "counts of words by document",
        "tfidf": "TF-IDF weights of words by document",
        "document-ppmi": "PPMI weights of words by document",
        "cooccurrence": "counts of words by context word",
        "context-tfidf": "TF-IDF weights of words by context word",
        "ppmi": "PPMI weights of words by context word",
    },
    "tf": {"log": "logarithmic term frequencies", "raw": "raw term frequencies"},
    "span": {"document": "whole documents as contexts"},
    "topics": "{} topic{s}",
    "RankOptions.n": "a limit of {} document{s}",
    "RatioOptions.n": "{} context{s} for each word",
    "ContextOptions.n": "a limit of {} context{s} of each kind",
    "WordChangeOptions.n": "{} neighbour{s} for each period",
    "WordChangeOptions.min_count": "only the periods with at least {} uses of the word",
    "compare_with": "the comparison words {}",
    "shuffles": "{} shuffles",
    "level": "a false discovery rate of {}",
    "AxisOptions.n": "a limit of {} word{s} at each end",
    "permutations": "{} random permutations where not all could be counted",
    "column": "the outside figures of the column {}",
    "same_words": {True: "only the words that every period has", False: "the words that each period has"},
    "EncoderOptions.window": "a context of {} words or word pieces on each side",
    "layers": "the mean of the encoder’s layers {}",
    "senses": "{} sense{s}",
    "uses": "at most {} uses",
    "shared": {True: "only the words that all models share"},
    "label": "the column {} as the label",
    "group": "texts of the same {} kept in one fold",
    "folds": "{} folds",
    "EvaluateOptions.folds": "{} folds for any classification",
    "vocabulary": "the {} most frequent words for analogies",
    "subwords": {True: "unknown words built from subwords"},
}

_SENSES = "To find senses, each sampled use of a word was given a vector, and the vectors were clustered by cosine."
_LEANING = "A word’s leaning is its mean cosine with one list minus that with the other (Caliskan et al. 2017)."
_WEAT = (
    "Associations were measured by the Word Embedding Association Test (Caliskan et al. 2017), which gives an effect "
    "size and a one-sided permutation p-value."
)
_PERIODS = "Bias was followed over time in a separate model of each period (Garg et al. 2018)."
_ALIGNED = "To compare a word’s vectors, models were aligned by orthogonal Procrustes (Hamilton et al. 2016)."
_CONTROL = (
    "Change was tested against models of shuffled documents, at matched word frequency (Dubossarsky et al. 2017), and "
    "corrected for the false discovery rate (Benjamini and Hochberg 1995)."
)
WEIGHTED_LISTS = (
    f"Where word counts were known, neighbours were ranked by {RULE}, so that rare words could not lead a list by "
    "chance; any cosines reported are unweighted."
)
PURE_LISTS = "Neighbours were ranked by their cosine alone."
LISTING = frozenset(  # the analyses that rank neighbours
    "neighbours associates compare_neighbours suggest_words analogy neighbour_stability stability map_words "
    "word_change change model_change remaining_bias".split()
)
# What was done, by the name of the analysis.
PROCEDURES: dict[str, tuple[str, ...]] = {
    "associates": (f"The words found near a word were ranked by {_LOG_DICE}.",),
    "why_close": (f"Shared contexts were ranked by {_LOG_DICE}, and distinctive ones by {_LIKELIHOOD}.",),
    "text_similarity": ("Phrases and sentences were compared by the cosine of their mean word vectors.",),
    "suggest_words": ("Words were suggested by relevance feedback on accepted and rejected words (Rocchio 1971).",),
    "neighbour_stability": ("A neighbour’s stability is how often it recurs in models of resampled texts.",),
    "cluster_tree": ("Trees were built by agglomerative clustering of unit vectors.",),
    "kmeans_clusters": (
        "Words were grouped by spherical k-means, seeded by k-means++ (Arthur and Vassilvitskii 2007).",
    ),
    "probability_ratios": (
        "Two words’ contexts were compared by the ratio of their probabilities (Pennington et al. 2014), and chosen "
        f"by {_LIKELIHOOD}.",
    ),
    "lsa_topics": (f"Topics were found by {ALGORITHMS['lsa']} of the TF-IDF matrix.",),
    "change": (_ALIGNED, _CONTROL),
    "word_change": (_ALIGNED,),
    "model_change": (_ALIGNED,),
    "bias_axis": (_LEANING,),
    "weat": (_WEAT,),
    "published_weats": (_WEAT,),
    "bias_by_period": (_LEANING, _PERIODS),
    "weat_by_period": (_WEAT, _PERIODS),
    "remaining_bias": (
        "The bias left after debiasing was measured by how far a word’s neighbours still share its original leaning "
        "(Gonen and Goldberg 2019).",
    ),
    "connotation": (
        "Connotation was scored on axes between seed words or, given ratings, by cross-validated ridge regression.",
    ),
    "word_senses": (_SENSES,),
    "sense_shares": (_SENSES,),
    "evaluate": (
        "Models were scored on the items that they cover, by Spearman’s correlation or accuracy, with 95% intervals.",
    ),
    "classify": ("Texts were classified by cross-validated logistic regression on their mean word vectors.",),
}


def joined(parts: Sequence[str]) -> str:
    """“a, b and c”, each once."""
    parts = list(dict.fromkeys(parts))
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def setting_phrases(kind: type[Options], values: Mapping[str, Any]) -> list[str]:
    """A phrase for each of these settings that is set, and that matters given the others."""
    everything = {each.name: each.default for each in describe(kind)} | dict(values)
    stated = [each for each in describe(kind) if values.get(each.name) not in (None, "", (), [])]
    return [text for each in stated if each.applies(everything) and (text := _phrase(kind, each, values[each.name]))]


def declared_phrase(kind: type[Options], name: str) -> _Phrase | None:
    keys = (*(f"{each.__name__}.{name}" for each in kind.__mro__), name)
    return next((_PHRASES[key] for key in keys if key in _PHRASES), None)


def _phrase(kind: type[Options], option: Option, value: Any) -> str:
    phrase = declared_phrase(kind, option.name)
    if phrase is None:
        phrase = f"“{option.label}” set to {{}}"
    if option.kind is not tuple and (option.name, value) in _NEUTRAL:
        return _NEUTRAL[option.name, value]
    if not isinstance(phrase, str):
        return phrase.get(value, "")
    return phrase.format(value if option.name == "seed" else written(value), s="s" * (value != 1))


def written(value: Any, most: int = _MOST_LISTED) -> str:
    """A setting's value within a sentence."""
    if isinstance(value, list | tuple):
        items = ["/".join(each) if isinstance(each, list | tuple) else str(each) for each in value]
        return listed(items, most, quoted=False)
    if isinstance(value, float):
        return f"{value:,.10f}".rstrip("0").rstrip(".")
    return f"{value:,}" if isinstance(value, int) else f"“{value}”"
