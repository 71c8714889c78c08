"""From Naver reviews to a model, its neighbours, a report and a .vec file.

    python scripts/train_naver.py [ratings_train.txt]

Any Naver file works: NSMC, shopping reviews or raw JSON. With no source, NSMC is downloaded.
"""

from argparse import Namespace

import recipe

import kw2v

WORDS = ["재밌다", "최고", "최악", "배우", "배송"]


def main(arguments: Namespace) -> None:
    model = recipe.train_and_report(arguments)
    print("Vectors:", kw2v.export(model, recipe.beside_model(arguments, ".vec")))
    for word in arguments.words:
        try:
            neighbours = " ".join(found for found, _ in model.most_similar(word))
        except kw2v.Kw2vError as error:
            neighbours = str(error)
        print(f"{word}: {neighbours}")


if __name__ == "__main__":
    parser = recipe.parser(__doc__, source="nsmc", output="models/naver")
    parser.add_argument("--words", nargs="+", default=WORDS, help="show the neighbours of these")
    recipe.run(main, parser)
