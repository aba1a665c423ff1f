"""The publications behind each method, for the methods paragraph of a report."""

REFERENCES = {
    "Antoniak and Mimno (2018)": "Evaluating the stability of embedding-based word similarities. TACL 6.",
    "Benjamini and Hochberg (1995)": "Controlling the false discovery rate. JRSS B 57(1).",
    "Bolukbasi et al. (2016)": (
        "Man is to computer programmer as woman is to homemaker? Debiasing word embeddings. NIPS."
    ),
    "Bruni et al. (2012)": "Distributional semantics in Technicolor. ACL.",
    "Caliskan et al. (2017)": (
        "Semantics derived automatically from language corpora contain human-like biases. Science 356."
    ),
    "Cer et al. (2017)": (
        "SemEval-2017 task 1: semantic textual similarity multilingual and crosslingual focused evaluation. SemEval."
    ),
    "Deerwester et al. (1990)": "Indexing by latent semantic analysis. JASIS 41(6).",
    "Devlin et al. (2019)": "BERT: pre-training of deep bidirectional transformers for language understanding. NAACL.",
    "Dubossarsky et al. (2017)": (
        "Outta control: laws of semantic change and inherent biases in word representation models. EMNLP."
    ),
    "Finkelstein et al. (2002)": "Placing search in context: the concept revisited. ACM TOIS 20(1).",
    "Garg et al. (2018)": "Word embeddings quantify 100 years of gender and ethnic stereotypes. PNAS 115(16).",
    "Gladkova et al. (2016)": (
        "Analogy-based detection of morphological and semantic relations with word embeddings: what works and what "
        "doesn't. NAACL Student Research Workshop."
    ),
    "Gonen and Goldberg (2019)": (
        "Lipstick on a pig: debiasing methods cover up systematic gender biases in word embeddings but do not remove "
        "them. NAACL."
    ),
    "Gonen et al. (2020)": (
        "Simple, interpretable and stable method for detecting words with usage change across corpora. ACL."
    ),
    "Hamilton et al. (2016)": "Diachronic word embeddings reveal statistical laws of semantic change. ACL.",
    "Hill et al. (2015)": (
        "SimLex-999: evaluating semantic models with (genuine) similarity estimation. Computational Linguistics 41(4)."
    ),
    "Levy and Goldberg (2014)": "Linguistic regularities in sparse and explicit word representations. CoNLL.",
    "Levy et al. (2015)": "Improving distributional similarity with lessons learned from word embeddings. TACL 3.",
    "Liu et al. (2019)": "RoBERTa: a robustly optimized BERT pretraining approach. arXiv.",
    "Luong et al. (2013)": "Better word representations with recursive neural networks for morphology. CoNLL.",
    "McInnes et al. (2018)": "UMAP: uniform manifold approximation and projection for dimension reduction. arXiv.",
    "Mikolov et al. (2013a)": "Efficient estimation of word representations in vector space. ICLR Workshop.",
    "Mikolov et al. (2013b)": "Distributed representations of words and phrases and their compositionality. NIPS.",
    "Mikolov et al. (2013c)": "Linguistic regularities in continuous space word representations. NAACL.",
    "Pennington et al. (2014)": "GloVe: global vectors for word representation. EMNLP.",
    "Peters et al. (2018)": "Deep contextualized word representations. NAACL.",
    "Pilehvar and Camacho-Collados (2019)": (
        "WiC: the word-in-context dataset for evaluating context-sensitive meaning representations. NAACL."
    ),
    "Sanh et al. (2019)": "DistilBERT, a distilled version of BERT: smaller, faster, cheaper and lighter. arXiv.",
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
# By a pattern for the start of a set's name, which for the user's own copy is its file's name.
SET_SOURCES = {
    r"(?i)(wordsim|ws)\W?353": "Finkelstein et al. (2002)",
    r"MEN(\b|_)": "Bruni et al. (2012)",
    r"(?i)google analogies|questions-words": "Mikolov et al. (2013a)",
    r"(?i)simlex": "Hill et al. (2015)",
    r"(?i)rw\b|rare\W?words": "Luong et al. (2013)",
    r"(?i)msr$": "Mikolov et al. (2013c)",
    r"(?i)bats(\b|_)": "Gladkova et al. (2016)",
    r"(?i)sts\W?(b|dev|test|train)": "Cer et al. (2017)",
    r"WiC\b": "Pilehvar and Camacho-Collados (2019)",
}
# By a pattern for the start of an encoder's own name.
ENCODER_SOURCES = {
    r"distilbert-": "Sanh et al. (2019)",
    r"roberta-": "Liu et al. (2019)",
    r"bert-": "Devlin et al. (2019)",
    r"ELMo \(": "Peters et al. (2018)",
}
# By topic or module within wvexplorer.analysis.
METHOD_SOURCES = {
    "analogies": ("Levy and Goldberg (2014)",),
    "bias.weat": ("Caliskan et al. (2017)",),
    "bias.axis": ("Caliskan et al. (2017)",),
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
# What was done, by module within wvexplorer.analysis, where no one publication says it.
_SENSES = "Each sampled use of a word was given a vector, and the vectors were clustered into senses by cosine."
PROCEDURES = {
    "bias.axis": "A word's leaning is its mean cosine with list A minus its mean cosine with list B.",
    "bias.weat": "Association tests give the WEAT effect size and a one-sided permutation p-value.",
    "bias.connotation": (
        "Connotation was scored on axes between seed words or, given ratings, by cross-validated ridge regression."
    ),
    "evaluation.comparison": (
        "Models were scored on the items that they cover, by Spearman's correlation or accuracy, with 95% intervals."
    ),
    "senses.senses": _SENSES,
    "senses.shares": _SENSES,
}
