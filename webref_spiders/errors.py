"""Why a request was not sent."""

from datetime import datetime

from webref.errors import PageError, StoppedError


class NotNowError(PageError):
    """Nothing more is asked of the host, until then if that is known."""

    def __init__(self, reason: str, until: datetime | None = None) -> None:
        super().__init__(reason)
        self.until = until


class SilentHostError(NotNowError):
    """The host answers nothing, so the page has failed, whether or not it was asked for."""


class LeftForLaterError(NotNowError):
    """It says nothing of the page, and so is no failure."""


class RunStoppingError(LeftForLaterError, StoppedError):
    def __init__(self, reason: str = "stopped before the end") -> None:
        super().__init__(reason)
