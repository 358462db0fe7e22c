// The only way that anything gets onto the page. Strings become text nodes, never markup.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (isPresent(value)) node.setAttribute(name, value);
  }
  node.append(fragment(children));
  return node;
}

export function fill(container, ...children) {
  patch(container, fragment(children));
}

export const byId = (id) => document.getElementById(id);

// Nodes are changed in place, so that an update takes away neither the focus nor a click that is under way.
function patch(parent, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    const old = parent.childNodes[at];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old.nodeName !== node.nodeName || node instanceof Text) old.replaceWith(node);
    else {
      copyAttributes(node, old);
      patch(old, node);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function copyAttributes(source, target) {
  for (const name of target.getAttributeNames()) {
    if (!source.hasAttribute(name)) target.removeAttribute(name);
  }
  for (const { name, value } of source.attributes) {
    // The Content Security Policy forbids setting this one as an attribute.
    if (name === "style") target.style.cssText = value;
    else target.setAttribute(name, value);
  }
}

function fragment(children) {
  const nodes = new DocumentFragment();
  for (const child of children.flat(Infinity).filter(isPresent)) nodes.append(child);
  return nodes;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
