"""Each objective in plain NumPy and float64, as slow references for the kernels."""

import numpy as np
from scipy.special import expit, log_expit


def random_below(limit, key):
    """SplitMix64, in Python's own integers."""
    z = key * 0x9E3779B97F4A7C15 % 2**64
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB % 2**64
    return ((z >> 32) * limit) >> 32


def terms(entries, noise, with_true=True):
    """(input row, context row, label) for every prediction that a batch makes."""
    return [
        (x, word, label)
        for x, *trues in entries
        for c in trues
        if c >= 0
        for word, label in [*[(c, 1)] * with_true, *((n, 0) for n in noise if n != c)]
    ]


def sampled_loss(inputs, context, predictions):
    return -sum(log_expit((2 * label - 1) * inputs[x] @ context[word]) for x, word, label in predictions)


def slope(inputs, context, x, word, label):
    """dloss/dscore; the score's gradient by either vector is the other vector."""
    return expit(inputs[x] @ context[word]) - label


def bfloat16(values):
    """Rounded to eight significant bits."""
    mantissas, exponents = np.frexp(values)
    return np.ldexp(np.round(mantissas * 256) / 256, exponents)


def sampled_pass(inputs, context, entries, noise, with_true, rate, steps=None):
    """All slopes are taken first; then the entries step in turn, and the noise words last. Returns the loss.

    The inputs move, unless there are `steps` to take their changes.
    """
    loss, before = sampled_loss(inputs, context, terms(entries, noise, with_true)), (inputs.copy(), context.copy())
    noise_steps = np.zeros_like(context)
    for entry in entries:
        x, old = entry[0], inputs[entry[0]].copy()
        own_rate = min(rate, 1 / (before[0][x] @ before[0][x]))
        for _, word, label in terms([entry], noise, with_true):
            step = -own_rate * slope(*before, x, word, label)
            (inputs if steps is None else steps)[x] += step * (context if label else before[1])[word]
            (context if label else noise_steps)[word] += step * old
    context += noise_steps
    return loss


def train_entries(inputs, context, entries, begin, end, table, recipe, steps=None):
    key, negatives, batch, rate, _ = recipe
    loss, first = 0, (negatives - 1) % 5 + 1
    for s in range(int(begin), int(end), batch):
        noise = [table[random_below(len(table), key + s * negatives + k)] for k in range(negatives)]
        for stop in range(first, negatives + 1, 5):
            group = noise[max(0, stop - 5) : stop]
            loss += sampled_pass(inputs, context, entries[s : min(s + batch, end)], group, stop == first, rate, steps)
            if steps is not None:
                steps[:] = bfloat16(steps)
    return loss


def glove_loss(w, c, a, b, cells, x_max, exponent):
    return sum(min(1, (x / x_max) ** exponent) * (w[i] @ c[j] + a[i] + b[j] - np.log(x)) ** 2 for i, j, x in cells)


def glove_gradients(w, c, a, b, cells, x_max, exponent):
    gradients = [np.zeros_like(each) for each in (w, c, a, b)]
    for i, j, x in cells:
        slope = 2 * min(1, (x / x_max) ** exponent) * (w[i] @ c[j] + a[i] + b[j] - np.log(x))
        for gradient, place, factor in zip(gradients, (i, j, i, j), (c[j], w[i], 1, 1), strict=True):
            gradient[place] += slope * factor
    return gradients


def numerical_gradient(function, array, step=1e-6):
    gradient = np.zeros_like(array)
    for place in np.ndindex(array.shape):
        kept = array[place]
        array[place] = kept + step
        above = function()
        array[place] = kept - step
        gradient[place] = (above - function()) / (2 * step)
        array[place] = kept
    return gradient


def sentences_of(stream):
    return [list(piece[:-1]) for piece in np.split(stream, np.flatnonzero(stream < 0) + 1) if len(piece) > 1]


def cooccurrences(stream, n, weights):
    counts = np.zeros((n, n))
    for sentence in sentences_of(stream):
        for i, word in enumerate(sentence):
            for weight, other in zip(weights, sentence[i + 1 :], strict=False):
                counts[word, other] += weight
                counts[other, word] += weight
    return counts
