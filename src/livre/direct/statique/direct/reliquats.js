// En tête de page, le code du lecteur qui n'a plus de cellule où s'afficher.
import { demenage } from "direct/editions";
import { FICHE, adresseDe, creer } from "direct/fiche";
import { ecrire, retouches } from "direct/memoire";

const EXPLICATION = "Le livre a changé depuis que vous l’avez écrit, ou vous en aviez deux " +
  "versions. Vous pouvez le copier dans une cellule.";
const resume = creer("summary");
const liste = creer("div");
const panneau = creer("details", { className: "reliquats" }, resume, creer("p", {}, EXPLICATION), liste);
let montres = "";

function presenter([cle, { code }]) {
  const texte = creer("pre", {}, code);
  const ailleurs = demenage(cle);
  if (ailleurs) {
    const lien = creer("a", { href: adresseDe(ailleurs) }, "une autre page");
    return [texte, creer("p", {}, "Cet exercice est passé sur ", lien, ", et votre code avec lui.")];
  }
  const selectionner = () => getSelection().selectAllChildren(texte);
  const supprimer = () => {
    if (!confirm("Supprimer ce code pour de bon ?")) return;
    ecrire("code", cle, null);
    offrirLesReliquats();
    resume.focus();
  };
  return [texte, creer(
    "p", {},
    creer("button", { type: "button", className: "bouton", onclick: selectionner }, "Sélectionner"),
    creer("button", { type: "button", className: "bouton", onclick: supprimer }, "Supprimer"),
  )];
}

/** Les codes de cette page qui n'y ont plus de cellule, chacun avec sa clé. */
export function reliquats() {
  // L'accueil recueille ce qui vient d'une page disparue.
  const dIci = (page) => page === FICHE.page || (FICHE.accueil && !FICHE.adresses[page]);
  return retouches()
    .filter(([cle, { page }]) => dIci(page) && !FICHE.cellules.some((c) => c.cle === cle));
}

export function offrirLesReliquats() {
  const restes = reliquats();
  if (montres === String(restes.map(([cle]) => cle))) return;
  montres = String(restes.map(([cle]) => cle));
  const combien = restes.length > 1 ? `${restes.length} de vos codes n’ont` : "Un de vos codes n’a";
  resume.textContent = `${combien} plus de cellule sur cette page`;
  liste.replaceChildren(...restes.flatMap(presenter));
  if (!restes.length) panneau.remove();
  else if (!panneau.isConnected) document.querySelector("section > h1")?.after(panneau);
}
