"""A vector for every token of a sentence, from a sentence-transformers model."""

import copy
import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from textalign.progress import Progress
from textalign.similarity.encoding_cache import EncodingCache, Tokens
from textalign.similarity.models import load_model
from textalign.text.tokens import tokenise

_DEPTH = 2 / 3
"""Words match their translations best at about this depth. The layers above are never run."""
_LONGEST_WINDOW = 256
_BATCH_TOKENS = {"cpu": 512}
"""Small on a CPU, where that pads least and is cancelled soonest."""
_GPU_BATCH_TOKENS = 16_384


def encode_tokens(sentences: Sequence[str], name: str, progress: Progress) -> list[Tokens]:
    """Each distinct sentence is encoded once, whole, and then found in the cache."""
    model = load_model(name, progress)
    cache = EncodingCache(_fingerprint(model))
    encoded = {
        sentence: tokens
        for sentence in progress.track("Looking for encoded sentences", dict.fromkeys(sentences))
        if (tokens := cache.get(sentence)) is not None
    }
    if missing := list(dict.fromkeys(s for s in sentences if s not in encoded)):
        encode = _in_context if hasattr(model[0], "auto_model") else _word_by_word
        try:
            for sentence, tokens in encode(model, missing, progress):
                encoded[sentence] = tokens
                cache.put(sentence, tokens)
        finally:
            cache.trim()
    return [encoded[sentence] for sentence in sentences]


def _fingerprint(model: Any) -> bytes:
    """From the weights, since a name or a folder can come to hold another model."""
    digest = hashlib.sha256(f"{_DEPTH} {_LONGEST_WINDOW}".encode())
    for parameter in model.parameters():
        values = parameter.detach().flatten()
        digest.update(values[:: len(values) // 64 + 1].float().cpu().numpy().tobytes())
    return digest.digest()


def _in_context(
    model: Any, sentences: list[str], progress: Progress
) -> Iterator[tuple[str, Tokens]]:
    """A sentence beyond the model's limit is encoded in as many windows as it needs."""
    import torch

    network, depth = _lower_layers(model[0].auto_model)
    windows = model.tokenizer(
        [sentence.encode(errors="replace").decode() for sentence in sentences],
        truncation=True,
        max_length=min(model.max_seq_length or _LONGEST_WINDOW, _LONGEST_WINDOW),
        return_overflowing_tokens=True,
        return_special_tokens_mask=True,
    )
    ids, owners = windows["input_ids"], windows["overflow_to_sample_mapping"]
    parts: list[dict[int, Tokens]] = [{} for _ in sentences]
    needed = np.bincount(owners)
    done, total = 0, sum(map(len, ids))
    for batch in _batches(ids, _BATCH_TOKENS.get(model.device.type, _GPU_BATCH_TOKENS)):
        progress.report("Encoding sentences", done, total)
        rows = [torch.tensor(ids[k], device=model.device) for k in batch]
        pad = torch.nn.utils.rnn.pad_sequence
        with torch.inference_mode():
            states = network(
                input_ids=pad(rows, True, model.tokenizer.pad_token_id or 0),
                attention_mask=pad([torch.ones_like(row) for row in rows], True),
                output_hidden_states=True,
            ).hidden_states[depth]
            # Some models' states would overflow float16.
            states = torch.nn.functional.normalize(states.float(), dim=-1).half().cpu().numpy()
        for k, vectors in zip(batch, states, strict=True):
            found = parts[owners[k]]
            found[k] = vectors[np.flatnonzero(np.equal(windows["special_tokens_mask"][k], 0))]
            done += len(ids[k])
            if len(found) == needed[owners[k]]:
                yield sentences[owners[k]], np.concatenate([found.pop(w) for w in sorted(found)])


def _batches(ids: Sequence[Sequence[int]], tokens: int) -> Iterator[list[int]]:
    """Windows of about one length together, so that little of the work goes on padding."""
    batch: list[int] = []
    for k in sorted(range(len(ids)), key=lambda k: len(ids[k])):
        if batch and (len(batch) + 1) * len(ids[k]) > tokens:
            yield batch
            batch = []
        batch.append(k)
    yield batch


def _lower_layers(network: Any) -> tuple[Any, int]:
    """A copy that shares the weights but stops early, and the number of its last layer."""
    import torch

    layers = network.config.get_text_config().num_hidden_layers
    depth = round(_DEPTH * layers)
    lower = copy.deepcopy(network, {id(weight): weight for weight in network.parameters()})
    for module in list(lower.modules()):
        if isinstance(module, torch.nn.ModuleList) and len(module) == layers:
            del module[depth:]
            break
    return lower, depth


def _word_by_word(
    model: Any, sentences: list[str], progress: Progress
) -> Iterator[tuple[str, Tokens]]:
    """For a model of static vectors, which has no layers and no context."""
    for sentence in progress.track("Encoding sentences", sentences):
        words = [word.surface for _, _, word in tokenise(sentence)] or [""]
        vectors = model.encode(words, normalize_embeddings=True, show_progress_bar=False)
        yield sentence, vectors.astype(np.float16)
