"""The tagger's list of training mentions."""

from extract.documents import Document, Label
from extract.domains.schema import Domain
from extract.pipeline.tagging.inputs import Windower
from extract.pipeline.tagging.known import Wordings
from extract.scoring.gold import align
from extract.text.tokens import tokenise
from extract.training.known import list_known, training_examples
from extract.training.recipe import tagger_recipe
from extract.training.tagger import configure


def gold(town, rest="flooded"):
    label = Label(id="e1", type="TOWN", start=0, end=len(town))
    return align(Document(id=town + rest, text=f"{town} {rest}.", entities=(label,)), "en")


def test_nested_wordings_are_all_found_up_to_the_last_token():
    found = Wordings(["new", "new ross", "ross county"]).find(tokenise("To New Ross", "en"))
    assert list(found) == [(1, 2, "new"), (1, 3, "new ross")]


def test_a_wording_that_is_seldom_labelled_is_trusted_less():
    known = list_known([gold("Cork"), gold("Bath", "had a bath, a bath and a bath")])
    assert known["cork"].level > known["bath"].level


def test_a_document_is_never_described_by_its_own_labels():
    golds, domain = [gold("Cork"), gold("Cork", "dried"), gold("Sligo")], Domain(name="towns")
    config = configure(golds, domain, tagger_recipe("bilstm"), None)
    listed = {at for at, name in enumerate(config.vocabulary, 1) if name.startswith("known=")}
    windower = Windower(config, domain)
    seen = [listed & set(e.inputs["words"][0].tolist()) for e in training_examples(golds, domain, windower)]
    assert sorted(map(bool, seen)) == [False, True, True]
    assert listed & set(windower(golds[2].text, [])[0].inputs["words"][0].tolist())
