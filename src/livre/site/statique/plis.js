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
  addEventListener("afterprint", () => fermes.forEach((pli) => (pli.open = false)), { once: true });
});

// Un dessin demandé au moment d'imprimer arriverait trop tard, et laisserait un blanc.
function preparerLePapier() {
  for (const dessin of document.querySelectorAll("img.only-light")) {
    if (!dessin.closest("details:is(.indice, .solution):not([open])")) dessin.loading = "eager";
  }
}
addEventListener("load", preparerLePapier);
addEventListener("toggle", preparerLePapier, { capture: true });
