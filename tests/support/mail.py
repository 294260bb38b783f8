"""A mail server on loopback that takes nothing without TLS and a login."""

import email
import email.policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.server import self_signed
from tests.support.services import free_port

PASSWORD = "sesame"


class MailServer:
    """`certificate` is the file that a client must trust. `messages` are (recipient, message)."""

    def __init__(self, folder):
        self.certificate = folder / "smtp.pem"
        self.messages, self.refused, self.on_message = [], set(), lambda: None
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=free_port(),
            ready_timeout=60,
            tls_context=self_signed(self.certificate),
            require_starttls=True,
            auth_required=True,
            authenticator=lambda *given: AuthResult(
                success=given[-1].password == PASSWORD.encode(), handled=False
            ),
        )

    def url(self, to="desk@mihon.example", password=PASSWORD):
        return (
            f"mailtos://webref:{password}@127.0.0.1:{self._controller.port}?from=webref@mihon.example&to={to}"
        )

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refused:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.messages += [(recipient, message) for recipient in envelope.rcpt_tos]
        self.on_message()
        return "250 OK"

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()
