"""Does one step in a tab."""

import asyncio
import re

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from webref.errors import PageError
from webref.urls import resolve
from webref.watching.steps import Action, Step
from webref_spiders.rendering.script_tab import ScriptTab

# Other windows are not followed, so what would open in one opens here.
ONE_WINDOW = """
for (const type of ["click", "submit"])
  addEventListener(type, (event) => event.target.closest?.("a, form")?.setAttribute("target", "_self"), true);
window.open = (url) => { if (url) location.href = url; return window; };
"""
# Words that can be no list of tags, such as "Log in" or 次へ.
_WORDS = re.compile(r"(?=.*[^a-z1-6 -])[\w '!?-]+")
_PASSWORD = re.compile(r"passw|passcode|pass\b|pwd|(?<![a-z])pw(?![a-z])", re.IGNORECASE)
_NAMES_OF_A_FIELD = "field => [field.type, field.name, field.id].join(' ')"
_OPTIONAL_MILLISECONDS = 1000


class Hands:
    def __init__(self, tab: ScriptTab, site_url: str, patience: float) -> None:
        """`patience`: the seconds that an element is waited for."""
        self._tab = tab
        self._site_url = site_url
        self._timeout = patience * 1000

    async def sees(self, step: Step) -> bool:
        return await (await self._element(step)).count() > 0

    async def loses_sight_of(self, step: Step, seconds: float) -> bool:
        try:
            await (await self._element(step)).wait_for(state="hidden", timeout=seconds * 1000)
        except PlaywrightTimeoutError:
            return False
        await self._tab.settle()
        return True

    async def find(self, step: Step) -> bool:
        """Wait for the step's element, if it has one. False if an optional step's does not come."""
        if step.action in (Action.GO_TO, Action.PRESS) or step.seconds is not None:
            return True
        is_brief = step.optional and step.action is not Action.WAIT_FOR
        try:
            await (await self._element(step)).wait_for(
                timeout=_OPTIONAL_MILLISECONDS if is_brief else self._timeout
            )
        except PlaywrightTimeoutError:
            if step.optional:
                return False
            raise PageError(f"nothing visible matched within {self._timeout / 1000:.3g} s") from None
        return True

    async def is_password(self, step: Step) -> bool:
        return _PASSWORD.search(await (await self._element(step)).evaluate(_NAMES_OF_A_FIELD)) is not None

    async def do(self, step: Step) -> None:
        """Raises PageError, or Playwright's own."""
        if step.action is Action.GO_TO:
            await self._tab.go_to(resolve(self._site_url, step.target) or "")
            return
        try:
            await self._act(step)
        except PlaywrightTimeoutError:
            missing = (
                "has no such option, or is disabled"
                if step.action is Action.SELECT
                else "is covered or disabled"
            )
            raise PageError(f"the element {missing}") from None
        if step.action is not Action.FILL:
            await self._tab.settle()

    async def _act(self, step: Step) -> None:
        if step.seconds is not None:
            await asyncio.sleep(step.seconds)
            return
        if step.action is Action.PRESS:
            await self._tab.tab.keyboard.press(step.target)
            return
        element = await self._element(step)
        match step.action:
            case Action.CLICK:
                await element.click(trial=True, timeout=self._timeout)
                await element.click(timeout=0)  # it waits for the next page, which waits for its host's turn
            case Action.FILL:
                await element.fill(step.value or "", timeout=self._timeout)
            case Action.SELECT:
                await element.select_option(step.value, timeout=self._timeout)
            case Action.CHECK | Action.UNCHECK:
                await element.set_checked(step.action is Action.CHECK, timeout=self._timeout)

    async def _element(self, step: Step) -> Locator:
        """The first visible match. Of equal texts, a button's or a link's is meant before a heading's."""
        tab, selector = self._tab.tab, step.target
        if selector.startswith(("/", "./", "(", "xpath:")):
            selector = f"xpath={selector.removeprefix('xpath:')}"
        elif _WORDS.fullmatch(selector):
            selector = f"text={selector}"
        if step.action is Action.CLICK and selector.startswith("text="):
            name = selector.removeprefix("text=").strip("\"'")
            for exact in (True, False):
                for role in ("button", "link"):
                    control = tab.get_by_role(role, name=name, exact=exact)
                    if await control.count():
                        return control.first
        return tab.locator(selector).filter(visible=True).first


def reason_of(error: PlaywrightError) -> str:
    """Its first line. The rest is a log of the call, with the value that was typed."""
    return re.sub(r"^\w+\.\w+: (?:Error: )?", "", error.message.partition("\n")[0])
