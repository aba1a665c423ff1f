"""The BERT family, from a folder on this computer, through transformers. Only the encoders' process imports torch."""

import functools
import json
import os
import pickle
import platform
import re
from collections.abc import Callable, Iterator, Sequence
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
# torch and safetensors report a lack of memory as any other error, in the words of the system.
_NO_MEMORY = re.compile(r"allocate memory|not enough memory|out of memory|bad.alloc|paging file|error 1455", re.I)
_SUBSTITUTES = 30  # of each use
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
            return transformers.AutoModelForMaskedLM
        if kind in known.MODEL_FOR_TEXT_ENCODING_MAPPING_NAMES and config.get("is_encoder_decoder"):
            return transformers.AutoModelForTextEncoding
    if not kind:
        raise UserError(f'The config.json of “{name}” does not say what it is; add a line like "model_type": "bert".')
    cause = "needs program code of its own, which is never run" if "auto_map" in config else f"is a {kind} model"
    raise UserError(f"“{name}” {cause}; choose a text encoder of the BERT family, such as RoBERTa or DistilBERT.")


def _fault(name: str, cause_and_remedy: str) -> UserError:
    return UserError(f"The encoder “{name}” {cause_and_remedy}.")


def _lacks_memory(error: Exception) -> bool:
    return (
        isinstance(error, MemoryError)
        or getattr(error, "winerror", 0) in (8, 14, 1455)
        or bool(_NO_MEMORY.search(str(error)))
    )


def load_tokeniser(folder: Path, name: str) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokeniser = transformers.AutoTokenizer.from_pretrained(folder, **_SAFELY)
    except ImportError as error:
        raise _fault(name, "has a tokeniser that needs a library which is not installed; choose another") from error
    except Exception as error:
        unreadable = f"has a tokeniser or a .json file that is missing or damaged; {_AGAIN}"
        raise _fault(name, _TOO_LARGE if _lacks_memory(error) else unreadable) from error
    if len(tokeniser) <= len(tokeniser.all_special_ids) + 1:  # transformers makes up one of the special tokens alone
        raise _fault(name, _NO_TOKENISER)
    return tokeniser


