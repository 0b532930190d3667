// A page is drawn before its modules have run. A tap in that moment is held until they have.
// This one is no module, so it runs first.

{
  let held = null;
  const hold = (click) => {
    if (click.target.closest("a, input, label, select, summary, textarea, #failure")) return;
    click.preventDefault();
    click.stopImmediatePropagation();
    held = click.target;
  };
  addEventListener("click", hold, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, { capture: true });
    held?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  });
}
