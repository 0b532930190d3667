// Giving orders: a fighter, or several, and then where they aim.

import { perform } from "./taps.js";

const page = document.getElementById("page");
let [chosen, target] = [[], null];

const cardOf = (id) => [...page.querySelectorAll(".fighter")].find((card) => card.dataset.key === id);
const partsOf = (card) => [...card.querySelectorAll(".aims [data-part]:enabled")];

// The buttons that a letter now stands for: the target's parts, or those on the one card that is picked.
export function lettered() {
  const own = chosen.length === 1 && cardOf(chosen[0]);
  const buttons = target ? partsOf(cardOf(target)) : own ? own.querySelectorAll(".menu, .taps button") : [];
  const found = new Map();
  for (const button of buttons) {
    const name = button.matches(".menu") ? "menu" : button.textContent.trim();
    const letter = [...name.toLowerCase(), ..."abcdefghijklmnopqrstuvwxyz"].find((each) => /[a-z]/.test(each) && !found.has(each));
    found.set(letter, { name, button });
  }
  return found;
}

export function choose(ids, aimedAt = null) {
  const { me, aims } = page.dataset;
  chosen = me ? (aims === undefined ? [] : [me]) : ids.filter(cardOf);
  target = chosen.length && cardOf(aimedAt) ? aimedAt : null;
  for (const card of page.querySelectorAll(".fighter")) {
    card.classList.toggle("chosen", chosen.includes(card.dataset.key));
    card.classList.toggle("targeted", card.dataset.key === target);
    card.querySelector(".pick")?.setAttribute("aria-pressed", chosen.includes(card.dataset.key));
  }
  page.classList.toggle("aiming", chosen.length > 0);
  hint();
}

function hint() {
  const line = document.getElementById("hint");
  if (!line) return;
  const names = chosen.map((id) => cardOf(id).dataset.name).join(", ");
  const letters = [...lettered()].map(([letter, { name }]) => `${letter} ${name}`).join(" · ");
  const aiming = target ? `${names} → ${cardOf(target).dataset.name}: ${letters}` : `${names}: tap ${line.dataset.then}.`;
  line.textContent = names ? aiming : line.dataset.idle;
}

// A card has been tapped, or its number typed. With `also`, it joins those who are picked.
export function pick(card, { also = false, part } = {}) {
  const id = card.dataset.key;
  if (chosen.includes(id)) return choose(chosen.filter((each) => each !== id));
  if (!card.dataset.fighter) return choose([id]);
  if (!chosen.length || also) return choose([...chosen, id]);
  if (!part && card.querySelector("[data-part]")) return choose(chosen, id);
  const who = chosen;
  choose([]);
  const fields = { who: who.map((each) => `@${each}`).join(), target: `@${id}`, aim: part };
  perform({ verb: "declare", fields }, card, [...who, id].map((each) => `who:${each}`));
}

page.addEventListener("click", ({ target: tapped }) => {
  const side = tapped.closest("[data-whole-side]")?.closest(".rank");
  if (side) return choose([...side.querySelectorAll(".fighter")].map((card) => card.dataset.key));
  if (tapped.closest("[data-panel], [data-tap]")) return choose([]);
  const card = tapped.closest("[data-fighter]");
  if (!card || tapped.closest(".refusal")) return;
  pick(card, { also: Boolean(tapped.closest(".pick")), part: tapped.closest("[data-part]")?.dataset.part });
});
page.addEventListener("shown", () => choose(chosen, target));
choose([]);
