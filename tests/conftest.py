import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KW2V_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data():
    if "KW2V_DATA" not in os.environ:
        pytest.skip("needs the public corpora: set KW2V_DATA to their folder")
    return Path(os.environ["KW2V_DATA"]).resolve()
