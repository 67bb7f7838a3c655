// Builds elements and keeps the page in step with them. Text only ever becomes a text node, never markup.

const SVG_TAGS = new Set(["svg", "path", "rect", "line", "text", "title"]);

export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  Object.entries(attributes).filter(([, value]) => value != null).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children.flat(2).filter(child => child != null && child !== false && child !== ""));
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

const alike = (old, fresh) => old.nodeName === fresh?.nodeName;

/** Changes only what differs, so that a selection or a scroll position elsewhere stays. */
function patch(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  before.slice(after.length).forEach(node => node.remove());
  after.forEach((node, i) => {
    if (!before[i]) {
      old.append(node);
    } else if (!alike(before[i], node)) {
      before[i].replaceWith(node);
    } else if (node.nodeType === Node.TEXT_NODE) {
      setText(before[i], node.textContent);
    } else {
      before[i].getAttributeNames().filter(name => !node.hasAttribute(name)).forEach(name => before[i].removeAttribute(name));
      [...node.attributes].filter(({name, value}) => before[i].getAttribute(name) !== value)
        .forEach(({name, value}) => before[i].setAttribute(name, value));
      patch(before[i], node);
    }
  });
}

function wouldChangeSelection(old, fresh) {
  return [...old.childNodes].some((node, i) => {
    const next = fresh.childNodes[i];
    return getSelection().containsNode(node, true)
      && (!alike(node, next) || (node.nodeType === Node.TEXT_NODE ? node.data !== next.data : wouldChangeSelection(node, next)));
  });
}

/** Fills a card. One whose selected text would change stands still as a whole, and says so. */
export function show(id, ...children) {
  const card = document.getElementById(id);
  const fresh = h("div", {}, ...children);
  const held = !getSelection().isCollapsed && wouldChangeSelection(card, fresh);
  card.classList.toggle("held", held);
  if (!held) {
    patch(card, fresh);
  }
}
