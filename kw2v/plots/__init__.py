"""Pictures of a model as matplotlib figures."""

from kw2v.plots.figures import plot_analogies, plot_neighbours, plot_similarity

__all__ = ["plot_analogies", "plot_neighbours", "plot_similarity"]
