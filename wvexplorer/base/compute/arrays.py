"""What NumPy offers only slowly."""

import numpy as np


def unique(values: np.ndarray) -> np.ndarray:
    """`np.unique` by sorting. Asked for the values alone, it hashes, which with millions is a hundred times slower."""
    return np.unique(values, return_counts=True)[0]
