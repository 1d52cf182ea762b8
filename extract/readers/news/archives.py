"""Exports of the news archives Nexis and Factiva, which hold many articles in one text.

They are split by their wording, which is the same whether they were saved as text, HTML, Word or PDF.
"""

import re
from collections.abc import Callable

from extract.errors import InputError
from extract.readers.dates import date_in
from extract.readers.news.fields import Fields
from extract.readers.news.records import Found, story


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\S\n]*+(?:{pattern})[^\S\n]*+$", re.MULTILINE)


_NEXIS_START = _line(
    r"(?:FOCUS - )?\d+ (?:of|de|sur|von) \d+ DO[CK]UMENT[OE]?S?|Do[ck]umento? \d+ (?:de|sur|von) \d+"
)
_NEXIS_HEAD = re.compile(
    r"(?:BYLINE|SECTION|LENGTH|SOURCE|SERIES|EDITION|AUTEUR|RUBRIQUE|LONGUEUR|AUTOR|SECCI[OÓ]N|LONGITUD|EXTENSI[OÓ]N"
    r"|RUBRIK|LÄNGE|(?P<dateline>DATELINE|ORIGINE-DEPECHE)|(?P<lead>HIGHLIGHT|ENCART)) ?: ?"
)
_NEXIS_TAIL = re.compile(
    r"(?:LOAD-DATE|LANGUAGE|GRAPHIC|SUBJECT|URL|NOTES|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|CORRECTION-DATE"
    r"|DATE-CHARGEMENT|LANGUE|GRAPHIQUE|SUJET|SOCIETE|ORGANISATION|LOCALISATION-GEO|TYPE-PUBLICATION"
    r"|FECHA-CARGA|IDIOMA|SPRACHE|GRAFIK) ?:|Copyright \d{4}"
)
_UNI_END = _line("End of Document|Fin du document|Fin del documento|Ende des Dokuments")
_UNI_BODY = _line("Body|Corps|Cuerpo|Text[eo]?")
_UNI_TAIL = _line(
    r"Graphic|Classification|Notes|Correction|(?:Load-Date|Date de chargement|Fecha de carga)\s?:.*"
)
_FACTIVA_END = _line(r"(?:AN\s+)?Do[ck]umento? (\w{3,12}\d{8}\w{9})")
_FACTIVA_LENGTH = _line(r"(?:WC\s+)?\d[\d,. ]{,8} (?:words|mots|palabras|Wörter|parole|palavras)")
_FACTIVA_BODY = re.compile(r"^[^\S\n]*+(?:LP|TD)(?:\s|$)", re.MULTILINE)
_FACTIVA_TAIL = _line(r"(?:CO|IN|NS|RE)(?:\s+\w+ : .*)?|(?:RF|ART|CT|IPC|IPD|PUB)(?:\s.*)?")
_COPYRIGHT = re.compile(r"(?:CY )?(?:\(c\)|©|Copyright\b)", re.IGNORECASE)
_CLOCK = re.compile(r"\d\d?:\d\d\b.{,8}")
_HEAD_LINES = 12


def _parts(text: str, separator: str = r"\n\s*\n") -> list[str]:
    return [" ".join(part.split()) for part in re.split(separator, text) if part.strip()]


def _day(line: str) -> str | None:
    found = date_in(line[:200])
    return found[1] if found else None


def exported_article(
    title: str | None, source: str | None, dated: str | None, body: list[str], number: str | None = None
) -> Fields | InputError:
    """An article of an export. `dated` is the line that holds its date, and `number` the archive's id."""
    if not (text := story(title, body)):
        return InputError("the exported article has no text.")
    return {
        "id": number,
        "source": source,
        "title": title,
        "published": _day(dated or ""),
        "text": text,
        "summary_only": not body,
    }


def _nexis(text: str) -> Fields | InputError:
    """The publisher, the date, the headline, fields such as BYLINE, the body, and more fields."""
    parts = _parts(text)
    # A publisher that is shown by its logo has no line, and a magazine's date has no day.
    at = next((at for at, part in enumerate(parts[:3]) if _day(part)), 1)
    holders = (
        re.match(r"Copyright \d{4},? (.+?)(?: All Rights| Tous Droits|$)", part) for part in parts[::-1]
    )
    source = parts[0] if at and parts else next((found[1] for found in holders if found), None)
    title, dateline, body = None, "", list[str]()
    for number, part in enumerate(parts[at + 1 :]):
        field = _NEXIS_HEAD.match(part) if number < _HEAD_LINES else None
        if _NEXIS_TAIL.match(part):
            break
        if field is None and number == 0:
            title = part
        elif field is None:
            body.append(dateline + part)
            dateline = ""
        elif field["lead"]:
            body.append(part[field.end() :])
        elif field["dateline"]:
            dateline = f"{part[field.end() :]} — "
    return exported_article(title, source, " ".join(parts[at : at + 1]), body)


