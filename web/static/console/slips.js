// The second half of a double tap does nothing, whatever has come to lie under the finger.

const SOON = 400; // Milliseconds.
const NEAR = 20; // Pixels.
let last = null;

function ignoreSlip(click) {
  // A key's click has no place. A counter, a number pad and a sheet's faces are meant to be tapped again.
  const repeats = "input, textarea, select, label, [data-step], [data-types], [data-face]";
  if (!click.detail || click.target.closest(repeats)) return;
  const moved = last && Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
  if (last && click.timeStamp - last.timeStamp < SOON && moved < NEAR) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    last = click;
  }
}

addEventListener("click", ignoreSlip, { capture: true });
