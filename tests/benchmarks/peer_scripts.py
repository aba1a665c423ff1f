"""The job of each tab that has a peer, as a user of that library would write it.

A script may use `texts` (the folder), `lines` and `sentences` (tokenised, a document or a sentence a line), `vectors`
(word2vec's binary format), `labels` (one a line) and `word`. Like ours, its time includes imports and opening its data.
"""

_GENSIM = "from gensim.models import KeyedVectors\nmodel = KeyedVectors.load_word2vec_format(vectors, binary=True)\n"
_TFIDF = """from sklearn.feature_extraction.text import TfidfVectorizer
weights = TfidfVectorizer(analyzer=str.split, sublinear_tf=True, min_df=2)
matrix = weights.fit_transform(open(lines))
"""

# tab: (library, script)
PEERS = {
    "import": (
        "gensim",
        """from pathlib import Path
from gensim.corpora import Dictionary
from gensim.utils import simple_preprocess
Dictionary(simple_preprocess(path.read_text()) for path in Path(texts).rglob("*.txt"))""",
    ),
    "train": ("gensim", "from gensim.models import Word2Vec\nWord2Vec(corpus_file=sentences, sg=1, workers=2)"),
    "corpus": ("Counter", "import collections\ncollections.Counter(open(lines).read().split()).most_common()"),
    "neighbours": ("gensim", _GENSIM + "model.most_similar(word, topn=20)"),
    "analogies": ("gensim", _GENSIM + "model.most_similar(['his', 'she'], ['he'])"),
    "map": (
        "umap-learn",
        _GENSIM + "import umap\numap.UMAP(metric='cosine', random_state=1).fit_transform(model.vectors[:1000])",
    ),
    "clusters": (
        "SciPy",
        _GENSIM
        + """from scipy.cluster.hierarchy import linkage
linkage([model.get_vector(each, norm=True) for each, _ in model.most_similar(word, topn=24)], "ward")""",
    ),
    "kmeans": (
        "scikit-learn",
        _GENSIM + "from sklearn.cluster import KMeans\nKMeans(50, n_init=1).fit(model.get_normed_vectors()[:5000])",
    ),
    "matrices": (
        "scikit-learn",
        """from sklearn.feature_extraction.text import CountVectorizer
CountVectorizer(analyzer=str.split).fit_transform(open(lines))""",
    ),
    "matrix_documents": ("scikit-learn", _TFIDF + "(matrix @ matrix[0].T).toarray().argsort(axis=0)"),
    "matrix_search": ("scikit-learn", _TFIDF + "(matrix @ weights.transform([word]).T).toarray().argsort(axis=0)"),
    "matrix_topics": (
        "scikit-learn",
        _TFIDF + "from sklearn.decomposition import TruncatedSVD\nTruncatedSVD(12).fit(matrix)",
    ),
    "evaluate": (
        "gensim",
        _GENSIM
        + """from gensim.test.utils import datapath
model.evaluate_word_pairs(datapath("wordsim353.tsv"))
model.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=30_000)""",
    ),
    "classify": (
        "scikit-learn",
        _TFIDF
        + """from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
cross_val_score(LogisticRegression(C=10), matrix, open(labels).read().split("\\n"))""",
    ),
}
