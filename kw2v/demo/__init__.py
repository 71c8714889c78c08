"""The whole job on built-in text, offline."""

from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from kw2v.decoding import read_text
from kw2v.demo.teaching import teaching_questions, teaching_sentences
from kw2v.evaluation import evaluate
from kw2v.exchange import export
from kw2v.model import Model
from kw2v.model.folder import check_target
from kw2v.report import write_report
from kw2v.storage import StrPath
from kw2v.training import train

CAUTION = (
    "The demo mixes Korean law (KoNLPy's kolaw and kobill) with synthetic, model-written "
    "sentences made to teach these very analogies. Its scores say nothing about quality."
)
WORDS = ("지루했다", "커피", "국회")
FORMULA = "한국 + 도쿄 - 서울"


@dataclass(frozen=True)
class Demo:
    model: Model
    model_folder: Path
    report: Path
    vector_file: Path


def demo_texts() -> list[str]:
    corpora = Path(str(distribution("konlpy").locate_file("konlpy/data/corpus")))
    files = sorted(corpora.glob("ko*/*.txt"))
    return [line for file in files for line in read_text(file).splitlines()] + teaching_sentences()


def run_demo(folder: StrPath) -> Demo:
    """Train, save, evaluate and export into `folder`."""
    model_folder = Path(folder, "model")
    check_target(model_folder)
    model = train(
        demo_texts(),
        sg=1,
        vector_size=50,
        window=5,
        min_count=5,
        sample=1e-3,
        alpha=0.025,
        epochs=10,
        vectors="input",
        weight_decay=0,
        workers=1,
    )
    model.save(model_folder)
    result = evaluate(model, teaching_questions())
    report = write_report(result, Path(folder, "report.html"), note=CAUTION)
    return Demo(model, model_folder, report, export(model, Path(folder, "demo.vec")))
