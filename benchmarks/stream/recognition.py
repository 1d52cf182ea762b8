"""How often a second text under a known identity would replace the first, on a corpus with clusters.

python -m benchmarks.stream.recognition CORPUS.jsonl

Every pair is compared with its dates removed, so that the words alone decide.
"""

from collections.abc import Iterable
from itertools import combinations, permutations
from pathlib import Path

import click

from extract.documents import Article, Document
from kg.stream.recognition import same_story
from kg.stream.versions import Version

_OPENING_WORDS = 35


def _version(text: str) -> Version:
    return Version.of(Article(text=text))


def _report(name: str, pairs: Iterable[tuple[Version, Version]]) -> None:
    answers = [same_story(*pair) for pair in pairs]
    print(f"{name}: {sum(answers):,} of {len(answers):,} replace ({sum(answers) / len(answers):.2%})")


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
def main(corpus: Path) -> None:
    clusters, whole, opening, rest = [], [], [], []
    for line in corpus.read_bytes().splitlines():
        document = Document.model_validate_json(line)
        if cluster := next((event.cluster for event in document.events or () if event.main), None):
            headline, _, body = document.text.partition("\n")
            clusters.append(cluster)
            whole.append(_version(document.text))
            opening.append(_version(" ".join(document.text.split(" ")[:_OPENING_WORDS])))
            rest.append((_version(headline), _version(body or headline)))
    numbers = range(len(clusters))
    different = [(i, j) for i, j in combinations(numbers, 2) if clusters[i] != clusters[j]]
    same = [(i, j) for i, j in combinations(numbers, 2) if clusters[i] == clusters[j]]
    _report("Different events, whole articles", ((whole[i], whole[j]) for i, j in different))
    _report("Different events, openings", ((opening[i], opening[j]) for i, j in different))
    mixed = ((i, j) for i, j in permutations(numbers, 2) if clusters[i] != clusters[j])
    _report("Different events, an opening and an article", ((opening[i], whole[j]) for i, j in mixed))
    _report("An opening and its own article", zip(opening, whole, strict=True))
    _report("A headline and its article without it", rest)
    _report("One event, articles written apart", ((whole[i], whole[j]) for i, j in same))


if __name__ == "__main__":
    main()
