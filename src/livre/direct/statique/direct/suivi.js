// Pendant un appel à Python : ce qui se passe, quelle cellule tourne, et depuis combien de temps.
import { creer } from "direct/fiche";

export function lienVers({ element, rang }) {
  element.id ||= `cellule-${rang + 1}`;
  return creer("a", { href: `#${element.id}` }, `la cellule ${rang + 1}`);
}

export class Suivi {
  #depart = performance.now();
  #enAttente = false;
  #detail = ""; // l'avancement d'un téléchargement, ou ce qu'écrit une cellule préalable
  #active = null;
  #horloge = setInterval(() => this.#afficher(), 250);

  // `etat` est lu par les lecteurs d'écran ; `suivi`, qui change sans cesse, ne l'est pas.
  constructor(cellule, cellules) {
    this.cellule = cellule;
    this.cellules = cellules;
    this.etat = cellule.element.querySelector(".etat");
    this.suivi = cellule.element.querySelector(".suivi");
  }

  attente(rang) {
    this.#enAttente = true;
    this.etat.replaceChildren("En attente de ", lienVers(this.cellules[rang]), "…");
  }

  chargement(texte) {
    this.#detail = texte;
    if (this.#enAttente) this.etat.textContent = "Préparation…";
    this.#enAttente = false;
    this.#afficher();
  }

  prealable(rang, fait, total) {
    const autre = this.cellules[rang];
    this.#passer(autre, "Exécution de ", lienVers(autre), ` (préalable ${fait} sur ${total})…`);
  }

  calcul() {
    this.#passer(this.cellule, "Exécution…");
  }

  avancement(texte) {
    this.#detail = (this.#detail + texte).match(/[^\n\r]*[\n\r]*$/)[0].slice(0, 200);
  }

  finir() {
    clearInterval(this.#horloge);
    this.#active?.element.classList.remove("tourne");
    this.suivi.textContent = "";
  }

  #passer(cellule, ...etape) {
    this.#active?.element.classList.remove("tourne");
    cellule.element.classList.add("tourne");
    [this.#active, this.#depart] = [cellule, performance.now()];
    this.chargement("");
    this.etat.replaceChildren(...etape);
  }

  #afficher() {
    const secondes = Math.floor((performance.now() - this.#depart) / 1000);
    const duree = secondes > 0 && `${secondes}\u00a0s`;
    this.suivi.textContent = [duree, this.#detail.trim()].filter(Boolean).join(" · ");
  }
}
