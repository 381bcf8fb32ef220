// A link to a moment loads it in the replay's frame, which may be out of sight.
document.addEventListener("click", (event) => {
  if (event.target.closest('a[target="replay"]')) document.getElementById("replay").scrollIntoView();
});
