"""Trains the intent classifier on the sentences in training/en, and writes the graph that play runs."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from scripts.training import graph, network, sentences
from scripts.training.contexts import Rivals
from scripts.training.joining import Example, Examples
from voice_host.app.classifier import ENCODER
from voice_host.models import installing
from voice_host.speech.intents import WordPieces

BATCH, TRIES, SMOOTHING, IGNORED = 64, 4, 0.02, -100
TAGS, LINKS = 1.5, 4.0
"""The weights of the two markings. Few words start a clause, so that lesson needs more."""
ELSEWHERE = 0.15
"""The weight of the lesson that a command is only talk where it is not legal."""
JOINED, REMARKED, WRITTEN_IN_PARTS = 0.14, 0.03, 0.07
"""Their shares of the examples. The rest have one intent."""

parser = argparse.ArgumentParser(prog="scripts/train-intents", description=__doc__)
parser.add_argument("--examples", type=int, default=100_000, help="how many to learn from")
parser.add_argument("--new", type=Path, nargs="*", default=[], help="files of sentences to dwell on")
parser.add_argument("--afresh", action="store_true", help="do not go on from the present weights")
parser.add_argument("--keep", type=float, default=0.4, help="the share of the present weights to mix back in")
parser.add_argument("--rate", type=float, default=5e-4)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--graph", type=Path, default=Path("models/intents-en.onnx"))
given = parser.parse_args()
torch.manual_seed(given.seed)
torch.set_num_threads(given.threads)

random, written = Random(given.seed), sentences.load()
encoder = installing.ensure(installing.manifest()[ENCODER])
rivals, word_pieces = Rivals({name for name, _ in written}), WordPieces(encoder)
base = network.encoder_weights(encoder)
trained = network.first_weights(base, len(rivals.intents))


def go_on_from(path: Path) -> list[int]:
    """Returns the places of the intents that those weights do not know."""
    weights, earlier = graph.read(path)
    known = [at for at, name in enumerate(rivals.intents) if name in earlier]
    for name, weight in weights.items():
        if name.startswith("intent"):
            trained[name][known] = weight[[earlier.index(rivals.intents[at]) for at in known]]
        else:
            trained[name] = weight
    return [at for at in range(len(rivals.intents)) if at not in known]


def examples() -> list[Example]:
    make, in_parts, count = Examples(written, given.seed), sentences.in_parts(), given.examples
    found = [make.joined() for _ in range(int(count * JOINED))]
    found += [make.with_remark() for _ in range(int(count * REMARKED))]
    found += [make.in_parts(random.choice(in_parts)) for _ in range(int(count * WRITTEN_IN_PARTS))]
    # New sentences have to catch up with those that the weights have had many rounds of.
    singles = [each for path in given.new for clauses in sentences.clauses_in(path) for each in clauses] * 2
    while len(found) + len(singles) < count:
        singles += random.sample(written, min(len(written), count - len(found) - len(singles)))
    return found + [make.single(*each) for each in singles]


def padded(rows: list[list[int]], padding: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=padding)


def intent_loss(scores: Tensor, intents: list[str]) -> Tensor:
    """Each sentence is scored against its rivals at a few prompts, and at one where it is not legal."""
    tried = [pair for name in intents for pair in random.choices(rivals.where_legal(name), k=TRIES)]
    legal, right = (torch.stack(part) for part in zip(*tried, strict=True))
    chances = scores.repeat_interleave(TRIES, 0).masked_fill(~legal, -1e4).log_softmax(1)
    wrongness = -chances.masked_fill(~right, -1e4).logsumexp(1)
    smoothing = -(chances * legal).sum(1) / legal.sum(1)
    others = torch.stack([random.choice(rivals.where_illegal(name)) for name in intents])
    not_talk = -scores.masked_fill(~others, -1e4).log_softmax(1)[:, 0]
    return (wrongness + SMOOTHING * smoothing).sum() / TRIES + ELSEWHERE * not_talk.sum()


def marking_loss(scores: Tensor, marks: list[Sequence[int]], starts: Sequence[list[int]]) -> Tensor:
    """A word is marked on its first piece."""
    wanted = torch.full(scores.shape[:2], IGNORED)
    for row, places in enumerate(starts):
        wanted[row, places] = torch.tensor(marks[row])
    return functional.cross_entropy(scores.transpose(1, 2), wanted)


def loss_of(batch: list[Example]) -> Tensor:
    pieces, starts = zip(*(word_pieces(each.words) for each in batch), strict=True)
    scores, tags, links = model(padded(list(pieces), 0))
    loss = TAGS * marking_loss(tags, [each.tags for each in batch], starts)
    loss += LINKS * marking_loss(links, [each.links for each in batch], starts)
    if single := [at for at, each in enumerate(batch) if each.intent]:
        loss = loss + intent_loss(scores[single], [batch[at].intent for at in single]) / len(batch)
    return loss


new_intents = [] if given.afresh else go_on_from(given.graph)
present = {name: weight.clone() for name, weight in trained.items()}
lessons = examples()
# Sentences of like length go together, so that little of a batch is padding.
lessons.sort(key=lambda each: len(word_pieces(each.words)[0]) + 2 * random.random())
batches = [lessons[at : at + BATCH] for at in range(0, len(lessons), BATCH)]
random.shuffle(batches)

model = network.Network(base, trained, training=True)
for weight in trained.values():
    weight.requires_grad_()
heads = [weight for name, weight in trained.items() if name.startswith(network.HEAD_NAMES)]
body = [weight for name, weight in trained.items() if not name.startswith(network.HEAD_NAMES)]
optimiser = torch.optim.AdamW([{"params": body}, {"params": heads}], weight_decay=0.01, fused=True)
schedule = torch.optim.lr_scheduler.OneCycleLR(
    optimiser,
    [given.rate, given.rate * 6],
    len(batches),
    pct_start=0.08,
    anneal_strategy="linear",
    cycle_momentum=False,
)
print(f"{len(written)} sentences, {len(rivals.intents)} intents, {len(batches)} batches", flush=True)
losses = []
for step, batch in enumerate(batches, 1):
    (loss := loss_of(batch)).backward()
    torch.nn.utils.clip_grad_norm_(trained.values(), 2)
    optimiser.step()
    schedule.step()
    optimiser.zero_grad()
    losses.append(loss.item())
    if step % 100 == 0:
        print(f"Batch {step}: loss {sum(losses[-100:]) / 100:.3f}", flush=True)
# Each round is noisy in its own way, and the mean of two rounds is better than either.
keep = 0 if given.afresh else given.keep
mixed = {name: torch.lerp(weight, present[name], keep) for name, weight in trained.items()}
for name in ("intent.weight", "intent.bias"):
    mixed[name][new_intents] = trained[name][new_intents]
graph.write(given.graph, encoder, base, mixed, rivals.intents)
