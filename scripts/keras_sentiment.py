"""A Keras 3 sentiment model, once with a learned Embedding and once with kw2v's vectors in it.

    python scripts/keras_sentiment.py MODEL ratings_train.txt ratings_test.txt

The two tables need a text column and a label column. Needs the keras extra.
"""

import argparse
from typing import Any

import numpy as np
import recipe

import kw2v
from kw2v.downstream import read_examples


def sentiment_model(keras: Any, embedding: Any, label_count: int) -> Any:
    """The Embedding masks id 0, so the mean covers only real words."""
    network = keras.Sequential(
        [
            keras.Input((None,), dtype="int64"),
            embedding,
            keras.layers.Dense(64, activation="relu"),
            keras.layers.Dropout(0.1),
            keras.layers.GlobalAveragePooling1D(),
            keras.layers.Dense(label_count, activation="softmax"),
        ]
    )
    network.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    return network


def options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "train", "test"):
        parser.add_argument(name)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch-size", type=int, default=128)
    parser.add_argument("--max-length", type=int, default=64)
    return parser


def main(arguments: argparse.Namespace) -> None:

    keras = kw2v.import_keras()
    train, test = read_examples(arguments.train), read_examples(arguments.test)
    labels = sorted({*train.classes(), *test.labels})

    # The encoder tokenizes as the vectors' corpus was tokenized, so ids and rows agree.
    encoder = kw2v.load(arguments.model).encoder(arguments.max_length, texts=train.texts)
    print(f"Unknown tokens in the test texts: {encoder.unknown_rate(test.texts):.1%}")
    x_train, y_train = encoder(train.texts), np.searchsorted(labels, train.labels)
    x_test, y_test = encoder(test.texts), np.searchsorted(labels, test.labels)

    keras.utils.set_random_seed(1)
    embeddings = {
        "learned": keras.layers.Embedding(*encoder.matrix.shape, mask_zero=True),
        "injected": encoder.to_keras(trainable=False),
    }
    for name, embedding in embeddings.items():
        network = sentiment_model(keras, embedding, len(labels))
        network.fit(x_train, y_train, arguments.batch_size, arguments.epochs, verbose=2)
        _, accuracy = network.evaluate(x_test, y_test, batch_size=512, verbose=0)
        print(f"Test accuracy with the {name} Embedding: {accuracy:.1%}")


if __name__ == "__main__":
    recipe.run(main, options())
