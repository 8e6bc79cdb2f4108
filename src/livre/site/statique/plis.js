/* Ouvre les boîtes repliées quand un lien y mène, et les plis quand la page s'imprime. */
"use strict";

for (const evenement of ["DOMContentLoaded", "hashchange"]) {
  addEventListener(evenement, () => {
    const cible = document.getElementById(location.hash.slice(1));
    let boite = cible?.closest("details");
    if (!boite) return;
    for (; boite; boite = boite.parentNode.closest("details")) boite.open = true;
    cible.scrollIntoView();
  });
}

addEventListener("beforeprint", () => {
  const fermes = document.querySelectorAll("details.pli:not([open])");
  for (const pli of fermes) pli.open = true;
  for (const image of document.images) image.loading = "eager";
  addEventListener("afterprint", () => fermes.forEach((pli) => (pli.open = false)), { once: true });
});
