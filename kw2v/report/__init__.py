"""Present evaluation results. A report reads only `Result`s, never a model."""

from kw2v.report.page import write_report

__all__ = ["write_report"]
