// Installing to the home screen: the service worker, and a button where the browser offers one.

const button = document.getElementById("install");

// Without the worker, as in a private window, only the offline page is lost.
navigator.serviceWorker?.register(button.dataset.worker, { updateViaCache: "all" }).catch(() => {});

addEventListener("beforeinstallprompt", (offer) => {
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true;
    offer.prompt();
  };
});
