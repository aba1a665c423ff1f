"""The publications behind each method, for the methods paragraph of a report."""

REFERENCES = {
    "Antoniak and Mimno (2018)": "Evaluating the stability of embedding-based word similarities. TACL 6.",
    "Benjamini and Hochberg (1995)": "Controlling the false discovery rate. JRSS B 57(1).",
    "Bolukbasi et al. (2016)": (
        "Man is to computer programmer as woman is to homemaker? Debiasing word embeddings. NIPS."
    ),
    "Caliskan et al. (2017)": (
        "Semantics derived automatically from language corpora contain human-like biases. Science 356."
    ),
    "Deerwester et al. (1990)": "Indexing by latent semantic analysis. JASIS 41(6).",
    "Dubossarsky et al. (2017)": (
        "Outta control: laws of semantic change and inherent biases in word representation models. EMNLP."
    ),
    "Garg et al. (2018)": "Word embeddings quantify 100 years of gender and ethnic stereotypes. PNAS 115(16).",
    "Gonen and Goldberg (2019)": "Lipstick on a pig. NAACL.",
    "Gonen et al. (2020)": (
        "Simple, interpretable and stable method for detecting words with usage change across corpora. ACL."
    ),
    "Hamilton et al. (2016)": "Diachronic word embeddings reveal statistical laws of semantic change. ACL.",
    "Levy and Goldberg (2014)": "Linguistic regularities in sparse and explicit word representations. CoNLL.",
    "Levy et al. (2015)": "Improving distributional similarity with lessons learned from word embeddings. TACL 3.",
    "McInnes et al. (2018)": "UMAP: uniform manifold approximation and projection for dimension reduction. arXiv.",
    "Mikolov et al. (2013a)": "Efficient estimation of word representations in vector space. ICLR Workshop.",
    "Mikolov et al. (2013b)": "Distributed representations of words and phrases and their compositionality. NIPS.",
    "Pennington et al. (2014)": "GloVe: global vectors for word representation. EMNLP.",
    "van der Maaten and Hinton (2008)": "Visualizing data using t-SNE. JMLR 9.",
}
TRAINING_SOURCES = {
    "sgns": ("Mikolov et al. (2013b)",),
    "cbow": ("Mikolov et al. (2013a)", "Mikolov et al. (2013b)"),
    "softmax": ("Mikolov et al. (2013a)",),
    "glove": ("Pennington et al. (2014)",),
    "svd": ("Levy et al. (2015)",),
    "lsa": ("Deerwester et al. (1990)",),
}
# By the value of an option called "method".
LAYOUT_SOURCES = {"umap": ("McInnes et al. (2018)",), "tsne": ("van der Maaten and Hinton (2008)",)}
# By topic or module within wvexplorer.analysis.
METHOD_SOURCES = {
    "analogies": ("Levy and Goldberg (2014)",),
    "bias.weat": ("Caliskan et al. (2017)",),
    "bias.over_time": ("Caliskan et al. (2017)", "Garg et al. (2018)"),
    "bias.remaining": ("Bolukbasi et al. (2016)", "Gonen and Goldberg (2019)"),
    "stability": ("Antoniak and Mimno (2018)",),
    "change": (
        "Hamilton et al. (2016)",
        "Gonen et al. (2020)",
        "Dubossarsky et al. (2017)",
        "Benjamini and Hochberg (1995)",
    ),
}
