// The second half of a double tap does nothing, whatever has come to lie under the finger.

const SOON = 400; // Milliseconds.
const NEAR = 20; // Pixels.
let last = null;

function ignoreSlip(click) {
  // A key's click has no place.
  if (!click.detail || click.target.closest("input, textarea, select, label")) return;
  const moved = last && Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
  if (last && click.timeStamp - last.timeStamp < SOON && moved < NEAR) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    last = click;
  }
}

addEventListener("click", ignoreSlip, { capture: true });
