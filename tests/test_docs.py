"""The examples in the manual run. A block marked `notest` needs the network or other files."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from kw2v.cli import COMMANDS, build_parser

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w*)( notest)?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(code, not skipped) for name, skipped, code in found if name == language]


def commands(code):
    for line in code.replace("\\\n", " ").splitlines():
        if line.startswith("kw2v "):
            yield shlex.split(line, comments=True)[1:]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch, sentences, model_folder):
    monkeypatch.chdir(tmp_path)
    Path("reviews.txt").write_text("\n".join(sentences[::3]), encoding="utf-8")
    for name, texts in (("train.tsv", sentences[:400]), ("test.tsv", sentences[400:500])):
        rows = [f"{n}\t{text}\t{int('는' in text)}" for n, text in enumerate(texts)]
        Path(name).write_text("\n".join(["id\tdocument\tlabel", *rows]), encoding="utf-8")
    shutil.copytree(model_folder, "models/demo")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, readers_folder, kw2v_command):
    names = {}
    for code, runs in blocks(page, "python"):
        program = compile(code, page.name, "exec")
        if runs:
            exec(program, names)
    for code, runs in blocks(page, "sh"):
        for arguments in commands(code):
            build_parser().parse_args(arguments)
            if runs:
                status, _, err = kw2v_command(*arguments)
                assert status == 0, f"{arguments}: {err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]


def test_the_reference_names_every_command_and_public_name():
    import kw2v

    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert not [name for name in COMMANDS if f"`kw2v {name}" not in reference]
    assert not [name for name in dir(kw2v) if f"`{name}" not in reference]
