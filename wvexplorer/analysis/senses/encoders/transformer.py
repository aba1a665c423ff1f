"""The BERT family, from a folder on this computer, through transformers. Only the encoders' process imports torch."""

import functools
import json
import os
import pickle
import platform
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wvexplorer.analysis.senses.encoders.interface import Encoded, Pool, Use, batches
from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress

_BATCH = 768  # pieces
_LONGEST_PIECE = 40  # characters; so that a long text need not be split into pieces to its end
_SAFELY = {"local_files_only": True, "trust_remote_code": False}
# Left to itself, a config.json can name attention code that is to be fetched and run.
_WEIGHTS = {"weights_only": True, "attn_implementation": "eager"}
_AGAIN = "copy or download it again"
_MISMATCH = "has weights that do not fit its config.json; put the files of one model in a folder of their own"
_TOO_LARGE = "does not fit in this computer's memory; close other programs, or choose a smaller encoder"
_NO_TOKENISER = f"lacks its tokeniser (such as tokenizer.json or vocab.txt); {_AGAIN}"


class _Window(NamedTuple):
    ids: list[int]
    target: slice


def loader(config_file: Path, name: str) -> Any:
    """The class that loads this model. Raises `UserError` unless it reads text in both directions."""
    import transformers
    from transformers.models.auto import modeling_auto as known

    try:
        config = json.loads(config_file.read_bytes())
        kind = str(config.get("model_type", ""))
    except (ValueError, AttributeError):
        raise _fault(name, f"has a damaged config.json; {_AGAIN}") from None
    if not config.get("is_decoder"):
        if kind in known.MODEL_FOR_MASKED_LM_MAPPING_NAMES and not config.get("is_encoder_decoder"):
            return transformers.AutoModel
        if kind in known.MODEL_FOR_TEXT_ENCODING_MAPPING_NAMES and config.get("is_encoder_decoder"):
            return transformers.AutoModelForTextEncoding
    if not kind:
        raise UserError(f'The config.json of “{name}” does not say what it is; add a line like "model_type": "bert".')
    cause = "needs program code of its own, which is never run" if "auto_map" in config else f"is a {kind} model"
    raise UserError(f"“{name}” {cause}; choose a text encoder of the BERT family, such as RoBERTa or DistilBERT.")


def _fault(name: str, cause_and_remedy: str) -> UserError:
    return UserError(f"The encoder “{name}” {cause_and_remedy}.")


def _load_problem(error: Exception, folder: Path) -> str:
    """The cause and the remedy. Each file's reader has exceptions of its own, and many are plain RuntimeErrors."""
    said = " ".join(str(error).split())
    weights = [each for pattern in ("model*.safetensors", "pytorch_model*.bin") for each in folder.glob(pattern)]
    if isinstance(error, MemoryError) or "allocate memory" in said:
        return _TOO_LARGE
    if isinstance(error, ImportError):
        return "needs a library that is not installed; choose another"
    if not weights:
        return f"lacks its weights (model.safetensors or pytorch_model.bin); {_AGAIN}"
    if locked := [each for each in sorted(folder.iterdir()) if not os.access(each, os.R_OK)]:
        return f"has a file that cannot be opened ({locked[0].name}); check its permissions, or {_AGAIN}"
    for each in weights:
        if each.stat().st_size < 1000 and each.read_bytes().startswith(b"version https://git-lfs"):
            return f"has only a Git LFS pointer for {each.name}; download the file itself"
    if isinstance(error, pickle.UnpicklingError):
        return "has weights that are damaged or hold program code, which is never run; get a model.safetensors for it"
    if type(error).__name__ == "SafetensorError" or isinstance(error, EOFError) or "zip archive" in said:
        return f"has weights that are damaged or cut short; {_AGAIN}"
    if isinstance(error, json.JSONDecodeError):
        return f"has a damaged .json file; {_AGAIN}"
    if "mismatch" in said:
        return _MISMATCH
    return f"could not be loaded ({said[:200].rstrip('.') or type(error).__name__}); choose another"


