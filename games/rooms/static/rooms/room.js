// Sends the invitation link: the phone's share sheet, else the clipboard.

import { toast } from "../js/toast.js";

const link = document.getElementById("invitation");
const button = document.getElementById("share");

async function share() {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    await navigator.share({ title: document.title, url: link.value }).catch(() => {});
    return;
  }
  link.select();
  // The clipboard API is missing on a plain-HTTP address.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else document.execCommand("copy");
  toast(button.dataset.copied, "info");
}

button?.addEventListener("click", share);
link?.addEventListener("focus", () => link.select());
