"""CASIE: a JSON file for each article. Each event mention is an event, and its hopper is its `coref`."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from pydantic import AliasPath, Field

from extract.documents import Event, Record
from extract.readers.corpora.draft import EVENT_LAYERS, Draft, Found, slots_of
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.notices import Notices


class _Nugget(Record):
    start: int = Field(alias="startOffset")
    end: int = Field(alias="endOffset")
    text: str


class _Argument(_Nugget):
    type: str
    role: str = Field(validation_alias=AliasPath("role", "type"))


class _Mention(Record):
    subtype: str
    realis: str
    nugget: _Nugget
    argument: tuple[_Argument, ...] = ()


class _Hopper(Record):
    events: list[_Mention]


class _Info(Record):
    title: str | None = None
    date: str = ""
    link: str | None = None


class _Article(Record):
    content: str
    info: _Info = _Info()
    hoppers: list[_Hopper] = Field(default=[], validation_alias=AliasPath("cyberevent", "hopper"))


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Found]:
    for record in records:
        article = record.parse(_Article)
        id = record.file.path.stem if record.number == 1 else record.default_id
        fields = {"lang": "en", "title": article.info.title, "url": article.info.link}
        try:
            fields["published"] = datetime.strptime(article.info.date, "%Y_%m_%d").date().isoformat()
        except ValueError:
            notices.add("Documents with no readable date", record.file.name)
        draft = Draft(record.file.name, id, article.content, EVENT_LAYERS, fields)
        mentions = [(at, mention) for at, hopper in enumerate(article.hoppers) for mention in hopper.events]
        for hopper, mention in sorted(mentions, key=lambda pair: pair[1].nugget.start):
            nugget, realis = mention.nugget, mention.realis
            if realis == "General":
                notices.add("Realis General read as Generic", record.file.name)
                realis = "Generic"
            trigger = draft.label("triggers", mention.subtype, nugget.start, nugget.end, nugget.text)
            slots = slots_of(
                (one.role, draft.label("entities", one.type, one.start, one.end, one.text))
                for one in mention.argument
            )
            draft.events.append(
                Event(
                    type=mention.subtype,
                    triggers=(trigger,),
                    slots=slots,
                    attributes={"realis": realis},
                    coref=f"h{hopper}",
                )
            )
        yield record.file, draft.finish(notices)
