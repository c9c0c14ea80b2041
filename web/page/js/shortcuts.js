// Keys that press a button: those that its aria-keyshortcuts lists.

import { isTyping } from "./dom.js";

export function wireShortcuts() {
  document.addEventListener("keydown", (event) => {
    const isStop = event.key === "Escape" && !document.querySelector("dialog[open]");
    if ((isTyping(event) && !isStop) || event.altKey || event.defaultPrevented) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const pressed =
      `${isCommand ? `control+${event.shiftKey ? "shift+" : ""}` : ""}${event.key}`.toLowerCase();
    for (const button of document.querySelectorAll("button")) {
      const keys = button.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ");
      if (!keys?.includes(pressed) || !button.checkVisibility({ visibilityProperty: true })) continue;
      event.preventDefault();
      return button.click();
    }
  });
}
