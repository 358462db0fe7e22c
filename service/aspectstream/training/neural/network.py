"""An encoder with a head at each exit. Teacher and student differ in size."""

from collections.abc import Sequence

from torch import Tensor, nn

from aspectstream.engines.neural.outputs import Layout
from aspectstream.training.neural.head import Head
from aspectstream.training.neural.plan import NetworkPlan
from aspectstream.training.neural.pretrained import load_pretrained


class Network(nn.Module):
    def __init__(self, plan: NetworkPlan, aspects: Sequence[str], corpus_count: int) -> None:
        super().__init__()
        self.layout = Layout(len(aspects))
        self.tokenizer, self.encoder, known_heads = load_pretrained(plan)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(self.encoder.config.max_position_embeddings - 2)
        layers = self.encoder.encoder.layer = self.encoder.encoder.layer[: len(plan.widths) or None]
        self.encoder.embeddings.requires_grad_(not (plan.frozen_embeddings or plan.frozen_layers))
        layers[: plan.frozen_layers].requires_grad_(False)
        self.exits = sorted({*(depth for depth in plan.early_exits if depth < len(layers)), len(layers)})
        heads = [Head(self.encoder.config.hidden_size, aspects, corpus_count) for _ in self.exits]
        for depth, head in zip(self.exits, heads if known_heads else (), strict=False):
            head.inherit(known_heads[min(known for known in known_heads if known >= depth)])
        self.heads = nn.ModuleList(heads)

    def forward(self, ids: Tensor, mask: Tensor, corpus: Tensor) -> list[tuple[Tensor, Tensor]]:
        """The scores and marks of each exit, the deepest last."""
        states = self.encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
        return [head(states[depth], mask, corpus) for depth, head in zip(self.exits, self.heads, strict=True)]
