// The only way that anything gets onto the page. Strings become text nodes, never markup.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (isPresent(value)) node.setAttribute(name, value);
  }
  node.append(fragment(children));
  return node;
}

// Leaves an unchanged part alone, so that an update keeps the reader's selection, and puts the focus back otherwise.
export function fill(container, ...children) {
  const fresh = fragment(children);
  const old = container.childNodes;
  if (old.length === fresh.childNodes.length && [...old].every((node, at) => node.isEqualNode(fresh.childNodes[at]))) {
    return;
  }
  const focused = container.contains(document.activeElement) && document.activeElement.getAttribute("href");
  container.replaceChildren(fresh);
  if (focused) {
    const links = [...container.querySelectorAll("a")];
    links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
}

export const byId = (id) => document.getElementById(id);

function fragment(children) {
  const nodes = new DocumentFragment();
  for (const child of children.flat(Infinity).filter(isPresent)) nodes.append(child);
  return nodes;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
