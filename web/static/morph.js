// Makes one tree like another in place, so that focus, scrolling and a drag are not lost.

export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // What a script has put there is its own.
  if (old.dataset && old.dataset.keep && old.dataset.keep === fresh.dataset.keep) return;
  // Another ruling takes the place of this one, and is read from its beginning.
  if (old.getAttribute("data-key") !== fresh.getAttribute("data-key") && old.matches(".ruling")) old.scrollTop = 0;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, n) => (olds[n] ? morph(olds[n], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}
