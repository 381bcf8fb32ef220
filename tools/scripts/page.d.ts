// What a page has beyond the DOM.

declare const htmx: typeof import("htmx.org").default;

// As much as is used of kagitoyna/static/vendor/idiomorph-*.
declare const Idiomorph: { morph(target: Element, content: Node[], options: object): Node[] };

// An event with a colon in its name, such as live:open or htmx:wsOpen, carries a `detail`.
interface GlobalEventHandlersEventMap {
  [type: `${string}:${string}`]: CustomEvent;
}
