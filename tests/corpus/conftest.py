import json

import pytest

from extract.readers.corpora import read_corpus


@pytest.fixture
def write(tmp_path):
    """Write files into one folder and return it. A list is JSON Lines, and a dictionary JSON."""

    def write_files(files):
        for name, content in files.items():
            if isinstance(content, list | dict):
                records = content if isinstance(content, list) else [content]
                content = "".join(json.dumps(record) + "\n" for record in records)
            path = tmp_path / "corpus" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "corpus"

    return write_files


@pytest.fixture
def read(write):
    return lambda files, **options: read_corpus(write(files), **options)


@pytest.fixture
def spans():
    """The type and text of each label in a layer."""
    return lambda document, layer="entities": [
        (label.type, document.text[label.start : label.end]) for label in getattr(document, layer)
    ]


@pytest.fixture
def events():
    """Each event as its type, the text of its triggers and the text in its slots."""

    def spelt_out(document):
        labels = (*(document.entities or ()), *(document.triggers or ()))
        text = {label.id: document.text[label.start : label.end] for label in labels}
        return [
            (
                event.type,
                [text[id] for id in event.triggers],
                {role: [text[id] for id in ids] for role, ids in event.slots.items()},
            )
            for event in document.events
        ]

    return spelt_out


@pytest.fixture
def counted():
    """How often the notices that hold these words were given."""
    return lambda corpus, words: sum(notice.count for notice in corpus.notices if words in notice.what)
