"""Grow, place, cluster or graph a list of keywords."""

from argparse import ArgumentParser, Namespace

import kw2v
from kw2v.cli import options
from kw2v.cli.output import frame_rows, show_table
from kw2v.console import log


def add_arguments(parser: ArgumentParser) -> None:
    tools = parser.add_subparsers(dest="tool", required=True, metavar="TOOL")
    grow = tools.add_parser("grow", help="grow seed words into a lexicon")
    axis = tools.add_parser("axis", help="place words between two lists")
    cluster = tools.add_parser("cluster", help="group words")
    graph = tools.add_parser("graph", help="write a neighbour graph for Gephi")
    for tool in (grow, axis, cluster, graph):
        options.add_model_argument(tool)
        options.add_quiet_option(tool)
        tool.add_argument("words", **options.WORD_LIST)
    for tool in (grow, axis, cluster):
        options.add_table_options(tool)
    options.add_topn_option(grow, default=50)
    grow.add_argument("--exclude", default="", **options.WORD_LIST)
    axis.add_argument("--low", required=True, **options.WORD_LIST)
    axis.add_argument("--high", required=True, **options.WORD_LIST)
    cluster.add_argument("--clusters", type=int, metavar="N", help="default: the best fit")
    graph.add_argument("output", metavar="OUT.gexf", help="the file to write")
    options.add_topn_option(graph)


def run(arguments: Namespace) -> None:
    model, words = options.load_model(arguments), options.word_list(arguments.words)
    if arguments.tool == "graph":
        log.info("Wrote %s.", kw2v.export_graph(model, words, arguments.output, arguments.topn))
        return
    if arguments.tool == "grow":
        excluded = options.word_list(arguments.exclude)
        table = kw2v.grow_lexicon(model, words, arguments.topn, excluded)
    elif arguments.tool == "axis":
        poles = map(options.word_list, (arguments.low, arguments.high))
        table = kw2v.place_on_axis(model, words, *poles)
    else:
        table = kw2v.cluster_words(model, words, arguments.clusters)
    show_table(frame_rows(table), arguments)
