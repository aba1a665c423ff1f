"""Train on a part or a resample of a corpus, which may turn out too small."""

from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.training.plan import plan
from wvexplorer.training.settings import Settings
from wvexplorer.training.train import Diverged, Stopped, train
from wvexplorer.vectors.embedding import Embedding


def train_slice(corpus: Corpus, settings: Settings, progress: Progress, threads: int | None = None) -> Embedding | None:
    """Only the vectors and counts are kept. None if there is too little text to learn from."""
    if (corpus.frequencies >= settings.min_count).sum() < 2:
        return None
    plan(corpus, settings).require_memory()
    try:
        model = train(corpus, settings, threads=threads, progress=progress)
    except Stopped:
        raise Cancelled from None
    except Diverged:
        raise
    except UserError:  # the settings and the memory were checked above, so it is the text
        return None
    return model.replace(target=None, context=None, corpus=None)
