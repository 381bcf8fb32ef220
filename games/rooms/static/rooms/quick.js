// The badges name the last table's house rules, which an edit puts out of date.

document.querySelector(".quick-card details")?.addEventListener("input", () => {
  for (const badge of document.querySelectorAll("[data-remembered]")) badge.remove();
});
