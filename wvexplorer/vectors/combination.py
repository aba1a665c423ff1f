"""Word vectors from a trainer's target and context matrices."""

import numpy as np

from wvexplorer.base.errors import UserError

VECTOR_CHOICES = {
    "target": "Target vectors",
    "context": "Context vectors",
    "sum": "Sum of both",
    "average": "Average of both",
    "concatenate": "Both, end to end",
}


def combine(target: np.ndarray, context: np.ndarray, choice: str) -> np.ndarray:
    """One of `VECTOR_CHOICES`, from a trainer's two matrices."""
    match choice:
        case "target":
            return target
        case "context":
            return context
        case "sum":
            return target + context
        case "average":
            return (target + context) / 2
        case "concatenate":
            return np.hstack([target, context])
    raise UserError(f"There are no “{choice}” vectors; choose one of {', '.join(VECTOR_CHOICES)}.")
