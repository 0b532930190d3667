// A tab stays on its fight, whatever is done in another. Its address says which that is.

import { moveTo } from "../live.js";

const page = document.getElementById("page");
let address;

export const goTo = (path) => moveTo(new URL(path, location).href);

function stay() {
  if (page.dataset.address && page.dataset.address !== address) goTo((address = page.dataset.address));
}

page.addEventListener("shown", stay);
stay();
