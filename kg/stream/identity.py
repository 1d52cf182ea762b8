"""An article's identity: what its publisher calls it. Several stories may come to share one."""

from urllib.parse import urlsplit

from extract.documents import Article
from kg.hashing import digest

_TRACKING = ("utm_", "fbclid=", "gclid=", "mc_cid=", "mc_eid=", "at_medium=", "at_campaign=", "xtor=")


def canonical_url(url: str) -> str | None:
    """The address without what varies between copies of one link. None if it names no single page."""
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return None
    path = parts.path.rstrip("/")
    parameters = sorted(p for p in parts.query.split("&") if p and not p.lower().startswith(_TRACKING))
    # A fragment can name one post of a live page, so only a tracking one is dropped.
    fragment = "" if parts.fragment.lower().startswith(_TRACKING) else parts.fragment
    if not (path or parameters or fragment):
        return None  # a site's front page, which would make all its articles one
    place = host.removeprefix("www.") + ("" if port in (None, 80, 443) else f":{port}")
    return f"{place}{path}?{'&'.join(parameters)}#{fragment}"


def is_front_page(name: str | None) -> bool:
    return name is not None and name.lower().startswith(("http://", "https://")) and not canonical_url(name)


def text_digest(text: str) -> str:
    """Equal for copies that differ only in line endings or spacing."""
    return digest(" ".join(text.split()))


def identity_of(article: Article) -> str:
    """It is also the key of the first story that is stored under it."""
    if article.source and article.id:
        return digest("source", article.source, article.id)
    if article.url and (url := canonical_url(article.url)):
        return digest("url", url, None if article.id == article.url else article.id)
    return digest("text", article.source, text_digest(article.text))


def key_beside(identity: str, first_text_digest: str, published: str | None) -> str:
    """The key of a story whose identity another story already has."""
    return digest("beside", identity, first_text_digest, published)
