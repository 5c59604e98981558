"""Running the part of a model that gives token vectors."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from textalign.arrays import Halves
from textalign.progress import Progress
from textalign.text.tokens import tokenise
from textalign.wording import tr

DEPTH = 1 / 2
"""The share of a model's layers that is run. With LaBSE, more of them align no better."""
LONGEST_WINDOW = 256
"""A sentence of more tokens than this, or than the model takes, is encoded in several parts."""
_CPU_BATCH_TOKENS = 768
"""Small batches waste little on padding, and can be cancelled soon."""
_GPU_BATCH_TOKENS = 16_384


def has_bfloat16() -> bool:
    """Whether the CPU multiplies 16-bit floats natively, which is several times as fast."""
    import torch

    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


class Transformer:
    """A transformer's tokeniser and lower layers.

    The upper layers are not read. The table of token embeddings, which is most of a multilingual
    model, stays mapped from its file, so only the rows that are used are read.
    """

    def __init__(self, folder: Path) -> None:
        import torch
        from transformers import AutoConfig, AutoModel, AutoTokenizer

        local = {"local_files_only": True, "trust_remote_code": False}
        config = AutoConfig.from_pretrained(folder, **local)
        text = config.get_text_config()
        text.num_hidden_layers = max(1, round(DEPTH * text.num_hidden_layers))
        self._tokeniser = AutoTokenizer.from_pretrained(folder, **local)
        network = AutoModel.from_pretrained(folder, config=config, dtype=torch.float32, **local)
        network = network.get_encoder() if config.is_encoder_decoder else network
        self._device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self._network = network.to(self._device).eval()
        self._halved = self._device == "cpu" and has_bfloat16()
        if self._halved:
            for module in network.modules():
                if isinstance(module, torch.nn.Linear):
                    module.to(torch.bfloat16)

        # The marks that this tokeniser puts around every text, such as [CLS] and [SEP].
        probe = self._tokeniser("a", return_special_tokens_mask=True)
        plain = np.flatnonzero(np.equal(probe["special_tokens_mask"], 0))
        self._before = probe["input_ids"][: plain[0]]
        self._after = probe["input_ids"][plain[-1] + 1 :]
        # RoBERTa keeps two of its positions for padding.
        positions = getattr(text, "max_position_embeddings", LONGEST_WINDOW + 2) - 2
        self._window = min(LONGEST_WINDOW, positions) - len(self._before) - len(self._after)

    def split(self, sentences: Sequence[str]) -> list[list[str]]:
        """Each sentence's tokens."""
        return [self._tokeniser.convert_ids_to_tokens(ids) for ids in self._ids(sentences)]

    def embed(self, tokens: Sequence[str]) -> Halves:
        """Each token's vector out of context."""
        rows = self._tokeniser.convert_tokens_to_ids(list(tokens))
        return _unit_halves(self._network.get_input_embeddings().weight[rows].detach())

    def encode(self, sentences: Sequence[str], progress: Progress) -> Iterator[tuple[str, Halves]]:
        """Each sentence with its tokens' vectors in context, in any order."""
        owners, windows = [], []
        for owner, ids in enumerate(self._ids(sentences)):
            for start in range(0, max(1, len(ids)), self._window):
                owners.append(owner)
                windows.append([*self._before, *ids[start : start + self._window], *self._after])
        parts: list[dict[int, Halves]] = [{} for _ in sentences]
        needed = np.bincount(owners)
        done, total = 0, sum(map(len, windows))
        size = _CPU_BATCH_TOKENS if self._device == "cpu" else _GPU_BATCH_TOKENS
        for batch in _batches(windows, size):
            progress.report(tr("Encoding sentences"), done, total)
            for k, states in zip(batch, self._run([windows[k] for k in batch]), strict=True):
                found = parts[owners[k]]
                found[k] = states[len(self._before) : len(windows[k]) - len(self._after)]
                done += len(windows[k])
                if len(found) == needed[owners[k]]:
                    whole = np.concatenate([found.pop(window) for window in sorted(found)])
                    yield sentences[owners[k]], whole

    def _ids(self, sentences: Sequence[str]) -> list[list[int]]:
        valid = [sentence.encode(errors="replace").decode() for sentence in sentences]
        return list(self._tokeniser(valid, add_special_tokens=False, verbose=False)["input_ids"])

    def _run(self, windows: Sequence[list[int]]) -> Halves:
        import torch

        rows = [torch.tensor(window or [0], device=self._device) for window in windows]
        pad = torch.nn.utils.rnn.pad_sequence
        with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16, enabled=self._halved):
            output = self._network(
                input_ids=pad(rows, True, self._tokeniser.pad_token_id or 0),
                attention_mask=pad([torch.ones_like(row) for row in rows], True),
            )
        return _unit_halves(output.last_hidden_state)


class StaticModel:
    """A sentence-transformers model that has no layers: a word has one vector in every context."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def split(self, sentences: Sequence[str]) -> list[list[str]]:
        return [[word.surface for _, _, word in tokenise(text)] or [""] for text in sentences]

    def embed(self, tokens: Sequence[str]) -> Halves:
        vectors = self._model.encode(tokens, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, np.float16)

    def encode(self, sentences: Sequence[str], progress: Progress) -> Iterator[tuple[str, Halves]]:
        for sentence in progress.track(tr("Encoding sentences"), sentences):
            yield sentence, self.embed(self.split([sentence])[0])


def _unit_halves(vectors: Any) -> Halves:
    """A tensor's vectors at unit length, since some models' values would overflow float16."""
    import torch

    return np.asarray(torch.nn.functional.normalize(vectors.float(), dim=-1).half().cpu().numpy())


def _batches(windows: Sequence[Sequence[int]], tokens: int) -> Iterator[list[int]]:
    """The numbers of windows of about one length together, so that little work goes on padding."""
    batch: list[int] = []
    for k in sorted(range(len(windows)), key=lambda k: len(windows[k])):
        if batch and (len(batch) + 1) * len(windows[k]) > tokens:
            yield batch
            batch = []
        batch.append(k)
    yield batch
