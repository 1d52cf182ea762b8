"""An article with its tokens and its candidate mentions."""

from dataclasses import dataclass
from functools import cached_property

from extract.documents import Article
from extract.domains.schema import Domain
from extract.pipeline.records.mention_values import MentionValues
from extract.pipeline.records.mentions import Mention, likeliest
from extract.pipeline.records.tags import Tags
from extract.text.tokens import Text
from extract.values import Context

_PLACES_IN_CONTEXT = 12


@dataclass(frozen=True)
class TaggedArticle:
    """What the tagger made of an article.

    Where a separate title is read too, it opens `article.text`, and the given text begins at `text_start`.
    Where a long preamble is passed over, `text_start` is negative.
    """

    article: Article
    domain: Domain
    text: Text
    tags: Tags
    text_start: int = 0

    @property
    def mentions(self) -> list[Mention]:
        """The candidate mentions, in the order of the text. They may overlap."""
        return self.tags.mentions

    @cached_property
    def likely(self) -> list[Mention]:
        """The probable mentions that overlap no likelier one of their tier."""
        return likeliest(self.mentions)

    @cached_property
    def likely_by_sentence(self) -> list[list[Mention]]:
        """The `likely` mentions of each sentence."""
        found: list[list[Mention]] = [[] for _ in self.text.sentences]
        for mention in self.likely:
            found[self.sentence(mention)].append(mention)
        return found

    @cached_property
    def values(self) -> MentionValues:
        """The mentions' values, read against the article's date and its likeliest places."""
        types = self.domain.place_types
        places = sorted((m for m in self.mentions if m.type in types), key=lambda m: -m.probability)
        spans = [place.span(self.text) for place in places[:_PLACES_IN_CONTEXT]]
        context = Context(
            self.text.for_patterns, self.text.lang, self.article.published, spans, url=self.article.url
        )
        return MentionValues(self.text, context, self.article.published_day)

    def sentence_spans(self) -> dict[int, tuple[int, int]]:
        """The offsets of each sentence in the given text, by its number. A separate title's are left out."""
        spans = (self.text.offsets(sentence.start, sentence.stop) for sentence in self.text.sentences)
        shift = self.text_start
        return {at: (start - shift, end - shift) for at, (start, end) in enumerate(spans) if start >= shift}

    def sentence(self, mention: Mention) -> int:
        """The number of the sentence that a mention stands in."""
        return self.text.sentence_of[mention.first]

    def wording(self, mention: Mention) -> str:
        """The mention's tokens in lower case, joined by spaces."""
        return mention.wording(self.text)
