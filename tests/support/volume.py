"""Making many distinct articles out of a few texts."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from extract.documents import Article
from extract.readers.news import read_articles


def read_news(inputs: Sequence[Path]) -> list[Article]:
    return [article for article in read_articles(inputs) if isinstance(article, Article)]


def copies(news: Sequence[Article], numbers: range) -> Iterator[Article]:
    """Distinct articles from the same texts. Each round is dated five weeks later, for new events."""
    for number in numbers:
        turn, position = divmod(number, len(news))
        article = news[position]
        day = article.published_day
        published = day and f"{day + timedelta(weeks=5 * turn)}{str(article.published)[10:]}"
        yield article.model_copy(update={"source": "benchmark", "id": str(number), "published": published})


def write_copies(news: Sequence[Article], numbers: range, file: Path) -> Path:
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines(f"{article.model_dump_json()}\n" for article in copies(news, numbers))
    return file
