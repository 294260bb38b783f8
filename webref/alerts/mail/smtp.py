"""Mail through the server that an alert URL names, under the same rules.

Apprise reads the URL and makes the connection. The message is ours, since its text part would have no links.
"""

import smtplib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid
from typing import Any

from apprise.plugins.email.smtp import AppriseSMTPController

from webref.alerts.addresses import addresses_in
from webref.alerts.services import SEND_SECONDS, is_mail, service_for
from webref.errors import InputError, WebrefError
from webref.text.cleaning import printable, shortened

MAX_RECIPIENTS = 50
_MAX_REASON = 200
# Any server takes seven-bit lines, and none has to recode them.
_POLICY = SMTP.clone(cte_type="7bit")


@dataclass(frozen=True)
class Attachment:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    html: str
    attachments: Sequence[Attachment] = ()


class Mailer:
    def __init__(self, url: str, *, may_be_private: bool, mail_url: str | None = None) -> None:
        """Raises InputError, which never quotes the URL."""
        how = "give the mail server's URL, as in mailtos://user:password@mihon.example?to=desk@mihon.example"
        if not (addresses_in(url) or url.lower().startswith(("mailto://", "mailtos://"))):
            raise InputError(how)
        service: Any = service_for(url, may_be_private=may_be_private, mail_url=mail_url)
        self._service = service
        if not is_mail(service) or service.invalid_targets or not service.targets:
            raise InputError(f"a recipient is not a mail address; {how}")
        if service.pgp_mode != "no":
            raise InputError("digests and reports cannot be signed or encrypted with PGP")
        self._to = [address for _, address in service.targets]
        self.recipients: list[str] = sorted({*self._to, *service.cc, *service.bcc})
        if len(self.recipients) > MAX_RECIPIENTS:
            raise InputError(f"a subscription has at most {MAX_RECIPIENTS} recipients")
        self._message(Letter("", "", ""))

    def send(self, letter: Letter, recipients: Sequence[str]) -> Iterator[str]:
        """Yields each recipient as the server takes its copy. Raises WebrefError unless it takes them all."""
        service, message = self._service, self._message(letter)
        refused = []
        try:
            with AppriseSMTPController(
                service.smtp_host,
                service.port,
                service.secure_mode,
                service.user,
                service.password,
                service.verify_certificate,
                SEND_SECONDS,
            ) as server:
                for recipient in recipients:
                    if server.sendmail(service.from_addr[1], [recipient], message):
                        yield recipient
                    else:
                        refused.append(recipient)
        except smtplib.SMTPAuthenticationError:
            raise WebrefError(f"{service.smtp_host} refused the user name or password") from None
        except UnicodeError:
            raise WebrefError("the user name, the password and the addresses must be in ASCII") from None
        except (OSError, RuntimeError) as error:
            reason = shortened(printable(str(getattr(error, "strerror", None) or error)), _MAX_REASON)
            raise WebrefError(f"cannot send through {service.smtp_host}: {reason}") from None
        if refused:
            raise WebrefError(f"{service.smtp_host} did not take the mail for {', '.join(refused)}")

    def _message(self, letter: Letter) -> str:
        service, message = self._service, EmailMessage(_POLICY)
        name, sender = service.from_addr
        headers = {
            "Subject": " ".join(letter.subject.split()),
            "To": ", ".join(self._to),
            "Cc": ", ".join(sorted(service.cc - service.bcc)),
            "Reply-To": ", ".join(sorted(service.reply_to)),
            "Date": datetime.now().astimezone(),
            "Message-ID": make_msgid(domain=sender.rpartition("@")[2]),
            "Auto-Submitted": "auto-generated",  # no out-of-office replies
        }
        try:
            message["From"] = Address(name or "webref", addr_spec=sender)
            for header, value in (*headers.items(), *service.headers.items()):
                if value:
                    message[header] = value
        except ValueError:
            raise InputError("the URL has an address or header that mail cannot carry") from None
        message.set_content(letter.text)
        message.add_alternative(letter.html, subtype="html")
        for one in letter.attachments:
            kind, subtype = one.media_type.split("/")
            charset = {"charset": "utf-8"} if kind == "text" else {}
            message.add_attachment(one.content, kind, subtype, filename=one.name, params=charset)
        return message.as_string()
