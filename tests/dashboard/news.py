"""Model-written reports of invented events. Their templates are given, so that no retraining moves them."""

from dataclasses import replace

from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Extraction, Filler, Quote, Template
from extract.values import Context, normalise
from kg.events import link
from kg.stream.articles import store_articles
from kg.stream.jobs import Lease, Outcome

MARKUP = '"><img src=x onerror="document.title=1"><script>document.title=1</script> & {{ 7 * 7 }}'
TOKEN = "0123abcd"
LEAD = (
    "Strong shock hits Spain 🌍\n\nA magnitude 5.1 earthquake struck the town of Lorca on Monday, "
    "killing at least nine people and injuring 130."
)
RECALL = "In 1884, a magnitude 6.5 tremor shook Granada."
FIRST = f"{LEAD}\n\n{RECALL}"


def report(graph, article, *events, domain="earthquake", segments=(), confidence=0.9, **outcome):
    """Store an article as a worker would, and return its key. An event is (type, trigger, {slot: words})."""
    domain, context = Domain.read(domain), Context(article.text, "en", article.published)

    def span(words):
        start = article.text.index(words)
        return words, start, start + len(words)

    def filler(slot, words):
        reading = normalise(domain.slots[slot].normaliser, *span(words)[1:], context)
        return Filler(*span(words), 0.9, reading.value, reading.details)

    templates = tuple(
        Template(
            type,
            position == 0,
            confidence,
            (Quote(*span(trigger), 0.9),),
            {slot: (filler(slot, words),) for slot, words in slots.items()},
        )
        for position, (type, trigger, slots) in enumerate(events)
    )
    [(key, _)] = store_articles(graph, [article])
    lease = Lease(graph, [key], {domain.name: "given"}, 60)
    [job] = lease.claim([domain.name]).jobs
    found = Extraction(article.id, "en", templates, segments=segments)
    lease.finish([replace(Outcome.of(job, found, domain), **outcome)])
    link(graph)
    return key


def quake(trigger="earthquake", **slots):
    return "Earthquake", trigger, slots


def report_lorca(graph):
    return report(
        graph,
        Article(
            source="Levante Wire", published="2031-03-04", url="https://wire.example/?a=1&b=2", text=FIRST
        ),
        quake(date="Monday", location="Lorca", magnitude="5.1", deaths="nine", injured="130"),
        quake("tremor", date="1884", location="Granada", magnitude="6.5"),
        segments=((0, len(LEAD), "main"), (len(LEAD) + 2, len(FIRST), "secondary")),
    )


def report_all(graph):
    later = "Monday's magnitude 5.2 earthquake in Lorca killed 12 people."
    peru = "A magnitude 6.4 earthquake struck Peru on Wednesday."
    return {
        "first": report_lorca(graph),
        "later": report(
            graph,
            Article(source="Costa Post", title="Lorca toll rises", published="2031-03-05", text=later),
            quake(date="Monday", location="Lorca", magnitude="5.2", deaths="12"),
        ),
        "peru": report(
            graph,
            Article(published="2031-04-10", text=peru),
            quake(date="Wednesday", location="Peru", magnitude="6.4"),
            confidence=0.6,
        ),
        "markup": report(
            graph,
            Article(
                id=MARKUP,
                source=MARKUP,
                title=MARKUP,
                published="2031-05-08",
                url=" JavaScript:document.title=1",
                text=f"Records of {MARKUP} were stolen in Lyon on Wednesday.",
            ),
            ("Databreach", "stolen", {"Victim": MARKUP, "Place": "Lyon", "Time": "Wednesday"}),
            domain="cyber",
        ),
        "skipped": report(graph, Article(text="Ein Erdbeben."), status="skipped", reason="It is German."),
        "failed": report(graph, Article(text="Some text."), status="failed", reason=f"ValueError: {MARKUP}"),
    }
