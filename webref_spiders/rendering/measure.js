// Returns the document's size and the box of each text node and image, as JSON (a string crosses faster).
([hiddenSelector, textlessTags, withHtml]) => {
  const hidden = new Set(document.querySelectorAll(hiddenSelector));
  const textless = new Set(textlessTags);
  const range = document.createRange();
  const box = (rectangle, element) => {
    const style = getComputedStyle(element);
    if (!(rectangle.width || rectangle.height) || style.visibility === "hidden") return null;
    const { x, y, width, height } = rectangle;
    return [x + scrollX, y + scrollY, width, height].map(Math.round);
  };
  const texts = [];
  const images = [];
  // No TreeWalker: with scripts off, the browser will not call its filter.
  const pending = [document.documentElement];
  while (pending.length) {
    const node = pending.pop();
    // The same nodes as the page model leaves out, so that equal texts pair up in order.
    if (hidden.has(node) || textless.has(node.localName)) continue;
    if (node.localName === "img") {
      images.push([node.getAttribute("src") || "", box(node.getBoundingClientRect(), node)]);
    } else if (node.nodeType === Node.TEXT_NODE && node.data.trim()) {
      range.selectNodeContents(node);
      texts.push([node.data, box(range.getBoundingClientRect(), node.parentElement)]);
    }
    for (let child = node.lastChild; child; child = child.previousSibling) pending.push(child);
  }
  const root = document.scrollingElement || document.documentElement;
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
  const html = withHtml ? doctype + document.documentElement.outerHTML : "";
  return JSON.stringify({ width: root.scrollWidth, height: root.scrollHeight, texts, images, html });
}
