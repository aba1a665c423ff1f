"""How likely two near spellings are to be one word: by their contexts, a dictionary, and the pairs that differ alike.

One pair of rare words proves little. But where “u” stands for “v” in two hundred pairs that keep the same company,
it probably does so in the next; and where “-s” mostly joins two dictionary words, it probably makes another word.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, gammaln, logit

from wvexplorer.analysis.spelling.alternations import alternation, near_pairs
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.counts.cooccurrence import Cooccurrences
from wvexplorer.corpus.tokenise.languages import in_dictionary

_CONTEXTS = 3000  # the commonest words; all others count as one
PRIOR_USES = 100  # how many uses a word is assumed to have had in the contexts of any word
_FEWEST_PAIRS = 3  # of an alternation
_LEAST_SHARE = 0.3  # of its pairs that must be variants, for any to be suggested
_ONE_WAY = 5  # times as many pairs lead into the dictionary as out of it
_BORNE_OUT = (0.15, 0.25)  # the share of variants that such an alternation needs, and that any other does
_PAIRS = 2000  # compared at once
# In log odds:
_SAME_CLASS = 0.5  # what two different words gain just by being of one part of speech
_BOTH_KNOWN = 12  # against two words that are both in the dictionary
_MODERNISES = 0.5  # at least, for a pair that leads into the dictionary by an alternation that is borne out
_MOST_FROM_CONTEXTS = 2.5  # for one pair: “king” and “kings” keep much the same company too


class Link(NamedTuple):
    score: float  # from 0 to 1
    variant: int
    standard: int


class Contexts:
    """The words just before and just after each word."""

    def __init__(self, corpus: Corpus, progress: Progress) -> None:
        counter = Cooccurrences(corpus.stream(), corpus.frequencies, np.ones(1), progress, _CONTEXTS, positional=True)
        self.counts = counter.matrix(progress)
        self.counts.sort_indices()
        self.totals = self.counts.sum(axis=1)
        self.prior = PRIOR_USES * self.counts.sum(axis=0) / max(1, self.totals.sum())

    def log_odds(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The log Bayes factor of one Dirichlet-multinomial distribution for both words against one each."""

        def pooling(prior: np.ndarray | int, a: np.ndarray, b: np.ndarray) -> np.ndarray:
            return gammaln(prior + a + b) - gammaln(prior + a) - gammaln(prior + b) + gammaln(prior)

        a, b = self.counts[first], self.counts[second]
        a, b = a * (b > 0), b * (a > 0)  # other contexts add nothing
        a.data = pooling(self.prior[a.indices], a.data, b.data)
        return a.sum(axis=1) - pooling(PRIOR_USES, self.totals[first], self.totals[second])


def _by_alternation(words: Sequence[str], ids: Sequence[int], progress: Progress) -> list[np.ndarray]:
    """Each alternation's pairs of ids as two rows, in the order of its sides."""
    pairs = defaultdict(set)
    for i, j in near_pairs([words[i] for i in ids], progress):
        change, pair = alternation(words[ids[i]], words[ids[j]]), (ids[i], ids[j])
        if change.one.lower() < change.other.lower():
            pairs[change].add(pair)
        elif change.one.lower() > change.other.lower():
            pairs[change.reversed()].add(pair[::-1])
    return [
        np.array(sorted(each)).T for change, each in pairs.items() if len(each) >= _FEWEST_PAIRS and not change.is_affix
    ]


def _share_of_variants(log_odds: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each pair, the share of its group's pairs that are variants, by EM. A few more pairs are taken not to be."""
    sizes = np.bincount(groups)
    shares = np.full(len(sizes), 0.1)
    for _ in range(30):
        shares = (np.bincount(groups, expit(log_odds + logit(shares)[groups])) + 0.01) / (sizes + 3)
    return shares[groups]


def links(corpus: Corpus, ids: Sequence[int], progress: Progress) -> list[Link]:
    """The likely pairs among these words, best first."""
    found = _by_alternation(corpus.words, ids, progress)
    if not found:
        return []
    first, second = np.hstack(found)
    groups = np.repeat(np.arange(len(found)), [each.shape[1] for each in found])
    known = np.zeros(len(corpus.words), np.int64)
    for word in progress.each(np.union1d(first, second).tolist(), "Looking in the dictionary"):
        known[word] = in_dictionary(corpus.words[word], corpus.options.language)
    contexts = Contexts(corpus, progress)
    pieces = progress.each(range(0, len(groups), _PAIRS), "Comparing contexts")
    log_odds = np.concatenate([contexts.log_odds(first[at : at + _PAIRS], second[at : at + _PAIRS]) for at in pieces])
    log_odds -= _SAME_CLASS + _BOTH_KNOWN * known[first] * known[second]
    vote = known[second] - known[first]
    for_second, for_first = (np.bincount(groups, vote == side)[groups] for side in (1, -1))
    # Where each author keeps to one spelling, the contexts of “vns” and “uns” differ as the authors do. So they do not
    # count against a pair that leads into the dictionary by an alternation that other pairs bear out.
    with_it, against = np.where(vote > 0, (for_second, for_first), (for_first, for_second))
    needed = np.where(with_it > _ONE_WAY * (against + 1), *_BORNE_OUT)
    modernises = (vote != 0) & (_share_of_variants(log_odds, groups) >= needed)
    log_odds[modernises] = np.maximum(log_odds[modernises], _MODERNISES)
    shares = _share_of_variants(log_odds, groups)
    scores = expit(logit(shares) + np.minimum(log_odds + _SAME_CLASS, _MOST_FROM_CONTEXTS)) * (shares >= _LEAST_SHARE)

    # The standard is the one in the dictionary. Or else it is the commoner, where the side that mostly is in the
    # dictionary counts three times: “be” for a commoner “bee”, but never “al” for “all”.
    usual = (for_second > 2 * for_first + 1).astype(int) - (for_first > 2 * for_second + 1)
    to_second = np.where(vote, vote > 0, corpus.frequencies[second] * 3.0**usual >= corpus.frequencies[first])
    variants, standards = np.where(to_second, (first, second), (second, first))
    order = np.lexsort((standards, -scores))[: np.count_nonzero(scores >= 0.5)]
    return list(map(Link, scores[order].tolist(), variants[order].tolist(), standards[order].tolist()))
