// Finds pages and rulings as `scarbook search` does: all the words, each as a beginning, without case or accents.

(() => {
  const AT_ONCE = 50;
  const WORD = /(?:(?![\u2e80-\u9fff])[\p{L}\p{N}\u0300-\u036f])+|\S/gu;
  const [box, count, list, more] = ["words", "count", "found", "more"].map((id) => document.getElementById(id));
  const plain = (letter) => WORDS.plain[letter] ?? letter.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const known = new Map();
  const keyOf = (word) => known.get(word) ?? known.set(word, [...word].map(plain).join("")).get(word);
  const keysOf = (text) => (text.match(WORD) ?? []).map(keyOf).filter(Boolean);
  const entries = [...WORDS.pages, ...WORDS.rulings].map(([address, label, text]) => ({ address, label, text, keys: ` ${keysOf(text).join(" ")}` }));
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let shown = AT_ONCE;

  function marked(text, terms) {
    const span = element("span");
    let at = 0;
    for (const { 0: word, index } of text.matchAll(WORD)) {
      if (!terms.some((term) => keyOf(word).startsWith(term))) continue;
      span.append(text.slice(at, index), element("mark", { textContent: word }));
      at = index + word.length;
    }
    span.append(text.slice(at));
    return span;
  }

  function item({ address, label, text }, terms) {
    const lines = text.split("\n");
    const matching = lines.filter((line) => keysOf(line).some((key) => terms.some((term) => key.startsWith(term))));
    const link = element("a", { href: address });
    link.append(element("b", { className: "label", textContent: label }), marked((lines.length > 4 ? matching : lines).join("\n"), terms));
    const made = element("li");
    made.append(link);
    return made;
  }

  function search() {
    const terms = keysOf(box.value);
    const found = terms.length ? entries.filter(({ keys }) => terms.every((term) => keys.includes(` ${term}`))) : [];
    count.textContent = !terms.length ? "" : found.length ? `${found.length} found` : "Nothing has those words";
    list.replaceChildren(...found.slice(0, shown).map((each) => item(each, terms)));
    more.hidden = found.length <= shown;
  }

  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.oninput = () => { shown = AT_ONCE; search(); };
  more.onclick = () => { shown += AT_ONCE; search(); };
  // Going back restores what was typed, after this script has run.
  addEventListener("pageshow", () => setTimeout(search));
  search();
})();
