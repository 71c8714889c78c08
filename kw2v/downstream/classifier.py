"""A trained classifier: raw texts in, labels out."""

from typing import Any

import numpy as np
from scipy.special import softmax

from kw2v.corpus.records import Summary
from kw2v.corpus.shards import passages
from kw2v.corpus.sources import open_source
from kw2v.downstream.examples import read_examples
from kw2v.downstream.probe import mean_vectors
from kw2v.downstream.scores import Classification, score_predictions
from kw2v.downstream.settings import Settings
from kw2v.errors import InputError, import_extra
from kw2v.model.encoder import Encoder
from kw2v.storage import StrPath
from kw2v.text.batches import tokenized
from kw2v.text.intake import Texts

KIND = "classifier"


class Classifier:
    """`kw2v.classify` makes one.

    Attributes:
        labels: the labels that it can give, as strings, in the order of `probabilities`.
        encoder: its tokenizer and words, with their rows as training left them.
    """

    def __init__(
        self,
        encoder: Encoder,
        labels: list[str],
        settings: Settings,
        weights: dict[str, np.ndarray],
    ) -> None:
        self.encoder = encoder
        self.labels = labels
        self.settings = settings
        self.weights = weights

    def __repr__(self) -> str:
        return f"<Classifier: {self.settings.network}, {len(self.labels)} labels>"

    def probabilities(self, texts: Texts) -> np.ndarray:
        """A row for each text and a column for each label."""
        tokens = tokenized(self.encoder.tokenizer, texts)
        if self.settings.is_linear:
            features = mean_vectors(self.encoder, tokens)
            return softmax(features @ self.weights["weights"] + self.weights["bias"], axis=1)
        import_extra("torch", "torch")
        from kw2v.downstream.network import network_scores

        return softmax(network_scores(self.weights, self.settings, self.encoder, tokens), axis=1)

    def predict(self, texts: Texts) -> list[str]:
        """The likeliest label of each text."""
        return [self.labels[best] for best in self.probabilities(texts).argmax(axis=1)]

    def label_source(self, source: Any, **reading: Any) -> list[dict[str, Any]]:
        """Each record's number, label, probability and text. A blank one has no label."""
        summary = Summary()
        with open_source(source, **reading) as opened:
            records = list(opened.records(summary))
        texts = [" ".join(passages(record)) for record in records]
        summary.warn_of_losses()
        if not any(texts):
            raise InputError(f"{opened} holds no text: check the file and the settings.")
        has_files = len({record.file for record in records}) > 1
        chances = self.probabilities([t.split() for t in texts] if records[0].is_tokens else texts)
        return [
            {
                **({"file": record.file} if has_files else {}),
                "record": record.number,
                "label": self.labels[row.argmax()] if text else None,
                "probability": float(row.max()) if text else None,
                "text": text,
            }
            for record, text, row in zip(records, texts, chances, strict=True)
        ]

    def score(
        self, test: Any, label_column: str | int | None = None, **reading: Any
    ) -> Classification:
        """Accuracy on labelled texts, given as for `kw2v.classify`."""
        return score_predictions(self, read_examples(test, label_column, **reading))

    def save(self, path: StrPath) -> None:
        """Write one file that needs no model beside it."""
        values = {"labels": self.labels, "settings": self.settings.in_use()}
        self.encoder.write(path, KIND, values, self.weights)

    @classmethod
    def load(cls, path: StrPath) -> "Classifier":
        encoder, values, weights = Encoder.read(path, KIND)
        return cls(encoder, values["labels"], Settings.checked(values["settings"]), weights)
