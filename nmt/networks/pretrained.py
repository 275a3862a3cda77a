"""Any of Hugging Face's encoder-decoders. Its token ids follow our four special ones."""

import torch
from torch import Tensor
from transformers import EncoderDecoderCache, PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput

from nmt.beam_search import Tensors
from nmt.layout import Layout
from nmt.networks.network import Network, Prediction
from nmt.vocabulary import END, PAD, SPECIALS, START

_IGNORED = -100  # a label that Hugging Face's losses leave out
_CACHED = ("keys", "values", "source keys", "source values")


class Pretrained(Network):
    def __init__(self, model: PreTrainedModel, end: int, dropout: bool) -> None:
        """`end` is the token with which the model's tokenizer closes a text."""
        super().__init__()
        self.model, self._dropout = model, dropout
        self._pad, self._start, self._end = model.config.pad_token_id, model.config.decoder_start_token_id, end

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        self.model.train(self.training and self._dropout)
        labels = self._its_own(target).masked_fill(target == PAD, _IGNORED)
        return self.model(self._its_own(source), attention_mask=source != PAD, labels=labels, use_cache=False).loss

    def encode(self, source: Tensor) -> tuple[Tensors, Tensors]:
        encoded = self.model.get_encoder()(self._its_own(source), attention_mask=source != PAD).last_hidden_state
        return {"encoded": encoded, "real": source != PAD}, {"nothing yet": source[:, :0]}

    def step(self, tokens: Tensor, memory: Tensors, state: Tensors, layout: Layout) -> Prediction:
        layers = [tuple(state[f"{name} {n}"] for name in _CACHED) for n in range(len(state) // len(_CACHED))]
        output = self.model(
            encoder_outputs=BaseModelOutput(layout.own(memory["encoded"])),
            attention_mask=layout.own(memory["real"]),
            decoder_input_ids=self._its_own(tokens)[:, None],
            cache=EncoderDecoderCache(layers) if layers else None,
            use_cache=True,
        )
        cache, state = output.cache, {}
        for n, (own, source) in enumerate(
            zip(cache.self_attention_cache.layers, cache.cross_attention_cache.layers, strict=True)
        ):
            tensors = own.keys, own.values, source.keys, source.values
            state |= {f"{name} {n}": tensor for name, tensor in zip(_CACHED, tensors, strict=True)}
        logits = torch.nn.functional.pad(output.logits[:, 0], (len(SPECIALS), 0), value=-torch.inf)
        logits[:, [END, len(SPECIALS) + self._end]] = logits[:, [len(SPECIALS) + self._end, END]]
        return Prediction(logits, state, None)

    def _its_own(self, tokens: Tensor) -> Tensor:
        own = torch.where(tokens < len(SPECIALS), self._pad, tokens - len(SPECIALS))
        return own.masked_fill(tokens == START, self._start).masked_fill(tokens == END, self._end)