def _nexis_uni(text: str, _number: str | None) -> Fields | InputError:
    """The headline, the publisher, the date, fields, "Body", the body. A cover page may come before it."""
    head, *rest = _UNI_BODY.split(text, maxsplit=1)
    lines = _parts(head, "\n")[-2 * _HEAD_LINES :]
    is_field = re.compile(r"[^\W\d][\w -]{2,20}:|Copyright\b|©").match
    dated = (at for at in reversed(range(2, len(lines))) if not is_field(lines[at]) and _day(lines[at]))
    fields = (at - 1 for at in range(3, len(lines)) if re.match(r"Copyright|Section:|Length:", lines[at]))
    if (at := next(dated, None) or next(fields, None)) is None:
        return InputError("the exported article has no headline, publisher and date above its text.")
    body = _parts(_UNI_TAIL.split("".join(rest), maxsplit=1)[0])
    return exported_article(lines[at - 2], lines[at - 1], lines[at], body)


def _factiva(text: str, number: str | None) -> Fields | InputError:
    """In an export with indexing, each field follows a code such as HD. Otherwise they go by order."""
    head, *rest = _FACTIVA_BODY.split(text)
    coded = dict(re.findall(r"(?m)^[^\S\n]*+(HD|PD|SN)\s+(\S.*)", head))
    if "PD" in coded:
        body = _parts(_FACTIVA_TAIL.split("\n\n".join(rest), maxsplit=1)[0])
        title, source = (coded.get(code, "").strip() or None for code in ("HD", "SN"))
        return exported_article(title, source, coded["PD"], body, number)
    if not (length := _FACTIVA_LENGTH.search(text)):
        return InputError("the exported article has no word count and date above its text.")
    # A section and an author may stand around the headline, and are shorter.
    title = max(_parts(text[: length.start()], "\n")[-3:], key=_headline_length, default=None)
    lines = [line for line in _parts(text[length.end() :], "\n") if not _CLOCK.fullmatch(line)]
    notices = (at for at, line in enumerate(lines[:_HEAD_LINES]) if at > 1 and _COPYRIGHT.search(line))
    body = lines[next(notices, 3) + 1 :]  # after the date, the publisher, its code and the language
    dated, source = (*lines, None, None)[:2]
    return exported_article(title, source, dated, body, number)


def _headline_length(line: str) -> int:
    return 0 if re.match(r"(By|Par|Por|Von) ", line) else len(line)


def _ended_by(
    text: str,
    end: re.Pattern[str],
    sign: re.Pattern[str],
    read: Callable[[str, str | None], Fields | InputError],
) -> list[Fields | InputError]:
    """The articles that each end in a line like `end`. `sign` is a line that every article has."""
    articles, start = [], 0
    if not sign.search(text):
        return []
    for found in end.finditer(text):
        articles.append(read(text[start : found.start()], found[1] if end.groups else None))
        start = found.end()
    if articles and sign.search(text, start):
        articles.append(InputError("the export is cut short, so its last article was left out."))
    return articles


def is_export(text: str) -> bool:
    """Whether it has a line that parts the articles of an export."""
    return any(mark.search(text) for mark in (_NEXIS_START, _UNI_END, _FACTIVA_END))


def split_export(text: str) -> list[Found]:
    """The articles of an export, or none if the text is not one."""
    text = re.sub(r"\r\n?|\f", "\n", text)
    articles = (
        [_nexis(part) for part in _NEXIS_START.split(text)[1:]]
        or _ended_by(text, _UNI_END, _UNI_BODY, _nexis_uni)
        or _ended_by(text, _FACTIVA_END, _FACTIVA_LENGTH, _factiva)
    )
    return [
        (None, InputError(f"article {number}: {one}") if isinstance(one, InputError) else one)
        for number, one in enumerate(articles, 1)
    ]
