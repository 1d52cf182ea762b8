import pytest

from extract.readers.news import Note, ReadOptions, read_articles


@pytest.fixture
def read(tmp_path):
    """Save `content` under a name and read it: articles and bad records, in order."""

    def run(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [one for one in read_articles([path], ReadOptions(**options)) if not isinstance(one, Note)]

    return run
