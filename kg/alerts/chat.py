"""Sending alerts to chat services and by mail, through Apprise."""

import re
from collections.abc import Callable
from copy import copy
from functools import partial

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat
from apprise.plugins.email import NotifyEmail

from extract.errors import KgError
from kg.alerts.delivery import Trouble, deliver
from kg.alerts.following import Alert
from kg.alerts.messages import Line, body, subject
from kg.events.markup import inert

# Apprise knows the addresses that Slack, Discord and Teams hand out, but not Mattermost's.
_MATTERMOST = re.compile(r"http(s?)://([^?]+)/hooks/(\w+)/?(\?.*)?")
# Its log is the only place where it gives a reply's status.
_STATUS = re.compile(r"error=(\d{3})\b")


def find_service(url: str) -> NotifyBase:
    """Apprise's service for an address. The error leaves the address out, since it holds a secret."""
    if mattermost := _MATTERMOST.fullmatch(url.strip()):
        url = mattermost.expand(r"mmost\1://\2/\3\4")
    # With no pictures, which readers' programs would fetch from Apprise's site.
    asset = AppriseAsset(app_id="kg", app_desc="kg", image_url_mask="", image_url_logo="")
    if (service := Apprise.instantiate(url.strip(), asset)) is None:
        raise KgError(
            "That is no address of a chat service or of mail. Give the webhook's address from Slack, "
            "Discord, Mattermost or Teams, or one like mailtos://USER:PASSWORD@HOST?to=ADDRESS."
        )
    # After a redirect the message would be dropped, and the login page's "200 OK" taken for a delivery.
    service.redirects = False
    return service


def _each_recipient(service: NotifyBase) -> list[NotifyBase]:
    """One mailbox that fails must not make the others get a mail at every try."""
    if not isinstance(service, NotifyEmail) or len(service.targets) < 2:
        return [service]
    copies = [copy(service) for _ in service.targets]
    for one, target in zip(copies, service.targets, strict=True):
        one.targets = [target]
    return list(copies)


def _as_text(line: Line, clean: Callable[[str], str]) -> str:
    return f"{clean(line.text)} {line.address}" if line.address else clean(line.text)


def _as_markdown(line: Line) -> str:
    return f"[{inert(line.text)}]({line.address})" if line.address else inert(line.text)


def _try_once(service: NotifyBase, alert: Alert) -> Trouble | None:
    clean: Callable[[str], str] = str if isinstance(service, NotifyEmail) else inert
    if service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.MARKDOWN:  # Teams takes no plain text
        text, form = "\n\n".join(map(_as_markdown, body(alert))), NotifyFormat.MARKDOWN
    else:
        text, form = "\n".join(_as_text(line, clean) for line in body(alert)), NotifyFormat.TEXT
    if result := Apprise(service).notify(text, clean(subject(alert)), body_format=form):
        return None
    reason = next((entry.message for entry in result.logs()), "it gave no reason")
    if status := _STATUS.search(reason):
        return Trouble(f"answered HTTP {status[1]}", int(status[1]))
    return Trouble(f"did not take the alert ({reason.rstrip('.')})")


class Chat:
    """A chat channel, a mailbox, or anything else that Apprise can reach."""

    def __init__(self, url: str, pause: Callable[[float], None], tell: Callable[[str], None]) -> None:
        self._services = _each_recipient(find_service(url))
        self._pause, self._tell = pause, tell

    def send(self, alert: Alert) -> None:
        for service in self._services:
            deliver(str(service.service_name), partial(_try_once, service, alert), self._pause, self._tell)
