// The keyboard. A card's data-number picks it, and aria-keyshortcuts says which key presses a button.

import { choose, lettered, pick } from "./aiming.js";
import { settled } from "./taps.js";

const page = document.getElementById("page");
let [digits, also] = ["", false];
let pressed = Promise.resolve();

const dialog = () => [...document.querySelectorAll("dialog[open]")].pop();

function pickByNumber(digit) {
  digits += digit;
  const cards = [...page.querySelectorAll("[data-number]")].filter((card) => card.dataset.number.startsWith(digits));
  if (cards[0] && cards[0].dataset.number !== digits) return;
  if (cards[0]) {
    pick(cards[0], { also });
    cards[0].scrollIntoView({ block: "nearest" });
  }
  [digits, also] = ["", false];
}

function buttonFor(key) {
  if (key === "Enter") return page.querySelector(".go .primary");
  const name = /^[A-Z]$/.test(key) ? `Shift+${key}` : key;
  return [...page.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.getAttribute("aria-keyshortcuts") === name);
}

// What was typed before a dialog had opened is meant for that dialog, and is no shortcut.
function typeInto(field, key) {
  if (!field.matches("input, textarea")) return;
  if (key !== "Enter") document.execCommand("insertText", false, key);
  else if (field.matches("input") && field.value) field.form.querySelector("button:not([type=button])").click();
}

async function handle(key) {
  if (dialog()) return typeInto(document.activeElement, key);
  if (/\d/.test(key)) return pickByNumber(key);
  [digits, also] = ["", key === "+"];
  if (key === "Escape") return choose([]);
  let button = lettered().get(key)?.button;
  if (!button) {
    await settled(); // The button to press may be one that the last key has yet to bring.
    button = dialog() ? null : buttonFor(key);
  }
  button?.click();
  if (button?.dataset.panel) await new Promise((done) => page.addEventListener("opened", done, { once: true }));
}

let waiting = 0;
addEventListener("keydown", (press) => {
  const { key, target } = press;
  if (press.ctrlKey || press.metaKey || press.altKey || press.repeat || !document.getElementById("line")) return;
  if (key.length > 1 && key !== "Enter" && key !== "Escape") return;
  const isOwn = target.matches("input, textarea, select") || key === "/";
  const presses = (key === "Enter" || key === " ") && target.matches("button, a, summary");
  if (!waiting && (dialog() || isOwn || presses || key === " ")) return;
  if (waiting && key === "/" && !dialog()) return;
  if (key !== "Escape") press.preventDefault();
  // From here on, Enter is the next step, and not whichever button was last clicked.
  if (/\d/.test(key) && !dialog() && !waiting) target.blur();
  waiting++;
  pressed = pressed.then(() => handle(key)).finally(() => waiting--);
});
