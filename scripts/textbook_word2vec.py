"""CBOW and Skip-gram as the textbook draws them: one-hot, lookup and a full softmax, in PyTorch.

    python scripts/textbook_word2vec.py reviews.txt -o models/textbook --sg 1

It is for reading, and for small texts: every step scores the whole vocabulary, which is the cost
that negative sampling in `kw2v train` avoids. Needs the torch extra.
"""

import argparse
from pathlib import Path

import numpy as np
import recipe
import torch
from torch import Tensor, nn

import kw2v
from kw2v.model.folder import check_target

NO_WORD = -1  # a place in a window that lies outside the sentence
BATCH_SIZE = 256


class Word2Vec(nn.Module):
    """Two matrices, and no activation between them."""

    def __init__(self, vocabulary_size: int, vector_size: int) -> None:
        super().__init__()
        self.inputs = nn.Embedding(vocabulary_size, vector_size)  # W: a row is a word's vector
        self.outputs = nn.Linear(vector_size, vocabulary_size, bias=False)  # W'
        nn.init.uniform_(self.inputs.weight, -0.5 / vector_size, 0.5 / vector_size)

    def log_probabilities(self, hidden: Tensor) -> Tensor:
        """The softmax: a score for every word, turned into shares that sum to 1."""
        return self.outputs(hidden).log_softmax(dim=1)

    def cbow_loss(self, centres: Tensor, contexts: Tensor) -> Tensor:
        """The mean of the context's vectors predicts the centre word."""
        is_word = (contexts != NO_WORD)[..., None]
        hidden = (self.inputs(contexts.clamp(min=0)) * is_word).sum(dim=1) / is_word.sum(dim=1)
        return -self.log_probabilities(hidden).gather(1, centres[:, None]).mean()

    def skip_gram_loss(self, centres: Tensor, contexts: Tensor) -> Tensor:
        """The centre word's vector predicts each word of the context."""
        predicted = self.log_probabilities(self.inputs(centres))
        return -predicted.gather(1, contexts.clamp(min=0))[contexts != NO_WORD].mean()


def windows(corpus: kw2v.Corpus, words: list[str], window: int) -> tuple[Tensor, Tensor]:
    """Each word's id, and beside it the ids of its neighbours in the sentence."""
    index = {word: number for number, word in enumerate(words)}
    ids = [NO_WORD] * window
    for sentence in corpus:
        known = [index[word] for word in sentence if word in index]
        if len(known) > 1:
            ids += known + [NO_WORD] * window
    if len(ids) == window:
        raise kw2v.Kw2vError("No sentence has two words of the vocabulary: give more text.")
    spans = torch.tensor(ids).unfold(0, 2 * window + 1, 1)
    spans = spans[spans[:, window] != NO_WORD]
    return spans[:, window], torch.cat([spans[:, :window], spans[:, window + 1 :]], dim=1)


def show_lookup(network: Word2Vec, words: list[str]) -> None:
    one_hot = nn.functional.one_hot(torch.tensor(1), len(words)).float()
    print(f"One-hot vector of {words[1]}: {one_hot[:4].tolist()} ...")
    print("  times W:   ", (one_hot @ network.inputs.weight)[:4].numpy(), "...")
    print("  row 1 of W:", network.inputs.weight[1, :4].numpy(), "... so a lookup does the same")
    best = network.log_probabilities(network.inputs.weight[1:2])[0].exp().topk(min(5, len(words)))
    shares = (f"{words[n]} {share:.1%}" for share, n in zip(best.values, best.indices, strict=True))
    print("  its softmax:", ", ".join(shares), "...")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    parser.add_argument("-o", "--output", default="models/textbook", metavar="MODEL")
    parser.add_argument("--sg", type=int, choices=(0, 1), default=0, help="1 for Skip-gram")
    parser.add_argument("--vocabulary", type=positive, default=3000, help="most frequent words")
    parser.add_argument("--vector-size", type=positive, default=50)
    parser.add_argument("--window", type=positive, default=3)
    parser.add_argument("--epochs", type=positive, default=3)
    return parser


def main(arguments: argparse.Namespace) -> None:
    check_target(arguments.output)

    corpus = kw2v.Corpus.build(arguments.sources)
    kept = np.argsort(-corpus.counts, kind="stable")[: arguments.vocabulary]
    words = [corpus.tokens.keys[number] for number in kept]
    if len(words) < 2:
        raise kw2v.Kw2vError("The vocabulary has only one word: give more text, or raise it.")
    centres, contexts = windows(corpus, words, arguments.window)

    torch.manual_seed(1)
    network = Word2Vec(len(words), arguments.vector_size)
    loss_of = network.skip_gram_loss if arguments.sg else network.cbow_loss
    optimizer = torch.optim.Adam(network.parameters(), lr=0.01)
    print(f"Guessing among {len(words):,} words has loss {np.log(len(words)):.3f}")
    for epoch in range(1, arguments.epochs + 1):
        losses = []
        for batch in torch.randperm(len(centres)).split(BATCH_SIZE):
            loss = loss_of(centres[batch], contexts[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            losses.append(loss.item())
        print(f"Epoch {epoch}: loss {np.mean(losses):.3f}")

    network.requires_grad_(False)
    show_lookup(network, words)
    vectors = network.inputs.weight.numpy()
    kw2v.Model(words, vectors, corpus.tokenizer, corpus.counts[kept]).save(arguments.output)
    print(f"Saved an ordinary model. Try: kw2v similar {arguments.output} {words[1]}")


if __name__ == "__main__":
    recipe.run(main, options())
