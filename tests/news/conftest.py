import pytest

from extract.readers.news import ReadOptions, read_articles


@pytest.fixture
def read(tmp_path):
    """Save `content` under a name and read it: articles and bad records, in order."""

    def run(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_articles([path], ReadOptions(**options)))

    return run
