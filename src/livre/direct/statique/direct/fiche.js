// Ce que la construction dit de la page et du livre (voir fiche.py).
import { diagnostiquer } from "direct/telechargement";

export const FICHE = JSON.parse(document.getElementById("fiche-du-direct").textContent);
export const RACINE = new URL("../..", import.meta.url);

export const adresseDe = (page) => new URL(FICHE.adresses[page], RACINE);

// Un hébergeur sert la même page avec ou sans « .html », et un dossier comme son « index ».
const abreger = (chemin) => chemin.replace(/(\/index)?(\.html)?$|\/$/, "");

/** La page à cellules de ce livre que désigne ce chemin, s'il y en a une. */
export const pageDe = (chemin) => Object.keys(FICHE.adresses)
  .find((page) => abreger(adresseDe(page).pathname) === abreger(chemin));

/** Le nom que ce code donne au correcteur. */
export const nomDans = (code) => code.match(FICHE.motif)?.[1];

/** Ce que l'on sait de la raison pour laquelle ce module ne s'est pas chargé. */
export const causeDeLEchec = (module) => diagnostiquer(import.meta.resolve(module))
  .then(() => "Un script de cette page n’a pas pu être chargé. Rechargez-la.", (e) => e.message);

export function creer(balise, proprietes, ...enfants) {
  const element = Object.assign(document.createElement(balise), proprietes);
  element.append(...enfants);
  return element;
}
