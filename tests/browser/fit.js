// What does not fit on the page as it stands, as a list of sentences. `root` limits the search.
(root) => {
  const SMALLEST_TEXT = 11;
  const SHORTEST_NAME = 2.5; // em
  const faults = new Set();
  const scope = document.querySelector(root);
  const fixed = document.querySelector(".table") !== null;
  const remembered =
    (find, known = new Map()) =>
    (node) =>
      known.get(node) ?? known.set(node, find(node)).get(node);
  const styleOf = remembered((node) => {
    const { clipPath, overflowX, textOverflow, fontSize } = getComputedStyle(node);
    return { clipPath, overflowX, textOverflow, fontSize };
  });
  const blame = (node, what) =>
    faults.add(
      `${what}: ${node.localName}#${node.id}.${node.getAttribute("class") ?? ""} “${node.textContent.trim().slice(0, 24)}”`,
    );
  const lineage = (node) => (node && node !== document.body ? [node, ...lineage(node.parentElement)] : []);
  const isShown = (node) =>
    node.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    lineage(node).every((each) => styleOf(each).clipPath === "none" && !each.matches(".skip-link, svg"));
  const scrolls = (node) => /auto|scroll/.test(styleOf(node).overflowX);
  const isCut = (node) => styleOf(node).textOverflow === "ellipsis" && node.scrollWidth > node.clientWidth;

  function place(node, { left, right, top, bottom }) {
    if (lineage(node).some(scrolls)) return;
    const off = left < -1 || right > document.documentElement.clientWidth + 1;
    if (off || (fixed && (top < -1 || bottom > innerHeight + 1))) return blame(node, "off the screen");
    if (!fixed) return;
    for (const x of [left + 3, (left + right) / 2, right - 3]) {
      const over = document.elementFromPoint(x, (top + bottom) / 2);
      const apart = over && !node.contains(over) && !over.contains(node) && !node.closest("button")?.contains(over);
      if (apart) return blame(node, `under ${over.localName}#${over.id}.${over.getAttribute("class")}`);
    }
  }

  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || node.closest(".card, .avatar, option, textarea") || !isShown(node)) continue;
    const size = parseFloat(styleOf(node).fontSize);
    if (size < SMALLEST_TEXT) blame(node, `text of ${size}px`);
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const cut = lineage(node).find(isCut);
    if (cut && cut.clientWidth < Math.min(SHORTEST_NAME * size, cut.scrollWidth - 1)) blame(node, "cut short");
    for (const rect of cut ? [cut.getBoundingClientRect()] : range.getClientRects()) {
      if (rect.width < 6) continue;
      place(node, rect);
      const box = node.closest(".button, .plate, .fact")?.getBoundingClientRect();
      if (box && (rect.left < box.left - 4 || rect.right > box.right + 4)) blame(node, "out of its box");
    }
  }
  for (const node of [...scope.querySelectorAll("button:not(.card), .tool, input, select, textarea")].filter(isShown)) {
    const rect = node.getBoundingClientRect();
    if (!node.matches(".meld")) place(node, rect);
    const typed = node.matches("select, textarea, input:not([type=checkbox], [type=radio], [type=range])");
    if (typed && parseFloat(styleOf(node).fontSize) < 16) blame(node, "makes iOS zoom");
    if (node.matches(".tool") && Math.min(rect.width, rect.height) < 40) blame(node, "too small for a finger");
  }
  const laid = scope.querySelector(".laid:has(.card)");
  if (laid && laid.clientHeight < laid.querySelector(".card").offsetHeight) blame(laid, "no room for a meld");
  for (const node of [document.documentElement, ...document.querySelectorAll("dialog[open] .sheet-body")]) {
    if (node.scrollWidth > node.clientWidth) faults.add(`scrolls sideways: ${node.localName}`);
  }
  return [...faults];
};
