"""What a screen has worked out and the next one needs. It may hold passwords, so it stays in memory."""

import secrets
import threading
import time
from typing import Annotated, TypeVar

from fastapi import Depends

from webref.web.context import Context

T = TypeVar("T")

_SECONDS = 3600
_PER_ACCOUNT = 6
_lock = threading.Lock()


class OwnDrafts:
    """One account's last few."""

    def __init__(self, context: Context) -> None:
        with _lock:
            state, now = context.request.app.state, time.monotonic()
            drafts: dict[str, tuple[int, float, object]] = getattr(state, "drafts", {})
            for token in [token for token, (_, at, _) in drafts.items() if now - at > _SECONDS]:
                del drafts[token]
            state.drafts = self._drafts = drafts
        self._owner = context.owner

    def keep(self, draft: object) -> str:
        token = secrets.token_urlsafe(12)
        with _lock:
            self._drafts[token] = (self._owner, time.monotonic(), draft)
            own = [token for token, (owner, _, _) in self._drafts.items() if owner == self._owner]
            for old in own[:-_PER_ACCOUNT]:
                del self._drafts[old]
        return token

    def get(self, token: str, kind: type[T]) -> T | None:
        owner, _, draft = self._drafts.get(token, (None, 0, None))
        return draft if owner == self._owner and isinstance(draft, kind) else None


Drafts = Annotated[OwnDrafts, Depends()]