def _load_problem(error: Exception, folder: Path) -> str:
    """The cause and the remedy. Each file's reader has exceptions of its own, and many are plain RuntimeErrors."""
    said = " ".join(str(error).split())
    weights = [each for pattern in ("model*.safetensors", "pytorch_model*.bin") for each in folder.glob(pattern)]
    if _lacks_memory(error):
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

        self.name, self._progress = name, Progress()
        kind = loader(folder / "config.json", name)
        self.tokeniser = load_tokeniser(folder, name)
        try:
            whole, loaded = kind.from_pretrained(
                folder, dtype=torch.float32, output_loading_info=True, **_WEIGHTS, **_SAFELY
            )
        except Exception as error:
            raise _fault(name, _load_problem(error, folder)) from error
        # transformers makes up missing weights at random. Those of the head that guesses masked words may be missing.
        self.network, missing = whole.eval().base_model, [key for key in loaded["missing_keys"] if "pooler" not in key]
        if any(whole is self.network or key.startswith(whole.base_model_prefix + ".") for key in missing):
            raise _fault(name, _MISMATCH)
        guesses = whole is not self.network and not missing and self.tokeniser.mask_token_id is not None
        self._guesser = whole if guesses else None
        marked = self.tokeniser("a", return_special_tokens_mask=True)
        plain = [i for i, special in enumerate(marked["special_tokens_mask"]) if not special]
        self._before, self._after = marked["input_ids"][: plain[0]], marked["input_ids"][plain[-1] + 1 :]
        places = min(getattr(self.network.config, "max_position_embeddings", 514) - 2, self.tokeniser.model_max_length)
        self._room = places - len(self._before) - len(self._after)
        self._one_dnn = torch.backends.mkldnn.is_available() and platform.machine().lower() in ("x86_64", "amd64")
        for module in whole.modules():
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
        ids, inside = self._split(left, use.word, right)
        if not inside:
            return _Window([], slice(0, 0))
        first, stop = inside[0], min(inside[-1] + 1, inside[0] + self._room)
        reach = min(reach, (self._room - (stop - first)) // 2)
        low = max(0, first - reach)
        return _Window(ids[low : stop + reach], slice(first - low, stop - low))

    def _split(self, left: str, word: str, right: str) -> tuple[list[int], Sequence[int]]:
        """The pieces of the whole, and which of them are the word's."""
        split = functools.partial(self.tokeniser, add_special_tokens=False, split_special_tokens=True)
        if not getattr(self.tokeniser, "is_fast", False):  # it cannot say where its pieces lie
            before, own, after = (split(part.strip())["input_ids"] for part in (left, word, right))
            return before + own + after, range(len(before), len(before) + len(own))
        whole, start, end = split(left + word + right, return_offsets_mapping=True), len(left), len(left + word)
        spans = enumerate(whole["offset_mapping"])
        return whole["input_ids"], [i for i, (low, high) in spans if low < end and high > start]

    def _read(
        self, texts: Sequence[list[int]], run: Callable[[list[int], dict[str, Any]], Any], progress: Progress
    ) -> Iterator[tuple[int, Any]]:
        """Each text's index and its part of what `run` gives for a batch of indices and the network's inputs."""
        import torch

        self._progress, rows = progress, [[*self._before, *ids, *self._after] for ids in texts]
        progress.stage(f"Reading with {self.name}", sum(map(len, rows)))
        for batch in batches([len(row) for row in rows], _BATCH):
            ids = torch.full((len(batch), len(rows[batch[-1]])), self.tokeniser.pad_token_id or 0)
            mask = torch.zeros_like(ids)
            for i, row in enumerate(batch):
                ids[i, : len(rows[row])], mask[i, : len(rows[row])] = torch.tensor(rows[row]), 1
            try:
                with torch.inference_mode():
                    found = run(batch, {"input_ids": ids, "attention_mask": mask})
            except Cancelled:
                raise
            except Exception as error:
                cause = _TOO_LARGE if _lacks_memory(error) else "cannot read plain text as BERT does; choose another"
                raise _fault(self.name, cause) from error
            yield from zip(batch, found, strict=True)
            progress.advance(int(mask.sum()))

    def encode(self, uses: Sequence[Use], layers: str | None, window: int, progress: Progress) -> Encoded:
        import torch

        pool, skip = Pool(len(uses), layers, self.network.config.num_hidden_layers), len(self._before)
        windows = [self._window(use, window) for use in progress.each(uses, "Splitting words into pieces")]

        def run(_: list[int], inputs: dict[str, Any]) -> Any:
            hidden = self.network(**inputs, output_hidden_states=True).hidden_states
            return torch.stack([hidden[layer] for layer in pool.layers], dim=2).numpy()

        for row, states in self._read([each.ids for each in windows], run, progress):
            pool.add(row, states[skip : skip + len(windows[row].ids)], windows[row].target)
        return pool.encoded(self.name, [self._spelled(each.ids[each.target]) for each in windows])

    def substitutes(self, uses: Sequence[Use], window: int, progress: Progress) -> list[dict[str, float]]:
        """The likeliest words in the place of each use, with their probabilities; none if the model cannot guess."""
        found: list[dict[str, float]] = [{} for _ in uses]
        if (guesser := self._guesser) is None:
            return found
        windows = [self._window(use, window) for use in uses]

        def run(batch: list[int], inputs: dict[str, Any]) -> Any:
            places = [len(self._before) + windows[row].target.start for row in batch]

            def only_the_gap(_: object, __: object, output: Any) -> None:  # the head costs more than all the layers
                output.last_hidden_state = output.last_hidden_state[range(len(batch)), places][:, None]

            with self.network.register_forward_hook(only_the_gap):
                chances = guesser(**inputs).logits[:, 0, : len(self.tokeniser)].softmax(-1)
            best = chances.topk(min(_SUBSTITUTES, chances.shape[1]))
            return zip(best.indices.tolist(), best.values.tolist(), strict=True)

        masked = [[*ids[: gap.start], self.tokeniser.mask_token_id, *ids[gap.stop :]] for ids, gap in windows]
        for row, (ids, chances) in self._read(masked, run, progress):
            found[row] = dict(zip(self._spelled(ids)[::-1], chances[::-1], strict=True))
        return found

    def _spelled(self, ids: list[int]) -> list[str]:
        """Without the marks that some tokenisers put for the space before a word."""
        return [self.tokeniser.decode([each]).strip() or "␣" for each in ids]
