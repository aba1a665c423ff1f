"""The publications that a report cites."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

# By the form in which a sentence cites each.
REFERENCES = {
    "Antoniak and Mimno 2018": (
        "Antoniak, M. and Mimno, D. (2018). Evaluating the stability of embedding-based word similarities. "
        "Transactions of the Association for Computational Linguistics, 6, 107–119."
    ),
    "Arthur and Vassilvitskii 2007": (
        "Arthur, D. and Vassilvitskii, S. (2007). k-means++: The advantages of careful seeding. In Proceedings of the "
        "Eighteenth Annual ACM-SIAM Symposium on Discrete Algorithms, 1027–1035."
    ),
    "Benjamini and Hochberg 1995": (
        "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: A practical and powerful "
        "approach to multiple testing. Journal of the Royal Statistical Society, Series B, 57(1), 289–300."
    ),
    "Bojanowski et al. 2017": (
        "Bojanowski, P., Grave, E., Joulin, A. and Mikolov, T. (2017). Enriching word vectors with subword "
        "information. Transactions of the Association for Computational Linguistics, 5, 135–146."
    ),
    "Bolukbasi et al. 2016": (
        "Bolukbasi, T., Chang, K.-W., Zou, J., Saligrama, V. and Kalai, A. (2016). Man is to computer programmer as "
        "woman is to homemaker? Debiasing word embeddings. In Advances in Neural Information Processing Systems 29, "
        "4349–4357."
    ),
    "Bruni et al. 2012": (
        "Bruni, E., Boleda, G., Baroni, M. and Tran, N.-K. (2012). Distributional semantics in Technicolor. In "
        "Proceedings of the 50th Annual Meeting of the Association for Computational Linguistics, 136–145."
    ),
    "Caliskan et al. 2017": (
        "Caliskan, A., Bryson, J. J. and Narayanan, A. (2017). Semantics derived automatically from language corpora "
        "contain human-like biases. Science, 356(6334), 183–186."
    ),
    "Cer et al. 2017": (
        "Cer, D., Diab, M., Agirre, E., Lopez-Gazpio, I. and Specia, L. (2017). SemEval-2017 task 1: Semantic textual "
        "similarity multilingual and crosslingual focused evaluation. In Proceedings of the 11th International "
        "Workshop on Semantic Evaluation, 1–14."
    ),
    "Church and Hanks 1990": (
        "Church, K. W. and Hanks, P. (1990). Word association norms, mutual information, and lexicography. "
        "Computational Linguistics, 16(1), 22–29."
    ),
    "Deerwester et al. 1990": (
        "Deerwester, S., Dumais, S. T., Furnas, G. W., Landauer, T. K. and Harshman, R. (1990). Indexing by latent "
        "semantic analysis. Journal of the American Society for Information Science, 41(6), 391–407."
    ),
    "Devlin et al. 2019": (
        "Devlin, J., Chang, M.-W., Lee, K. and Toutanova, K. (2019). BERT: Pre-training of deep bidirectional "
        "transformers for language understanding. In Proceedings of NAACL-HLT 2019, 4171–4186."
    ),
    "Dubossarsky et al. 2017": (
        "Dubossarsky, H., Weinshall, D. and Grossman, E. (2017). Outta control: Laws of semantic change and inherent "
        "biases in word representation models. In Proceedings of the 2017 Conference on Empirical Methods in Natural "
        "Language Processing, 1136–1145."
    ),
    "Dunning 1993": (
        "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence. Computational "
        "Linguistics, 19(1), 61–74."
    ),
    "Finkelstein et al. 2002": (
        "Finkelstein, L., Gabrilovich, E., Matias, Y., Rivlin, E., Solan, Z., Wolfman, G. and Ruppin, E. (2002). "
        "Placing search in context: The concept revisited. ACM Transactions on Information Systems, 20(1), 116–131."
    ),
    "Garg et al. 2018": (
        "Garg, N., Schiebinger, L., Jurafsky, D. and Zou, J. (2018). Word embeddings quantify 100 years of gender and "
        "ethnic stereotypes. Proceedings of the National Academy of Sciences, 115(16), E3635–E3644."
    ),
    "Gladkova et al. 2016": (
        "Gladkova, A., Drozd, A. and Matsuoka, S. (2016). Analogy-based detection of morphological and semantic "
        "relations with word embeddings: What works and what doesn’t. In Proceedings of the NAACL Student Research "
        "Workshop, 8–15."
    ),
    "Gonen and Goldberg 2019": (
        "Gonen, H. and Goldberg, Y. (2019). Lipstick on a pig: Debiasing methods cover up systematic gender biases in "
        "word embeddings but do not remove them. In Proceedings of NAACL-HLT 2019, 609–614."
    ),
    "Gonen et al. 2020": (
        "Gonen, H., Jawahar, G., Seddah, D. and Goldberg, Y. (2020). Simple, interpretable and stable method for "
        "detecting words with usage change across corpora. In Proceedings of ACL 2020, 538–555."
    ),
    "Green et al. 2025": (
        "Green, B., Hobbs, W., Avila, S., Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2025). Measuring "
        "distances in high dimensional spaces: Why average group vector comparisons exhibit bias, and what to do about "
        "it. Political Analysis, 33(3), 266–273."
    ),
    "Gries 2008": (
        "Gries, S. Th. (2008). Dispersions and adjusted frequencies in corpora. International Journal of Corpus "
        "Linguistics, 13(4), 403–437."
    ),
    "Hamilton et al. 2016": (
        "Hamilton, W. L., Leskovec, J. and Jurafsky, D. (2016). Diachronic word embeddings reveal statistical laws of "
        "semantic change. In Proceedings of the 54th Annual Meeting of the Association for Computational Linguistics, "
        "1489–1501."
    ),
    "Hill et al. 2015": (
        "Hill, F., Reichart, R. and Korhonen, A. (2015). SimLex-999: Evaluating semantic models with (genuine) "
        "similarity estimation. Computational Linguistics, 41(4), 665–695."
    ),
    "Levy and Goldberg 2014a": (
        "Levy, O. and Goldberg, Y. (2014a). Dependency-based word embeddings. In Proceedings of the 52nd Annual "
        "Meeting of the Association for Computational Linguistics (Volume 2: Short Papers), 302–308."
    ),
    "Levy and Goldberg 2014b": (
        "Levy, O. and Goldberg, Y. (2014b). Linguistic regularities in sparse and explicit word representations. In "
        "Proceedings of the Eighteenth Conference on Computational Natural Language Learning, 171–180."
    ),
    "Khodak et al. 2018": (
        "Khodak, M., Saunshi, N., Liang, Y., Ma, T., Stewart, B. and Arora, S. (2018). A la carte embedding: Cheap but "
        "effective induction of semantic feature vectors. In Proceedings of the 56th Annual Meeting of the Association "
        "for Computational Linguistics, 12–22."
    ),
    "Levy et al. 2015": (
        "Levy, O., Goldberg, Y. and Dagan, I. (2015). Improving distributional similarity with lessons learned from "
        "word embeddings. Transactions of the Association for Computational Linguistics, 3, 211–225."
    ),
    "Liu et al. 2019": (
        "Liu, Y., Ott, M., Goyal, N., Du, J., Joshi, M., Chen, D., Levy, O., Lewis, M., Zettlemoyer, L. and Stoyanov, "
        "V. (2019). RoBERTa: A robustly optimized BERT pretraining approach. arXiv:1907.11692."
    ),
    "Luong et al. 2013": (
        "Luong, T., Socher, R. and Manning, C. D. (2013). Better word representations with recursive neural networks "
        "for morphology. In Proceedings of the Seventeenth Conference on Computational Natural Language Learning, "
        "104–113."
    ),
    "McInnes et al. 2018": (
        "McInnes, L., Healy, J. and Melville, J. (2018). UMAP: Uniform manifold approximation and projection for "
        "dimension reduction. arXiv:1802.03426."
    ),
    "Michel et al. 2011": (
        "Michel, J.-B. et al. (2011). Quantitative analysis of culture using millions of digitized books. Science, "
        "331(6014), 176–182."
    ),
    "Mikolov et al. 2013a": (
        "Mikolov, T., Chen, K., Corrado, G. and Dean, J. (2013a). Efficient estimation of word representations in "
        "vector space. arXiv:1301.3781."
    ),
    "Mikolov et al. 2013b": (
        "Mikolov, T., Sutskever, I., Chen, K., Corrado, G. and Dean, J. (2013b). Distributed representations of words "
        "and phrases and their compositionality. In Advances in Neural Information Processing Systems 26, 3111–3119."
    ),
    "Mikolov et al. 2013c": (
        "Mikolov, T., Yih, W. and Zweig, G. (2013c). Linguistic regularities in continuous space word representations. "
        "In Proceedings of NAACL-HLT 2013, 746–751."
    ),
    "Pennington et al. 2014": (
        "Pennington, J., Socher, R. and Manning, C. D. (2014). GloVe: Global vectors for word representation. In "
        "Proceedings of the 2014 Conference on Empirical Methods in Natural Language Processing, 1532–1543."
    ),
    "Peters et al. 2018": (
        "Peters, M. E., Neumann, M., Iyyer, M., Gardner, M., Clark, C., Lee, K. and Zettlemoyer, L. (2018). Deep "
        "contextualized word representations. In Proceedings of NAACL-HLT 2018, 2227–2237."
    ),
    "Pilehvar and Camacho-Collados 2019": (
        "Pilehvar, M. T. and Camacho-Collados, J. (2019). WiC: The word-in-context dataset for evaluating "
        "context-sensitive meaning representations. In Proceedings of NAACL-HLT 2019, 1267–1273."
    ),
    "Rocchio 1971": (
        "Rocchio, J. J. (1971). Relevance feedback in information retrieval. In G. Salton (ed.), The SMART Retrieval "
        "System: Experiments in Automatic Document Processing, 313–323. Prentice-Hall."
    ),
    "Rychlý 2008": (
        "Rychlý, P. (2008). A lexicographer-friendly association score. In Proceedings of Recent Advances in Slavonic "
        "Natural Language Processing (RASLAN 2008), 6–9."
    ),
    "Sanh et al. 2019": (
        "Sanh, V., Debut, L., Chaumond, J. and Wolf, T. (2019). DistilBERT, a distilled version of BERT: Smaller, "
        "faster, cheaper and lighter. arXiv:1910.01108."
    ),
    "van der Maaten and Hinton 2008": (
        "van der Maaten, L. and Hinton, G. (2008). Visualizing data using t-SNE. Journal of Machine Learning Research, "
        "9, 2579–2605."
    ),
}
# By a pattern for the start of a set's name, which for the user's own copy is its file's name.
SET_SOURCES = {
    r"(?i)(wordsim|ws)\W?353": "Finkelstein et al. 2002",
    r"MEN(\b|_)": "Bruni et al. 2012",
    r"(?i)google analogies|questions-words": "Mikolov et al. 2013a",
    r"(?i)simlex": "Hill et al. 2015",
    r"(?i)rw\b|rare\W?words": "Luong et al. 2013",
    r"(?i)msr$": "Mikolov et al. 2013c",
    r"(?i)bats(\b|_)": "Gladkova et al. 2016",
    r"(?i)sts\W?(b|dev|test|train)": "Cer et al. 2017",
    r"WiC\b": "Pilehvar and Camacho-Collados 2019",
}
# By a pattern for the start of an encoder's own name.
ENCODER_SOURCES = {
    r"distilbert-": "Sanh et al. 2019",
    r"roberta-": "Liu et al. 2019",
    r"bert-": "Devlin et al. 2019",
    r"ELMo \(": "Peters et al. 2018",
}


def citation(name: str, sources: Mapping[str, str]) -> str:
    """What to put after a set's or an encoder's name; nothing where it is unknown."""
    return next((f" ({key})" for pattern, key in sources.items() if re.match(pattern, name)), "")


def with_references(paragraphs: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paragraphs, and what they cite in alphabetical order. Works of one year are lettered as far as cited."""
    text = "\0".join(paragraphs)
    cited, references = [key for key in REFERENCES if key in text], []
    for key in cited:
        stem = key.rstrip(ascii_lowercase)
        alike = [each for each in cited if each.rstrip(ascii_lowercase) == stem]
        form = stem + ascii_lowercase[alike.index(key)] * (len(alike) > 1)
        text = text.replace(key, form)
        references.append(REFERENCES[key].replace(f"({key.split()[-1]})", f"({form.split()[-1]})"))
    return text.split("\0"), references
