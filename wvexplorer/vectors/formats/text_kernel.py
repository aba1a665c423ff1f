"""The compiled parser for regular lines of vectors as text. `text` reads every other line."""

import numpy as np

from wvexplorer.base.compute.jit import kernel

POWERS = np.array([float(10**n) for n in range(61)])
_TAB, _FEED, _RETURN, _SPACE, _QUOTE, _PLUS, _MINUS, _POINT, _ZERO, _E = b'\t\n\r "+-.0e'
_ONE = np.uint64(1)  # unsigned positions spare numba its check for negative indices


@kernel
def parse_lines(
    data: np.ndarray,
    starts: np.ndarray,
    separator: int,
    powers: np.ndarray,
    vectors: np.ndarray,
    words: np.ndarray,
    line: int,
    row: int,
    used: int,
) -> tuple[int, int, int]:
    """Read lines of a word and its decimal numbers into `words[used:]` and `vectors[row:]`, from `line` on.

    Returns the three positions at the first line of another kind. Every line of `data` ends in a line feed.
    """
    other = _TAB if separator == _SPACE else separator
    while line < len(starts):
        at, length = np.uint64(starts[line]), 0
        if data[at] == _QUOTE and separator != _SPACE:
            break
        while data[at] > _SPACE and data[at] != separator:
            words[used + length] = data[at]
            length += 1
            at += _ONE
        if length == 0:
            break
        for column in range(vectors.shape[1]):
            if data[at] != separator and data[at] != other:
                return line, row, used
            at += _ONE
            negative = data[at] == _MINUS
            at += np.uint64(negative)
            first, digits, exponent = at, np.int64(0), 0
            while np.uint8(data[at] - _ZERO) < 10:
                digits = 10 * digits + np.int64(data[at]) - _ZERO
                at += _ONE
            if at == first or at - first > 17:
                return line, row, used
            if data[at] == _POINT:
                at += _ONE
                while np.uint8(data[at] - _ZERO) < 10:
                    if digits < 10**17:
                        digits = 10 * digits + np.int64(data[at]) - _ZERO
                        exponent -= 1
                    at += _ONE
            if data[at] | 32 == _E:
                at += _ONE
                sign = -1 if data[at] == _MINUS else 1
                at += np.uint64(data[at] == _MINUS or data[at] == _PLUS)
                first, power = at, np.int64(0)
                while np.uint8(data[at] - _ZERO) < 10 and power < 1000:
                    power = 10 * power + np.int64(data[at]) - _ZERO
                    at += _ONE
                if at == first:
                    return line, row, used
                exponent += sign * int(power)
            if abs(exponent) >= len(powers):
                return line, row, used
            value = digits / powers[-exponent] if exponent <= 0 else digits * powers[exponent]
            vectors[row, column] = value * (1 - 2 * negative)
        while data[at] == _SPACE or data[at] == _RETURN or data[at] == other:
            at += _ONE
        if data[at] != _FEED:
            break
        words[used + length] = _FEED
        line, row, used = line + 1, row + 1, used + length + 1
    return line, row, used
