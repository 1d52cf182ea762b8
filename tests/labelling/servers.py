"""A stand-in for a language model's server, on loopback, and replies made from labels that we have."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DOMAIN = """\
[events.Strike]
description = "Workers stop work to press a demand."
examples = ["Staff at [Norvane](employer) [walked out](Strike) in [Leeds](place).", "A clock will strike."]

[slots]
employer = "The firm whose staff strike."
place = "Where it happens."
"""


def mention(sentence, trigger, event="main", type="Strike", **slots):
    fillers = [{"slot": slot, "text": text} for slot, text in slots.items()]
    return {"sentence": sentence, "event": event, "type": type, "trigger": trigger, "fillers": fillers}


def reply(*mentions, main_sentences=()):
    return json.dumps({"mentions": mentions, "main_sentences": main_sentences})


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    return {
        "model": "stand-in",
        "choices": [choice],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20},
    }


def sentences(body):
    """The numbered sentences that a request shows."""
    return {int(at): text for at, text in re.findall(r"^\[(\d+)] (.*)", body["messages"][1]["content"], re.M)}


def find_strikes(body):
    found = ((at, re.search(r"at (\w+) walked out", text)) for at, text in sentences(body).items())
    return completion(reply(*(mention(at, "walked out", employer=one[1]) for at, one in found if one)))


def answer_from_labels(documents, type):
    """A function that answers as a faultless model would, about one event type of some documents."""
    by_sentences = {tuple(one.text[s.start : s.end] for s in one.sentences): one for one in documents}

    def answer(body):
        document = by_sentences[tuple(sentences(body).values())]
        labels = {label.id: label for label in (*document.entities, *document.triggers)}
        mentions, main = [], []
        for at, sentence in enumerate(document.sentences):

            def quotes(ids, sentence=sentence):
                inside = (labels[id] for id in ids if sentence.start <= labels[id].start < sentence.end)
                return [document.text[label.start : label.end] for label in inside]

            for event in (event for event in document.events if event.type == type):
                fillers = [{"slot": s, "text": text} for s in event.slots for text in quotes(event.slots[s])]
                for trigger in quotes(event.triggers) or ([""] if fillers else []):
                    name = "main" if event.main else "other1"
                    mentions.append(mention(at, trigger, name, type) | {"fillers": fillers})
                if event.main and sentence.segment == "main":
                    main.append(at)
        return completion(reply(*mentions, main_sentences=main)) | {"usage": None}

    return answer


class Llm(ThreadingHTTPServer):
    """It gives each of `errors` in turn, as (status, body, headers), and then what `answer` makes."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.answer = f"http://127.0.0.1:{self.server_port}/v1", answer
        self.errors, self.bodies, self.headers, self.paths = [], [], [], []

    def handle_error(self, *_):
        """A client that was killed leaves its connection broken."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        self.server.paths.append(self.path)
        errors = self.server.errors
        status, answer, headers = errors.pop(0) if errors else (200, self.server.answer(body), {})
        data = json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(answer=find_strikes):
    with Llm(answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
