"""E-mail messages."""

import email
import email.policy
import re
from email.message import EmailMessage
from typing import cast

from extract.errors import InputError
from extract.readers.decoding import decode, in_utf8, without_byte_order_mark
from extract.readers.news.fields import Fields
from extract.readers.news.markup import html_paragraphs, plain_paragraphs
from extract.readers.news.records import Found, story

_SIGNATURE = re.compile(r"^-- (?:\n.*){,12}\Z", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)


def _paragraphs(message: EmailMessage, kind: str) -> list[str]:
    if (part := message.get_body((kind,))) is None:
        return []
    try:
        text = decode(in_utf8(cast(bytes, part.get_payload(decode=True)), part.get_content_charset()))
    except UnicodeError:
        raise InputError("its text is not in the encoding that it declares. Save it again.") from None
    if kind == "html":
        return html_paragraphs(text)
    return plain_paragraphs(_QUOTE_MARKS.sub("", _SIGNATURE.sub("", text)))


def _record(message: EmailMessage) -> Fields | None:
    # The plain form may only say that the message is in HTML.
    plain, html = _paragraphs(message, "plain"), _paragraphs(message, "html")
    body = html if len("".join(html).split()) > 2 * len("".join(plain).split()) else plain
    if not body:
        return None
    subject = " ".join(str(message.get("subject", "")).split()) or None
    sent = getattr(message.get("date"), "datetime", None)
    return {"title": subject, "published": sent and sent.isoformat(), "text": story(subject, body)}


def read_mail(data: bytes) -> list[Found]:
    """A message, and each one that it forwards as an attachment, which has its own date."""
    # Spaces added to the ends of lines would hide the encoding. One belongs to the signature's mark.
    lines = without_byte_order_mark(data).lstrip().splitlines()
    tidy = b"\n".join(line if line == b"-- " else line.rstrip() for line in lines)
    outer = email.message_from_bytes(tidy, policy=email.policy.default)
    attached = (part.get_payload(0) for part in outer.walk() if part.get_content_type() == "message/rfc822")
    records = [_record(cast(EmailMessage, message)) for message in (outer, *attached)]
    if not any(records):
        raise InputError("the message has no text. Save its attachments, and give those.")
    return [(None, record) for record in records if record]
