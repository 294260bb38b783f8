"""Apprise: which URLs are destinations, and sending to one."""

import logging
import re
import socket
from urllib.parse import SplitResult, parse_qsl, urlsplit

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat

from webref.addresses import is_private
from webref.alerts.addresses import addresses_in, through_server
from webref.alerts.webhooks import webhook_for
from webref.errors import InputError

# Apprise knows no limit for a plain webhook, and the strictest chat services take this many characters.
CHAT_LENGTH = 2000
MAIL_LENGTH = 50_000
SEND_SECONDS = 60

_MAIL = ("mailto", "mailtos")
# What other accounts than the operator's may use. Apprise can also write to syslog, D-Bus and the like.
_AT_GIVEN_HOST = (*_MAIL, "json", "jsons", "form", "forms", "xml", "xmls", "mmost", "mmosts")
_AT_FIXED_HOST = ("slack", "discord", "tgram", "line", "gchat", "pover")
# Other parameters name files on the server, or further hosts.
_HARMLESS_PARAMETER = re.compile(r"to|from|cc|bcc|name|user|pass|mode|smtp|format|method|channel|[+:-].+")
# Those in the address that the service gives its users.
_OWN_PARAMETERS = {
    "gchat": ("key", "token", "threadkey", "messagereplyoption"),
    "discord": ("thread", "wait"),
}
_DISCORD = re.compile(r"https://discord(app)?\.com/", re.IGNORECASE)

# Their logs quote the URL, secrets and all. Our warnings come from the result.
logging.getLogger("apprise").propagate = False
logging.getLogger("urllib3").propagate = False


def service_for(url: str, *, may_be_private: bool, mail_url: str | None = None) -> NotifyBase:
    """Raises InputError, which never quotes the URL."""
    if addresses := addresses_in(url):
        url, may_be_private = through_server(addresses, mail_url), True  # the operator chose the server
    asset = AppriseAsset(app_id="webref", app_desc="webref", http_redirects=may_be_private)
    url = _in_apprises_words(url)
    service = Apprise.instantiate(url, asset)
    # An https:// address of a service that Apprise knows gets that service's own kind of message.
    is_known = service is not None and url.lower().startswith("http")
    if not is_known and (webhook := webhook_for(url, asset)):
        service, url = webhook
    if service is None:
        raise InputError("not an Apprise URL, such as mailto://..., slack://... or a webhook's https://...")
    if not may_be_private:
        _refuse_private(service, url)
    return service


def _in_apprises_words(url: str) -> str:
    """Discord's own address names a thread by `thread_id`, which Apprise would drop."""
    return re.sub(r"(?<=[?&])thread_id=", "thread=", url) if _DISCORD.match(url) else url


def _refuse_private(service: NotifyBase, url: str) -> None:
    scheme = _scheme(service)
    if scheme not in (*_AT_GIVEN_HOST, *_AT_FIXED_HOST):
        raise InputError(f"only the operator may send alerts through {scheme}://")
    for name, _ in parse_qsl(urlsplit(url).query.replace("+", "%2B").replace(";", "&")):
        if not _HARMLESS_PARAMETER.fullmatch(name) and name.lower() not in _OWN_PARAMETERS.get(scheme, ()):
            raise InputError(f"only the operator may set {name}= on a destination")
    if scheme in _AT_GIVEN_HOST:
        host = str(getattr(service, "smtp_host", None) or service.host).strip("[]")
        try:
            addresses = {str(found[4][0]) for found in socket.getaddrinfo(host, None)}
        except (OSError, UnicodeError):
            raise InputError(f"the host {host} does not exist") from None
        if any(map(is_private, addresses)):
            raise InputError(f"{host} is a private address, which only the operator may send alerts to")


def _masked(service: NotifyBase) -> SplitResult:
    return urlsplit(str(service.url(privacy=True)))  # type: ignore[no-untyped-call]


def _scheme(service: NotifyBase) -> str:
    return _masked(service).scheme


def shown_url(service: NotifyBase) -> str:
    """Enough to tell destinations apart. A webhook's path and query are often its secret."""
    parts = _masked(service)
    if _scheme(service) in _AT_GIVEN_HOST:
        path = re.split(r"\?|%3F", parts.path)[0]
        return f"{parts.scheme}://{parts.netloc}/…{path.rstrip('/')[-4:]}"
    return f"{parts.scheme}://{parts.netloc}{parts.path}"


def is_mail(service: NotifyBase) -> bool:
    return _scheme(service) in _MAIL


def room_in(service: NotifyBase) -> int:
    return min(int(service.body_maxlen), MAIL_LENGTH if is_mail(service) else CHAT_LENGTH)


def send(service: NotifyBase, title: str, body: str) -> str | None:
    """Why it failed, or None. Declared as text, the body is escaped for HTML and Markdown services."""
    with Apprise(service).notify(
        body,
        title,
        body_format=NotifyFormat.TEXT,
        interpret_escapes=False,
        timeout=SEND_SECONDS,
        log_level=logging.WARNING,
    ) as result:
        return None if result else next((entry.message for entry in result.logs()), "no answer in time")