class Transformer:
    def __init__(self, folder: Path, name: str) -> None:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.name, self._progress = name, Progress()
        kind = loader(folder / "config.json", name)
        try:
            self.tokeniser = transformers.AutoTokenizer.from_pretrained(folder, **_SAFELY)
            self.network, loaded = kind.from_pretrained(
                folder, dtype=torch.float32, output_loading_info=True, **_WEIGHTS, **_SAFELY
            )
        except Exception as error:
            raise _fault(name, _load_problem(error, folder)) from error
        # transformers makes up what is missing: weights at random, and a vocabulary of the special tokens alone.
        if any("pooler" not in key for key in loaded["missing_keys"]):
            raise _fault(name, _MISMATCH)
        if len(self.tokeniser) <= len(self.tokeniser.all_special_ids) + 1:
            raise _fault(name, _NO_TOKENISER)
        if not getattr(self.tokeniser, "is_fast", False):
            raise UserError(f"The tokeniser of “{name}” cannot say where its pieces lie; choose another encoder.")
        marked = self.tokeniser("a", return_special_tokens_mask=True)
        plain = [i for i, special in enumerate(marked["special_tokens_mask"]) if not special]
        self._before, self._after = marked["input_ids"][: plain[0]], marked["input_ids"][plain[-1] + 1 :]
        places = min(getattr(self.network.config, "max_position_embeddings", 514) - 2, self.tokeniser.model_max_length)
        self._room = places - len(self._before) - len(self._after)
        self._one_dnn = torch.backends.mkldnn.is_available() and platform.machine().lower() in ("x86_64", "amd64")
        for module in self.network.eval().modules():
            if type(module) is torch.nn.Linear:
                module.forward = functools.partial(self._linear, module)

    def _linear(self, layer: Any, x: Any) -> Any:
        """Nearly all the work. Stop acts here, within a batch, so that the model stays loaded."""
        from torch.nn.functional import linear

        self._progress.check()
        if self._one_dnn and x.dim() > 1:  # twice as fast as torch's usual routine on AMD processors
            return linear(x.contiguous().to_mkldnn(), layer.weight, layer.bias).to_dense()
        return linear(x, layer.weight, layer.bias)

    def _window(self, use: Use, reach: int) -> _Window:
        """The pieces that overlap the word's characters, with up to `reach` on each side."""
        left, right = use.left[-reach * _LONGEST_PIECE :], use.right[: reach * _LONGEST_PIECE]
        split = self.tokeniser(
            left + use.word + right, add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True
        )
        start, end = len(left), len(left) + len(use.word)
        inside = [i for i, (low, high) in enumerate(split["offset_mapping"]) if low < end and high > start]
        if not inside:
            return _Window([], slice(0, 0))
        first, stop = inside[0], min(inside[-1] + 1, inside[0] + self._room)
        reach = min(reach, (self._room - (stop - first)) // 2)
        low = max(0, first - reach)
        return _Window(split["input_ids"][low : stop + reach], slice(first - low, stop - low))

    def encode(self, uses: Sequence[Use], layers: str | None, window: int, progress: Progress) -> Encoded:
        import torch

        self._progress = progress
        pool, skip = Pool(len(uses), layers, self.network.config.num_hidden_layers), len(self._before)
        windows = [self._window(use, window) for use in progress.each(uses, "Splitting words into pieces")]
        rows = [[*self._before, *each.ids, *self._after] for each in windows]
        progress.stage(f"Reading with {self.name}", sum(map(len, rows)))
        for batch in batches([len(row) for row in rows], _BATCH):
            ids = torch.full((len(batch), len(rows[batch[-1]])), self.tokeniser.pad_token_id or 0)
            mask = torch.zeros_like(ids)
            for i, row in enumerate(batch):
                ids[i, : len(rows[row])], mask[i, : len(rows[row])] = torch.tensor(rows[row]), 1
            try:
                with torch.inference_mode():
                    hidden = self.network(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
                    states = torch.stack([hidden[layer] for layer in pool.layers], dim=2).numpy()
            except (Cancelled, MemoryError):
                raise
            except Exception as error:
                short = "allocate memory" in str(error)
                cause = _TOO_LARGE if short else "cannot read plain text as BERT does; choose another"
                raise _fault(self.name, cause) from error
            for i, row in enumerate(batch):
                pool.add(row, states[i, skip : skip + len(windows[row].ids)], windows[row].target)
            progress.advance(int(mask.sum()))
        return pool.encoded(self.name, [self._spelled(each.ids[each.target]) for each in windows])

    def _spelled(self, ids: list[int]) -> list[str]:
        """Without the marks that some tokenisers put for the space before a word."""
        return [self.tokeniser.decode([each]).strip() or "␣" for each in ids]
