import pytest

from extract.documents import Article
from extract.pipeline.model import Model
from extract.pipeline.run import extract


@pytest.fixture(scope="session")
def quakes():
    return Model.load()


@pytest.fixture
def templates(quakes):
    """The packaged model's templates for a text."""

    def run(text, **fields):
        return extract(quakes, Article(text=text, **fields)).events

    return run
