// Steps through a fight. Each step holds the cards that it changes, and the board is the latest of each.

(() => {
  const replay = document.getElementById("replay");
  if (!replay) return;
  const steps = [...replay.querySelectorAll(".steps > li")];
  const [scrubber, slider, board] = [".scrubber", "input", ".board"].map((each) => replay.querySelector(each));
  const CROWD = 12;
  const element = (className, ...children) => {
    const made = Object.assign(document.createElement("div"), { className });
    made.append(...children);
    return made;
  };

  function show(index) {
    const latest = new Map();
    for (const step of steps.slice(0, index + 1)) {
      for (const each of step.querySelectorAll("template")) latest.set(each.dataset.who, each);
    }
    const sides = new Map([[replay.dataset.firstSide, []]]);
    for (const [who, held] of latest) {
      if (!who) continue;
      const card = held.content.firstElementChild.cloneNode(true);
      card.classList.toggle("struck", index > 0 && held.parentNode === steps[index]);
      sides.set(held.dataset.side, [...(sides.get(held.dataset.side) ?? []), card]);
    }
    const ranks = [...sides.values()].filter((cards) => cards.length).map((cards) => element("side", ...cards));
    const opposed = ranks.flatMap((side, n) => (n ? [element("versus", "against"), side] : [side]));
    board.replaceChildren(latest.get(undefined).content.cloneNode(true), element("sides", ...opposed));
    board.classList.toggle("crowded", latest.size - 1 > CROWD);
    steps.forEach((step, n) => step.classList.toggle("current", n === index));
    slider.value = index + 1;
    replay.querySelector("output").value = `${index + 1} of ${steps.length}`;
  }

  function stepBy(count) {
    show(Math.min(Math.max(slider.valueAsNumber - 1 + count, 0), steps.length - 1));
  }

  function followLink() {
    const index = steps.findIndex((step) => `#${step.id}` === location.hash);
    if (index < 0) return;
    show(index);
    replay.scrollIntoView();
  }

  replay.classList.add("stepping");
  scrubber.hidden = false;
  slider.oninput = () => stepBy(0);
  for (const button of scrubber.querySelectorAll("button")) button.onclick = () => stepBy(Number(button.dataset.by));
  addEventListener("keydown", (key) => {
    const count = { ArrowLeft: -1, ArrowRight: 1 }[key.key];
    if (count && !key.target.matches("input") && !key.altKey && !key.metaKey) stepBy(count);
  });
  // A link to the step that the address already has changes no hash.
  board.addEventListener("click", ({ target }) => target.closest("a") && setTimeout(followLink));
  addEventListener("hashchange", followLink);
  addEventListener("load", followLink);
  show(0);
})();
