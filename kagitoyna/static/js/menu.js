// The header's menu is a <details>; this closes it on Escape or a click elsewhere.

const openMenu = () => document.querySelector(".site-menu[open]");

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".site-menu")) openMenu()?.removeAttribute("open");
});

document.addEventListener("keydown", ({ key }) => {
  const menu = openMenu();
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
