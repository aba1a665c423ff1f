"""Run whichever encoder the options name. BERT and ELMo live in a process of their own, one model at a time."""

import re
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from wvexplorer.analysis.senses.encoders import hub
from wvexplorer.analysis.senses.encoders.elmo import Elmo, elmo_files
from wvexplorer.analysis.senses.encoders.interface import Encoded, Encoder, EncoderOptions, Use, encoder_folder
from wvexplorer.analysis.senses.encoders.static import StaticEncoder
from wvexplorer.analysis.senses.encoders.transformer import Transformer
from wvexplorer.base.compute.process import run_in_process
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.languages import DETECT
from wvexplorer.vectors.embedding import Embedding

WORKER = "encoder"
ENGLISH, MULTILINGUAL = "distilbert/distilbert-base-uncased", "google-bert/bert-base-multilingual-cased"
SUGGESTED = {
    ENGLISH: "DistilBERT (English)",
    "google-bert/bert-base-uncased": "BERT (English)",
    MULTILINGUAL: "BERT (multilingual)",
    "FacebookAI/xlm-roberta-base": "XLM-RoBERTa (multilingual)",
}
_loaded: dict[tuple[Path, str | None], Encoder] = {}


def extra_problem() -> str | None:
    """What stands in the way of the BERT family, if anything."""
    if all(find_spec(library) for library in ("torch", "transformers")):
        return None
    if getattr(sys, "frozen", False):
        return "BERT encoders are not part of this edition; get the contextual edition of wvexplorer."
    return "BERT encoders need the optional extra “contextual”; see Installing, under Help > Manual."


def fitting_encoder(corpus: Corpus) -> str:
    return ENGLISH if corpus.options.language in ("en", DETECT) else MULTILINGUAL


def language_notes(corpus: Corpus, encoder: str) -> tuple[str, ...]:
    """A warning if the encoder is known to read only English, and the texts are in another language."""
    english = {name.rpartition("/")[2] for name, label in SUGGESTED.items() if label.endswith("(English)")}
    if fitting_encoder(corpus) == ENGLISH or encoder.strip().rpartition("/")[2] not in english:
        return ()
    return "This encoder knows only English, and these texts are not.", Advice(
        f"Choose another, such as {MULTILINGUAL}."
    )


def encode(
    uses: Sequence[Use], model: Embedding | None, options: EncoderOptions, layers: str | None, progress: Progress
) -> Encoded:
    if options.encoder.strip():
        _place(options.encoder)  # mistakes show before a process starts
        return run_in_process(_encode_here, list(uses), options, layers, progress=progress, worker=WORKER)
    if model is None:
        raise UserError("There is nothing to make vectors with; give an encoder or a model of word vectors.")
    return StaticEncoder(model).encode(uses, layers, options.window, progress)


def substitutes(uses: Sequence[Use], options: EncoderOptions, progress: Progress) -> list[dict[str, float]]:
    """The words that could stand in the place of each use, with their probabilities. Only the BERT family has any."""
    _place(options.encoder)
    return run_in_process(_substitutes_here, list(uses), options, progress=progress, worker=WORKER)


def missing_download(encoder: str, progress: Progress | None = None) -> hub.Download | None:
    """What would have to be fetched before this encoder works. Only then is Hugging Face asked, for the size."""
    return None if _place(encoder) else run_in_process(_plan_here, encoder.strip(), progress=progress, worker=WORKER)


def download_encoder(download: hub.Download, progress: Progress | None = None) -> None:
    run_in_process(_fetch_here, download, progress=progress, worker=WORKER)


def stamp(encoder: str | Path) -> str | None:
    """Changes when the files in an encoder's folder do. None for a name, or a folder that is gone."""
    folder = encoder_folder(str(encoder))
    if folder is None:
        return None
    files = [each for each in sorted(folder.iterdir()) if each.is_file() and not each.name.startswith(".")]
    return str([(each.name, each.stat().st_size, each.stat().st_mtime_ns) for each in files])


def _place(encoder: str) -> Path | None:
    """The encoder's folder, or None for a name. What looks like a path is never sent anywhere as a name."""
    folder, name = encoder_folder(encoder), encoder.strip()
    if folder is None:
        if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", name, re.ASCII) or encoder_folder(name.partition("/")[0]):
            raise UserError(f"There is no folder “{name}”; choose the folder that holds the encoder's files.")
    elif elmo_files(folder):
        return folder
    elif not (folder / "config.json").is_file():
        raise UserError(
            f"“{name}” holds no encoder; choose a folder with config.json (BERT), "
            "or with options.json and an .hdf5 file (ELMo)."
        )
    if problem := extra_problem():
        raise UserError(problem)
    return folder


def _plan_here(name: str, progress: Progress) -> hub.Download | None:
    progress.stage(f"Looking for {name}")
    return None if hub.on_disk(name) else hub.plan(name)


def _fetch_here(download: hub.Download, progress: Progress) -> None:
    hub.fetch(download, progress)


def _by_name(name: str, options: EncoderOptions, progress: Progress) -> Path:
    if folder := hub.on_disk(name):
        return folder
    if options.offline:
        raise hub.NotDownloaded(f"The encoder “{name}” is not on this computer; download it or choose another.")
    download = hub.plan(name)
    if not options.download:
        raise hub.NotDownloaded(
            f"The encoder “{name}” is not on this computer; to download it once ({download.size}), "
            "add --download, or download=True in Python."
        )
    progress.notice(f"Downloading {name} ({download.size}).")
    return hub.fetch(download, progress)


def _encode_here(uses: list[Use], options: EncoderOptions, layers: str | None, progress: Progress) -> Encoded:
    return _load(options, progress).encode(uses, layers, options.window, progress)


def _substitutes_here(uses: list[Use], options: EncoderOptions, progress: Progress) -> list[dict[str, float]]:
    encoder = _load(options, progress)
    return encoder.substitutes(uses, options.window, progress) if isinstance(encoder, Transformer) else [{}] * len(uses)


def _load(options: EncoderOptions, progress: Progress) -> Encoder:
    name = options.encoder.strip()
    given = _place(name)
    folder = given or _by_name(name, options, progress)
    if (key := (folder, stamp(folder))) not in _loaded:
        _loaded.clear()
        short = given.name if given else name.rpartition("/")[2]
        progress.stage(f"Loading {short}")
        if elmo_files(folder):
            _loaded[key] = Elmo(folder)
        else:
            hub.client()
            _loaded[key] = Transformer(folder, short)
    return _loaded[key]
