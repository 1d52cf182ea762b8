"""Small corpora for the network's tests."""

from extract.documents import Document, Label, Sentence


def document(*sentences, id="d"):
    """Each sentence is (entities, triggers), and each of those a list of (type, text)."""
    text, spans, layers = "", [], ([], [])
    for sentence in sentences:
        start = len(text)
        for labels, mentions in zip(layers, sentence, strict=True):
            for type, words in mentions:
                labels.append(
                    Label(id=f"m{len(text)}", type=type, start=len(text), end=len(text) + len(words))
                )
                text += words + " "
        text += "."
        spans.append(Sentence(start=start, end=len(text)))
        text += " "
    return Document(id=id, text=text, sentences=spans, entities=layers[0], triggers=layers[1])


# troops -2- go -1- Iraq -1- attack -1- gun
WAR = document(
    ([("PER", "troops"), ("GPE", "Iraq")], [("Movement", "go")]),
    ([("PER", "Troops")], [("Movement", "go")]),
    ([("GPE", "Iraq"), ("WEA", "gun")], [("Conflict", "attack")]),
    id="war",
)
TRADE = document(([("ORG", "Acme")], [("Sale", "sold")]), id="trade")


def write_corpus(path, *documents):
    lines = (document.model_dump_json(exclude_none=True) + "\n" for document in documents)
    path.write_text("".join(lines), encoding="utf-8")
    return path
