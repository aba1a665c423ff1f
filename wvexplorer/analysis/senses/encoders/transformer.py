"""The BERT family, from a folder on this computer, through transformers. Only the encoders' process imports torch."""

import functools
import json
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
        raise _damaged(name) from None
    if not config.get("is_decoder"):
        if kind in known.MODEL_FOR_MASKED_LM_MAPPING_NAMES and not config.get("is_encoder_decoder"):
            return transformers.AutoModel
        if kind in known.MODEL_FOR_TEXT_ENCODING_MAPPING_NAMES and config.get("is_encoder_decoder"):
            return transformers.AutoModelForTextEncoding
    if not kind:
        raise UserError(f'The config.json of “{name}” does not say what it is; add a line like "model_type": "bert".')
    cause = "needs program code of its own, which is never run" if "auto_map" in config else f"is a {kind} model"
    raise UserError(f"“{name}” {cause}; choose a text encoder of the BERT family, such as RoBERTa or DistilBERT.")


def _damaged(name: str) -> UserError:
    return UserError(
        f"The encoder “{name}” is damaged or incomplete; it needs config.json, the weights "
        "(model.safetensors or pytorch_model.bin) and the tokeniser's files, so copy or download it again."
    )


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
        except MemoryError:
            raise
        except ImportError as error:
            raise UserError(f"The encoder “{name}” needs a library that is not installed; choose another.") from error
        except Exception as error:  # each file's reader has exceptions of its own
            raise _damaged(name) from error
        # transformers makes up what is missing: weights at random, and a vocabulary of the special tokens alone.
        made_up = [key for key in loaded["missing_keys"] if "pooler" not in key]
        size = len(self.tokeniser)
        if made_up or size <= len(self.tokeniser.all_special_ids) + 1:
            raise _damaged(name)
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
                raise UserError(
                    f"The encoder “{self.name}” cannot read plain text as BERT does; choose another."
                ) from error
            for i, row in enumerate(batch):
                pool.add(row, states[i, skip : skip + len(windows[row].ids)], windows[row].target)
            progress.advance(int(mask.sum()))
        return pool.encoded(self.name, [self._spelled(each.ids[each.target]) for each in windows])

    def _spelled(self, ids: list[int]) -> list[str]:
        """Without the marks that some tokenisers put for the space before a word."""
        return [self.tokeniser.decode([each]).strip() or "␣" for each in ids]
