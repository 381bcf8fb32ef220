// htmx changes a part of the page in place, so an update leaves alone what the person is doing in it.
// That holds for htmx's usual swap, of a target's content, and for hx-swap="morph", of the target too.
// Elements are told apart by their ids.

const FIELD_STATE = ["value", "checked", "selected"];

/** @param {Element} field */
function isEdited(field) {
  if (field instanceof HTMLSelectElement) {
    return [...field.options].some((option) => option.selected !== option.defaultSelected);
  }
  const input = /** @type {HTMLInputElement} */ (field);
  if (["checkbox", "radio"].includes(input.type)) return input.checked !== input.defaultChecked;
  return input.value !== input.defaultValue;
}

/**
 * An element that has to move loses its scrolling and, in WebKit, the focus.
 * @param {Element} target
 * @returns {() => void} Puts both back.
 */
function notePlace(target) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const scrolled = [...target.querySelectorAll("[id]")]
    .map((part) => ({ part, left: part.scrollLeft, top: part.scrollTop }))
    .filter(({ left, top }) => left || top);
  return () => {
    if (focused !== document.activeElement) focused.focus({ preventScroll: true });
    for (const { part, left, top } of scrolled) {
      if (part.scrollLeft !== left || part.scrollTop !== top) part.scrollTo(left, top);
    }
  };
}

/**
 * @param {string} style
 * @param {Node} node
 * @param {Node} fragment
 * @returns {Node[] | false} What htmx has to read again.
 */
function handleSwap(style, node, fragment) {
  if (style !== "morph" && style !== "innerHTML") return false;
  const target = /** @type {Element} */ (node);
  const edited = [...target.querySelectorAll("input, select, textarea")].filter(isEdited);
  // htmx looks only at elements that have its attributes, and would go on listening to these.
  const retired = new Set();

  /** @type {(name: string, element: Element, change: string) => boolean} */
  function beforeAttributeUpdated(name, element, change) {
    if (name.startsWith("hx-") && change === "remove") retired.add(element);
    return name !== "open" && !(FIELD_STATE.includes(name) && edited.some((field) => field.contains(element)));
  }

  const restorePlace = notePlace(target);
  const whole = style === "morph";
  const content = [...fragment.childNodes].filter((child) => !whole || child instanceof Element);
  const morphed = Idiomorph.morph(target, content, {
    morphStyle: whole ? "outerHTML" : "innerHTML",
    restoreFocus: false,
    callbacks: { beforeAttributeUpdated },
  });
  restorePlace();
  return [...new Set([...morphed, ...retired])];
}

htmx.defineExtension("morph", { handleSwap });
document.documentElement.setAttribute("hx-ext", "morph");
