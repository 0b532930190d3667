// Giving orders: a fighter, or several, and then where they aim.

import { perform } from "./taps.js";

const page = document.getElementById("page");
const me = page.dataset.me;
let chosen = new Set();

const cards = (within = page) => [...within.querySelectorAll("[data-fighter]")];

function choose(ids) {
  const there = cards().map((card) => card.dataset.fighter);
  chosen = new Set((me ? [me] : ids).filter((id) => there.includes(id)));
  const names = [];
  for (const card of cards()) {
    const isChosen = chosen.has(card.dataset.fighter);
    card.classList.toggle("chosen", isChosen);
    card.querySelector(".pick")?.setAttribute("aria-pressed", isChosen);
    if (isChosen) names.push(card.dataset.name);
  }
  page.classList.toggle("aiming", chosen.size > 0);
  const hint = document.getElementById("hint");
  if (hint) hint.textContent = names.length ? `${names.join(", ")}: tap ${hint.dataset.then}.` : "";
}

page.addEventListener("click", ({ target }) => {
  const side = target.closest("[data-whole-side]");
  if (side) return choose(cards(side.closest(".side")).map((card) => card.dataset.fighter));
  const card = target.closest("[data-fighter]");
  if (!card || target.closest("[data-panel], [data-tap], .refusal")) return;
  const id = card.dataset.fighter;
  if (chosen.has(id)) return choose([...chosen].filter((each) => each !== id));
  if (!chosen.size || target.closest(".pick")) return choose([...chosen, id]);
  const aim = target.closest("[data-part]")?.dataset.part;
  if (!aim && card.querySelector("[data-part]")) return;
  const who = [...chosen];
  choose([]);
  const fields = { who: who.map((each) => `@${each}`).join(), target: `@${id}`, aim };
  perform({ verb: "declare", fields }, card, [...who, id].map((each) => `who:${each}`));
});
page.addEventListener("shown", () => choose([...chosen]));
addEventListener("keydown", ({ key }) => key === "Escape" && choose([]));
choose([]);
