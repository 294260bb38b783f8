// Shows the marked page in a site's form, and turns a chosen part into a line of its options.
{
  const form = document.querySelector("#site");
  const [section, show, status, shown, picked, excerpt, choices] =
    ["look", "show", "status", "shown", "picked", "excerpt", "choices"].map((id) => document.getElementById(id));
  const says = section.dataset;
  const SELECTORS = ["include", "drop"];
  const EXCERPT = 120;

  let part = null;
  let narrower = []; // the parts that "Wider" has come from
  let words = "";
  let asked = 0; // only the latest request's reply is used
  let checked = selectors(); // as they were last tried on the page, or saved

  function selectors() {
    return SELECTORS.map((name) => form.elements[name].value.trim()).join("\0");
  }
  const page = () => shown.querySelector(".marked");
  const button = (name) => picked.querySelector(`[data-add=${name}], [data-move=${name}]`);
  const linesOf = (name) => form.elements[name].value.split("\n").map((line) => line.trim()).filter(Boolean);

  async function post(url, fields) {
    const body = new URLSearchParams(new FormData(form));
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    return fetch(url, { method: "POST", body, redirect: "error" });
  }

  async function mark({ anew = false } = {}) {
    const [turn, before, tried] = [++asked, page(), selectors()];
    const look = anew ? "" : (before?.dataset.look ?? "");
    if (!look) status.textContent = says.fetching;
    section.ariaBusy = "true";
    let html = null;
    try {
      const reply = await post(show.formAction, { inline: 1, look });
      if (reply.ok || reply.status === 422) html = await reply.text();
    } catch {}
    if (turn !== asked) return;
    section.ariaBusy = "false";
    checked = tried;
    if (html === null) return void (status.textContent = says.failed);
    const [top, hadFocus] = [before?.scrollTop ?? 0, picked.contains(document.activeElement)];
    const last = part?.dataset.part;
    choose(null);
    shown.innerHTML = html; // our own template, which escapes the page's text
    status.textContent = page() ? says.hint : "";
    for (const match of shown.querySelectorAll(".matches li")) {
      match.append(Object.assign(document.createElement("button"), { type: "button", textContent: says.remove }));
    }
    if (!page()) return;
    page().scrollTop = top;
    page().dataset.last = last ?? "";
    if (hadFocus) page().focus({ preventScroll: true });
  }

  async function choose(next, selected = "") {
    part?.classList.remove("picked");
    [part, words] = [next, selected];
    picked.hidden = !part;
    if (!part) return;
    part.classList.add("picked");
    const text = words || part.innerText.replace(/\s+/g, " ").trim();
    excerpt.textContent = text.length > EXCERPT ? `${text.slice(0, EXCERPT)}…` : text;
    // A phrase is looked for within one line.
    words ||= part.innerText.trim().includes("\n") || text.length > EXCERPT ? "" : text;
    button("ignore_words").disabled = !/\p{L}/u.test(words);
    button("wider").disabled = !part.parentElement.dataset.part;
    button("narrower").disabled = !part.querySelector("[data-part]");
    choices.replaceChildren();
    for (const name of SELECTORS) button(name).disabled = true;
    if (page().dataset.kind === "feed") return;
    await new Promise((resolve) => setTimeout(resolve, 120)); // an arrow key may be held down
    if (part !== next) return;
    const reply = await post("/sites/pick", { look: page().dataset.look, part: next.dataset.part }).catch(() => null);
    const found = reply?.ok ? await reply.json() : [];
    if (part !== next) return;
    if (!found.length) status.textContent = says.failed;
    choices.replaceChildren(...found.map(asRadio));
    for (const name of SELECTORS) button(name).disabled = !found.length;
  }

  function asRadio({ selector, basis, matches }, place) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const text = make("span", { textContent: `${says[basis] ?? says.own}${matches > 1 ? ` (${matches})` : ""} ` });
    text.append(make("code", { textContent: selector }));
    const label = make("label", { className: "tick" });
    label.append(make("input", { type: "radio", name: "choice", value: selector, checked: !place }), text);
    return label;
  }

  function setLines(name, lines) {
    const field = form.elements[name];
    field.value = [...new Set(lines)].join("\n");
    field.rows = lines.length + 2;
  }

  function move(way) {
    const lines = () => [...page().querySelectorAll("[data-part]:has(> :is(.watched, .noise, .ignored, .out))")];
    const from = part ?? page().querySelector(`[data-part="${page().dataset.last}"]`);
    const lies = (one, side) => (from.compareDocumentPosition(one) & ~Node.DOCUMENT_POSITION_CONTAINED_BY) === side;
    const next = {
      wider: () => part?.parentElement.closest("[data-part]"),
      narrower: () => narrower.pop() ?? part?.querySelector("[data-part]"),
      next: () => lines().find((one) => !from || lies(one, Node.DOCUMENT_POSITION_FOLLOWING)),
      previous: () => lines().findLast((one) => !from || lies(one, Node.DOCUMENT_POSITION_PRECEDING)),
    }[way]();
    if (!next) return;
    if (way === "wider") narrower.push(part);
    else if (way !== "narrower") narrower = [];
    choose(next);
    next.scrollIntoView({ block: "nearest" });
  }

  const selectedWords = () => {
    const selection = getSelection();
    const text = page()?.contains(selection.anchorNode) ? selection.toString().trim() : "";
    return text.includes("\n") ? "" : text;
  };

  show.addEventListener("click", (event) => {
    event.preventDefault();
    if (form.reportValidity()) mark({ anew: true });
  });

  shown.addEventListener("click", ({ target }) => {
    const match = target.closest(".matches button")?.parentElement.dataset;
    if (match) {
      // One line may hold several ids, each of which is listed by itself.
      const others = (line) => (line === match.line ? [] : line.split(/\s*,\s*/).includes(match.line) ? line.split(/\s*,\s*/) : [line]);
      setLines(match.option, linesOf(match.option).flatMap(others).filter((line) => line !== match.line));
      show.focus({ preventScroll: true });
      mark();
    } else if (target.closest("[data-part]") && !selectedWords()) {
      narrower = [];
      choose(target.closest("[data-part]"));
    }
  });

  document.addEventListener("selectionchange", () => {
    const selected = selectedWords();
    const holder = selected && getSelection().anchorNode.parentElement.closest("[data-part]");
    if (holder) choose(holder, selected);
  });

  section.addEventListener("keydown", (event) => {
    const way = { ArrowDown: "next", ArrowUp: "previous", ArrowLeft: "wider", ArrowRight: "narrower" }[event.key];
    if (event.key === "Escape" && part) {
      choose(null);
      page().focus();
    } else if (event.target !== page()) {
      return;
    } else if (way) {
      move(way);
    } else if (event.key === "Enter" && part) {
      (choices.querySelector(":checked") ?? picked.querySelector("button:enabled")).focus();
    } else {
      return;
    }
    event.preventDefault();
  });

  // Enter on a choice must not save the form.
  choices.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

  picked.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.move === "none") {
      choose(null);
      page().focus({ preventScroll: true });
    } else if (dataset.move) {
      move(dataset.move);
    } else if (dataset.add) {
      const line = SELECTORS.includes(dataset.add) ? choices.querySelector(":checked").value : words;
      // A part is watched or left out, never both.
      for (const name of SELECTORS) setLines(name, linesOf(name).filter((one) => one !== line));
      setLines(dataset.add, [...linesOf(dataset.add), line]);
      mark();
    }
  });

  section.addEventListener("change", ({ target }) => target.matches("textarea") && page() && mark());

  // Selectors that were typed blind are tried once before they are saved.
  let accepted = checked;
  form.addEventListener("submit", async (event) => {
    if (selectors() === accepted || !selectors().replace("\0", "")) return;
    event.preventDefault();
    accepted = selectors();
    if (checked !== accepted) await mark();
    if (!shown.querySelector(".matches .bad")) return form.submit();
    status.textContent = says.warning;
    section.scrollIntoView();
  });

  if (location.hash === "#look") mark();
}
