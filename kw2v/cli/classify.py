"""Train and score a text classifier on a model's vectors.

Without --train, MODEL is a classifier that --save wrote.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

import kw2v
from kw2v.cli import options
from kw2v.cli.output import print_json, show_table
from kw2v.console import log
from kw2v.errors import SettingError

_LABELS: dict[str, dict[str, Any]] = {
    "label_column": {"metavar": "COLUMN", "help": "where the label is: a name or a number from 1"}
}
_NETWORK: dict[str, dict[str, Any]] = {
    "network": {"metavar": "KIND", "help": "lstm (default), gru, rnn, or linear (needs no torch)"},
    "embeddings": {"metavar": "KIND", "help": "tuned (default), frozen or random"},
    "bidirectional": {"action": BooleanOptionalAction, "help": "read both ways (default: on)"},
    "hidden_size": {"type": int, "help": "units in each direction"},
    "layers": {"type": int, "help": "recurrent layers, stacked"},
    "epochs": {"type": int, "help": "passes over the training texts"},
    "batch_size": {"type": int, "help": "texts in each update"},
    "learning_rate": {"type": float, "help": "at its peak"},
    "dropout": {"type": float, "help": "share of units hidden in training"},
    "adversarial": {"type": float, "help": "0 trains twice as fast, and generalizes less well"},
    "max_length": {"type": int, "help": "tokens read of each text"},
    "seed": {"type": int, "help": "repeats a run on the same machine"},
    "workers": {"type": int, "help": "cores to use (default: all)"},
}


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model_argument(parser)
    parser.add_argument("--train", metavar="FILE", help="a table of texts and labels to learn")
    parser.add_argument("--test", metavar="FILE", help="one to score (default: a tenth of --train)")
    parser.add_argument("--save", metavar="OUT.zip", help="write the trained classifier")
    parser.add_argument("--predict", metavar="FILE", help="label these texts with a saved one")
    options.add_group(parser, "reading", _LABELS | options.READING)
    options.add_group(parser, "network", _NETWORK)
    options.add_table_options(parser)


def run(arguments: Namespace) -> None:
    if arguments.predict and (arguments.train or arguments.test):
        raise SettingError("--predict goes alone: train with --save first, then give that file.")
    if arguments.csv and not arguments.predict:
        raise SettingError("--csv writes the labels of --predict: for the scores, use --json.")
    if arguments.train:
        _train(arguments)
        return
    if arguments.save or options.given(arguments, _NETWORK):
        raise SettingError("--save and the network's settings are for training: add --train FILE.")
    from kw2v.downstream.classifier import KIND
    from kw2v.model.encoder_file import holds
    from kw2v.storage import existing_path

    [path] = arguments.models
    if not (holds(existing_path(path), KIND) and (arguments.test or arguments.predict)):
        raise SettingError(
            "Give a model with --train FILE, or a whole saved classifier with --test or --predict."
        )
    classifier = kw2v.Classifier.load(path)
    if arguments.test:
        reading = options.given(arguments, _LABELS | options.READING)
        _print_figures(classifier.score(arguments.test, **reading).figures(), arguments.json)
    else:
        rows = classifier.label_source(
            arguments.predict, **options.given(arguments, options.READING)
        )
        show_table(rows, arguments)


def _train(arguments: Namespace) -> None:
    from kw2v.downstream.classifier import KIND
    from kw2v.model.encoder_file import check_archive_target

    if arguments.save:
        check_archive_target(arguments.save, KIND)
    given = options.given(arguments, _LABELS | options.READING | _NETWORK)
    result = kw2v.classify(options.load_model(arguments), arguments.train, arguments.test, **given)
    _print_figures(result.figures(), arguments.json)
    if arguments.save:
        result.classifier.save(arguments.save)
        log.info("Saved the classifier in %s.", arguments.save)


def _print_figures(figures: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(figures)
        return
    print(
        f"Accuracy {figures['accuracy']:.2%} on {figures['test_texts']:,} texts "
        f"(95% from {figures['accuracy_low']:.2%} to {figures['accuracy_high']:.2%}).\n"
        f"Macro F1 {figures['macro_f1']:.2%}. "
        f"Always giving the commonest label scores {figures['majority_share']:.2%}."
    )
    if figures["also_in_train"]:
        rest = figures["accuracy_not_in_train"]
        ending = "that is all of them" if rest is None else f"without them, accuracy is {rest:.2%}"
        print(f"{figures['also_in_train']:,} of the texts also occur in training; {ending}.")
