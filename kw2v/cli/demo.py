"""Run the whole job on built-in text, offline."""

from argparse import ArgumentParser, Namespace

from kw2v.cli.output import neighbour_rows, print_table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", default="kw2v-demo", metavar="FOLDER", help="default: kw2v-demo"
    )


def run(arguments: Namespace) -> None:
    from kw2v.demo import CAUTION, FORMULA, WORDS, run_demo

    demo = run_demo(arguments.output)
    for word in WORDS:
        print(f"\n{demo.model.lookup(word)}. Its neighbours:")
        print_table(neighbour_rows(demo.model.most_similar(word, topn=5)))
    print(f"\n{FORMULA} =")
    print_table(neighbour_rows(demo.model.calc(FORMULA, topn=3)))
    print(f"\nModel:   {demo.model_folder}\nReport:  {demo.report}\nVectors: {demo.vector_file}")
    print(f"\n{CAUTION}")
    print("For real vectors, train on 150,000 Naver movie reviews, or on a file of your own:")
    print("\n    kw2v train nsmc -o models/nsmc")
