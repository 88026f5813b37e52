"""Trains the intent classifier and its tagger on the sentences in training/en."""

import argparse
import json
from functools import cache
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save_file
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from scripts.training import sentences
from scripts.training.contexts import contexts
from scripts.training.network import Network
from voice_host.app.classifier import ENCODER
from voice_host.models import installing
from voice_host.ports.intents import TALK
from voice_host.speech.intents import WordPieces

BATCH, RATE, TRIES, SMOOTHING, IGNORED = 64, 2e-3, 4, 0.02, -100
ELSEWHERE = 0.15
"""The weight of the lesson that a command is only talk where it is not legal."""

parser = argparse.ArgumentParser(prog="scripts/train-intents", description=__doc__)
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--start", type=Path, help="go on from these weights")
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--out", default="models/intents-en.safetensors")
given = parser.parse_args()
torch.manual_seed(1)
torch.set_num_threads(given.threads)
random, encoder, places, written = (
    Random(1),
    installing.ensure(installing.manifest()[ENCODER]),
    contexts(),
    sentences.load(),
)

legal = [{name for group in groups for name in group} for _, groups in places]
names = {name for name, _ in written if not name.startswith(TALK)}
# An intent that random play never met is taken to be legal anywhere.
unmet = frozenset(frozenset([name]) for name in names.difference(*legal))
print("Not met in play:", *sorted(names.difference(*legal)), flush=True)
places = [(kind, groups | unmet) for kind, groups in places]
legal = [{name for group in groups for name in group} for _, groups in places]
intents = [TALK, *sorted(names)]


@cache
def flags(chosen: frozenset[str]) -> torch.Tensor:
    return torch.tensor([name in chosen for name in intents])


@cache
def lessons(name: str) -> tuple[list[tuple[torch.Tensor, torch.Tensor]], list[torch.Tensor]]:
    """The rivals and the right intents where a sentence belongs, and the rivals where it does not."""
    if name.startswith(TALK):
        # A guess sounds just like an answer.
        fitting = [
            each
            for each, (kind, _) in zip(legal, places, strict=True)
            if name != "talk.guess" or kind == "performing"
        ]
        # Where any words might be a reply, talk does most harm.
        fitting += [each for each in fitting if each & {"quiz.answer", "table.names"}] * 2
        return [(flags(frozenset({TALK, *each})), flags(frozenset([TALK]))) for each in fitting], []
    own = [
        (each, group)
        for each, (_, groups) in zip(legal, places, strict=True)
        for group in groups
        if name in group
    ]
    alike = set().union(*(group for _, group in own))
    # An intent that would come to the same thing is no rival.
    here = [(flags(frozenset({TALK, name, *each - group})), flags(frozenset([name]))) for each, group in own]
    return here, [flags(frozenset({TALK, *each} - alike)) for each in legal]


def loss_of(batch: list[tuple[str, list[int], list[int]]]) -> torch.Tensor:
    scores, tags = network(pad_sequence([torch.tensor(each[1]) for each in batch], batch_first=True))
    wanted = pad_sequence([torch.tensor(each[2]) for each in batch], batch_first=True, padding_value=IGNORED)
    tried = [pair for name, *_ in batch for pair in random.choices(lessons(name)[0], k=TRIES)]
    rivals, right = (torch.stack(part) for part in zip(*tried, strict=True))
    chances = scores.repeat_interleave(TRIES, 0).masked_fill(~rivals, -1e4).log_softmax(1)
    loss = -chances.masked_fill(~right, -1e4).logsumexp(1) - SMOOTHING * (chances * rivals).sum(
        1
    ) / rivals.sum(1)
    others = torch.stack(
        [random.choice(lessons(name)[1] or [flags(frozenset([TALK]))]) for name, *_ in batch]
    )
    elsewhere = -scores.masked_fill(~others, -1e4).log_softmax(1)[:, 0]
    return (
        loss.mean()
        + ELSEWHERE * elsewhere.mean()
        + 1.5 * functional.cross_entropy(tags.transpose(1, 2), wanted)
    )


def batches() -> list[list[tuple[str, list[int], list[int]]]]:
    """Of sentences of like length, each filled afresh."""
    examples = []
    for name, text in written:
        words, tags = zip(*fill(name, text), strict=True)
        pieces, starts = word_pieces(words)
        at = dict(zip(starts, tags, strict=True))
        examples.append((name, pieces, [int(at.get(place, IGNORED)) for place in range(len(pieces))]))
    examples.sort(key=lambda each: len(each[1]) + 3 * random.random())
    return random.sample(
        found := [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)], len(found)
    )


fill, word_pieces, network = (
    sentences.Filler(written, seed=1),
    WordPieces(encoder),
    Network(encoder, len(intents)),
)
if given.start:
    network.go_on_from(given.start, intents)
groups = [
    {
        "params": [
            weight for name, weight in network.trained.items() if name.startswith(("intent", "tag")) == head
        ]
    }
    for head in (False, True)
]
optimiser = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
steps = given.epochs * -(-len(written) // BATCH)
schedule = torch.optim.lr_scheduler.OneCycleLR(
    optimiser, [RATE / 2, RATE * 3], steps, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
)
print(f"{len(written)} sentences, {len(intents)} intents, {len(places)} contexts", flush=True)
for epoch in range(given.epochs):
    losses = []
    for batch in batches():
        (loss := loss_of(batch)).backward()
        torch.nn.utils.clip_grad_norm_(network.trained.values(), 2)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
    print(f"Epoch {epoch + 1}: loss {sum(losses) / len(losses):.3f}", flush=True)
    halved = {name: weight.detach().half() for name, weight in network.trained.items()}
    save_file(halved, given.out, {"intents": json.dumps(intents)})
