import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KW2V_CACHE", str(tmp_path_factory.mktemp("cache")))
        # No test may reach the internet, even by naming a public corpus.
        patch.setenv("KW2V_MIRROR", "http://127.0.0.1:9/")
        yield


@pytest.fixture(scope="session")
def data():
    if "KW2V_DATA" not in os.environ:
        pytest.skip("needs the public corpora: set KW2V_DATA to their folder")
    return Path(os.environ["KW2V_DATA"]).resolve()


@pytest.fixture(scope="session")
def sentences():
    from kw2v.demo.teaching import teaching_sentences

    return teaching_sentences()


@pytest.fixture(scope="session")
def model(sentences):
    """A small real model. It is shared, so tests must not change it."""
    import kw2v

    settings = {"vector_size": 50, "window": 5, "epochs": 10, "sample": 1e-3, "alpha": 0.025}
    return kw2v.train(
        kw2v.Corpus.build(sentences), sg=1, workers=1, min_count=5, weight_decay=0, **settings
    )


@pytest.fixture(scope="session")
def model_folder(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "small"
    model.save(folder)
    return folder


@pytest.fixture
def kw2v_command(capsys):
    """Run the command line in this process: its exit code, stdout and stderr."""
    import logging

    from kw2v.cli import main

    def run(*arguments):
        capsys.readouterr()
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        logging.getLogger("kw2v").setLevel(logging.INFO)
        return code, *capsys.readouterr()

    return run
