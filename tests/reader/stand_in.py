"""A chat endpoint whose model is a function, and a page to ask it about."""

import json
import re

from tests.support import Reply, html

ROUTE = "/v1/chat/completions"
TOKEN = "sk-made-up-4711"
TARGET, URL = "https://kite.example/guide", "https://diary.example/spring"
LINKED, NEXT, LAST = "I read the kite guide on the train.", "Lunch was a cold pie.", "The dog slept."
BODY = f"<h1>Spring</h1><p>{LINKED} {NEXT}</p><p>{LAST}</p>".replace(
    "kite guide", f"<a href='{TARGET}'>kite guide</a>"
)
FOOTER = "<footer>© 2026 Windward Inc. All rights reserved.</footer>"
PAGE = html(BODY + FOOTER, "Spring | Gale Notes")
SUMMARY = "The red kite is now cheaper."


def completion(content, **message):
    said = content if isinstance(content, str | None) else json.dumps(content)
    body = {"choices": [{"message": {"role": "assistant", "content": said, **message}}]}
    return Reply(json.dumps(body), content_type="application/json")


def refusal(status, message, **headers):
    return Reply(json.dumps({"error": {"message": message}}), status, "application/json", headers)


def text_of(seen):
    return json.loads(seen.body)["messages"][1]["content"]


def number_of(words, text):
    return int(re.search(rf"^(\d+) .*{re.escape(words)}", text, re.MULTILINE)[1])


def contrary(seen):
    """Answers that no built-in model would give."""
    text = text_of(seen)
    if "\nNames:" in text:
        return completion({"name": number_of("Gale Notes", text), "kind": "nonprofit"})
    if "⟦" in text:
        last = number_of(LAST if LAST in text else "⟦", text)
        return completion({"first": number_of("⟦", text), "last": last, "opinion": "page_complaint"})
    return completion({"opinion": "complaint", "summary": SUMMARY})


def serve(server, model=contrary, **settings):
    """The settings that ask this model about every case."""
    server.pages[ROUTE] = model
    given = {"url": server.origin, "token": TOKEN, "cases": "all"} | settings
    return {f"WEBREF_READER_{name.upper()}": value for name, value in given.items()}
