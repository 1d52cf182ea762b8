import spacy
from spacy.training import Example

from extract.readers.corpora import read_corpus


def test_the_root_of_each_sentence_becomes_its_trigger(kg, write, tmp_path, spans):
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    parses = {"Rain hit Cork": [1, 1, 1], "Ghent": [0]}
    examples = [
        Example.from_dict(
            nlp.make_doc(text),
            {"heads": heads, "deps": ["ROOT" if n == h else "dep" for n, h in enumerate(heads)]},
        )
        for text, heads in parses.items()
    ]
    nlp.initialize(lambda: examples)
    for _ in range(20):
        nlp.update(examples)
    nlp.add_pipe("attribute_ruler").add([[{"ORTH": "hit"}]], {"POS": "VERB"})
    nlp.to_disk(tmp_path / "model")

    corpus = write({"a.conll": "Ghent B-LOC\n\nRain O\nhit O\nCork B-LOC\n"})
    result = kg(
        "corpus", "convert", corpus, "--derive-triggers", tmp_path / "model", "-o", tmp_path / "out.jsonl"
    )
    documents = read_corpus(tmp_path / "out.jsonl").documents
    assert [spans(one, "triggers") for one in documents] == [[], [("ROOT_VERB", "hit")]]
    assert "root is an entity or no word: 1" in result.stderr
    assert "cannot load" in kg("corpus", "check", corpus, "--derive-triggers", tmp_path / "none").stderr
