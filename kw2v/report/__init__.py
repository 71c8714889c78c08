"""Present evaluation results. A report reads only `Result`s, never a model."""

from kw2v.report.files import check_report, write_report

__all__ = ["check_report", "write_report"]
