"""The language of a request, and the words for the codes that the store holds."""

import re
from functools import cache

from fastapi import Request

from webref.output.translation import LANGUAGES, Translator, translator
from webref.store.quotas import REFUSALS

# Any other code is its own English. The catalogue has both kinds in the context "code".
LABELS = {
    "about_link": '"about" link',
    "account": "matches the site's account on X",
    "address": "postal address",
    "app_name": "application name tag",
    "baseline": "first visits",
    "beside_copyright": "beside the copyright notice",
    "bottom_line": "foot of the page",
    "chunker": "name recogniser",
    "company_name": "company name line",
    "content_opinion": "Opinion of its content",
    "copyright": "copyright notice",
    "cue": '"written by" line',
    "deleted": "Deleted.",
    "description": "Description",
    "domain": "matches the domain",
    "feed_title": "feed title",
    "first_post": "first post",
    "home_link": "link to the front page",
    "image_alt": "an image's alt text",
    "json_ld": "JSON-LD",
    "json_ld_author": "JSON-LD author",
    "json_ld_organization": "JSON-LD organisation",
    "json_ld_owner": "JSON-LD owner",
    "json_ld_person": "JSON-LD person",
    "json_ld_publisher": "JSON-LD publisher",
    "json_ld_site": "JSON-LD site",
    "legal_name": "name with a legal form",
    "link": "links",
    "mail_queued": "The mail will be sent with the next run.",
    "meta": "meta tag",
    "meta_author": "author meta tag",
    "meta_copyright": "copyright meta tag",
    "meta_publisher": "publisher meta tag",
    "not_visited": "not visited yet",
    "open_graph": "Open Graph site name",
    "operator": '"operated by" line',
    "organiser": "organiser line",
    "owner": "owner line",
    "page_opinion": "Opinion of the page",
    "parent": "parent company line",
    "queued_again": "The alerts will be sent again with the next run.",
    "same_site": "same site",
    "saved": "Saved.",
    "self_introduction": "self-introduction",
    "site_of": '"welcome to" or "site of" line',
    "spelling": "Japanese form of the name",
    "test_sent": "The test was sent.",
    "title": "page title",
    "title_first": "start of the page title",
    "title_last": "end of the page title",
    "title_middle": "middle of the page title",
    "top_line": "top of the page",
    "webmaster": "webmaster line",
}

# Refusals of input that have blanks, as they are raised. The catalogue has them in the context "problem".
_PROBLEMS_WITH_BLANKS = (
    "'{text}' is not a mail address",
    "'{text}' is not a time zone, such as Asia/Tokyo, Europe/London or UTC",
    "a name has at most {n} characters",
    "a subscription has at most {n} recipients",
    "an account has at most {n} mail subscriptions",
    "at most {n} addresses can be given",
    "only the operator may send alerts through {scheme}://",
    "only the operator may set {name}= on a destination",
    "the age of a page to alert on is 1 to {n} days",
    "the host {host} does not exist",
    "{host} is a private address, which only the operator may send alerts to",
    *REFUSALS.values(),
)


def translator_for(request: Request) -> Translator:
    """In the language last chosen with `?lang=`, or else the browser's first that we have."""
    if request.query_params.get("lang") in LANGUAGES:
        request.session["lang"] = request.query_params["lang"]
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    return translator(
        next(code for code in (request.session.get("lang"), *accepted, "en") if code in LANGUAGES)
    )


def label(say: Translator, code: str) -> str:
    return say.pgettext("code", LABELS.get(code, code))


def problem_of(say: Translator, problem: str) -> str:
    for template in _PROBLEMS_WITH_BLANKS:
        if match := _pattern_of(template).fullmatch(problem):
            return say.pgettext("problem", template).format(**match.groupdict())
    return say.pgettext("problem", problem)


@cache
def _pattern_of(template: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.{1,300}?)", re.escape(template)))
