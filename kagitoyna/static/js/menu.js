// The header's menus are <details>; this closes one on Escape or a click elsewhere.

const openMenu = () => document.querySelector(".site-menu[open]");

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".site-menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = openMenu();
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
