"""How BERT reads a line, in training and in enhancement alike."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

MOST_TOKENS = 32
CLOSING_TOKENS = 2  # the full stop and [SEP]

Places = tuple[Tensor, ...]  # the line and the column of each of some tokens


def tokenize(tokenizer: Any, lines: Sequence[Sequence[str]]) -> Tensor:
    """Padded token ids for lines of words. A long line loses its start, never its end."""
    tokenizer.truncation_side = "left"
    # Without the full stop, BERT takes a mask at the end for punctuation.
    texts = [f"{' '.join(line)} ." for line in lines]
    ids: Tensor = tokenizer(
        texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
    )["input_ids"]
    return ids


def logits_at(bert: Any, ids: Tensor, wanted: Tensor) -> Tensor:
    """BERT's logits at the `wanted` places, without the work that they do not depend on.

    No dense layer reads padding, and the last ones read only those places.
    """
    width = int((ids != bert.config.pad_token_id).sum(1).max())
    real = ids[:, :width] != bert.config.pad_token_id
    tokens, chosen = real.nonzero(as_tuple=True), wanted.nonzero(as_tuple=True)
    states = bert.bert.embeddings(ids[:, :width])
    *lower, top = bert.bert.encoder.layer
    for layer in lower:
        states = _run_layer(layer, states, real, tokens, tokens)
    logits: Tensor = bert.cls(_run_layer(top, states, real, tokens, chosen)[chosen])
    return logits


def _run_layer(layer: Any, states: Tensor, real: Tensor, tokens: Places, wanted: Places) -> Tensor:
    """A `BertLayer`'s output, which is right only at the `wanted` places."""
    attention = layer.attention.self

    def padded(rows: Tensor, places: Places) -> Tensor:
        return rows.new_zeros(states.shape).index_put_(places, rows)

    def heads(dense: Any, places: Places) -> Tensor:
        projected = padded(dense(states[places]), places)
        return projected.view(*real.shape, attention.num_attention_heads, -1).transpose(1, 2)

    def add_and_norm(block: Any, rows: Tensor, residual: Tensor) -> Tensor:
        added: Tensor = block.LayerNorm(block.dropout(padded(block.dense(rows), wanted)) + residual)
        return added

    attended = scaled_dot_product_attention(
        heads(attention.query, wanted),
        heads(attention.key, tokens),
        heads(attention.value, tokens),
        attn_mask=real[:, None, None],
        dropout_p=attention.dropout.p if attention.training else 0,
    ).transpose(1, 2)
    mixed = add_and_norm(layer.attention.output, attended[wanted].flatten(1), states)
    return add_and_norm(layer.output, layer.intermediate(mixed[wanted]), mixed)
