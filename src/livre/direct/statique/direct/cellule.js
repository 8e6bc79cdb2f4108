// Ce que font les boutons d'une cellule, et ce qu'elle affiche.
import { annuler, demander } from "direct/python";

const LIVRE = JSON.parse(document.getElementById("direct").textContent);
const MODIFIE = "Code modifié, à exécuter.";
const CHARGEMENT = "Chargement de l’éditeur…";
const commandes = new Map();

export function commandesDe(cellule, page) {
  if (!commandes.has(cellule)) commandes.set(cellule, new Commandes(cellule, page));
  return commandes.get(cellule);
}

function creer(balise, proprietes) {
  return Object.assign(document.createElement(balise), proprietes);
}

class Commandes {
  #editeur = null; // la promesse d'un éditeur
  #demande = null; // l'exécution en attente ou en cours
  #abandonne = null; // le code que « Réinitialiser » vient d'écarter

  constructor(cellule, page) {
    this.cellule = cellule;
    this.page = page;
    this.element = cellule.element;
    this.etat = this.element.querySelector(".etat");
    this.boutons = Object.fromEntries(
      [...this.element.querySelectorAll(".commandes button")].map((b) => [b.name, b]),
    );
    this.resultat = creer("div", {
      className: "resultat", tabIndex: 0, role: "group",
      ariaLabel: `Résultat de la cellule ${cellule.rang + 1}`,
    });
    this.element.append(this.resultat);
  }

  async modifier(position, tampon) {
    if (!this.#editeur && !this.#demande) this.#dire(CHARGEMENT);
    const editeur = await this.#ouvrir();
    if (tampon === document.activeElement || tampon.value) editeur?.entrer(position, tampon.value);
    if (this.etat.textContent === CHARGEMENT) this.#dire("");
  }

  // Montre le code qu'une visite précédente a laissé.
  async reprendre() {
    this.element.classList.add("perimee");
    this.#accorder(MODIFIE);
    await this.#ouvrir();
  }

  executer() {
    if (this.#demande) {
      this.#dire("Cette cellule tourne encore : arrêtez-la pour la relancer.");
      return;
    }
    const lance = this.cellule.code;
    const texte = creer("pre", { className: "texte" });
    let debut = null, bilan = null;
    const effacer = () => {
      this.element.classList.add("executee");
      this.element.classList.toggle("perimee", lance !== this.cellule.code);
      if (!this.resultat.contains(texte)) this.resultat.replaceChildren(texte);
    };
    this.#demande = {
      rang: this.cellule.rang,
      cellules: this.page.map(({ code, origine, exercice, solution }) => (
        { code, origine, exercice, solution }
      )),
      attente: (rang) => this.#dire("En attente de ", this.#lienVers(rang), "…"),
      progres: (message) => this.#dire(message),
      calcul: () => {
        debut = performance.now();
        effacer();
      },
      texte: (suite) => texte.append(suite),
      erreur: (message, rang = this.cellule.rang) => {
        effacer();
        const erreur = creer("pre", { className: "erreur", textContent: message });
        if (rang !== this.cellule.rang) {
          erreur.prepend("Ce code dépend de ", this.#lienVers(rang), ", qui a échoué.\n");
        }
        this.resultat.append(erreur);
        bilan = "Erreur.";
      },
      fin: (arretee) => {
        this.#demande = null;
        const secondes = ((performance.now() - debut) / 1000).toFixed(1).replace(".", ",");
        bilan ??= lance === this.cellule.code ? `Exécutée en ${secondes}\u00a0s.` : MODIFIE;
        this.#accorder(arretee ? "Arrêtée." : bilan);
      },
    };
    this.#accorder("");
    demander(this.#demande);
  }

  arreter() {
    if (this.#demande) annuler(this.#demande);
  }

  // Rend le code et le résultat du livre. Un second clic rend au lecteur son propre code.
  async reinitialiser() {
    this.arreter();
    const { code, origine } = this.cellule;
    const voulu = this.#abandonne ?? origine;
    (await this.#editeur)?.remplacer(voulu);
    this.#noter(voulu);
    if (voulu !== origine) return;
    this.#abandonne = code === origine ? null : code;
    this.resultat.replaceChildren();
    this.element.classList.remove("executee", "perimee");
    this.#accorder("");
  }

  #ouvrir() {
    this.#editeur ??= import("direct/editeur").then(
      ({ installer }) => installer(this.cellule, LIVRE.caracteres, {
        changer: (code) => this.#noter(code),
        executer: () => this.executer(),
        sortir: () => this.boutons.executer.focus(),
      }),
      () => this.#dire("L’éditeur n’a pas pu être chargé. Rechargez la page."),
    );
    return this.#editeur;
  }

  #noter(code) {
    const { cle, origine } = this.cellule;
    if (code === this.cellule.code) return;
    this.cellule.code = code;
    this.#abandonne = null;
    this.element.classList.add("perimee");
    let message = MODIFIE;
    try {
      if (code === origine) localStorage.removeItem(cle);
      else localStorage.setItem(cle, code);
    } catch {
      message = "Ce navigateur refuse de garder votre code : copiez-le avant de partir.";
    }
    this.#accorder(this.#demande ? null : message);
  }

  // Met les boutons en accord avec l'état de la cellule, sans laisser perdre le focus.
  #accorder(message) {
    const { arreter, executer, reinitialiser } = this.boutons;
    const actif = document.activeElement;
    const modifiee = this.cellule.code !== this.cellule.origine;
    const executee = this.element.classList.contains("executee");
    this.element.classList.toggle("occupee", this.#demande !== null);
    arreter.hidden = !this.#demande;
    executer.ariaDisabled = this.#demande ? "true" : null;
    reinitialiser.hidden = !modifiee && !executee && this.#abandonne === null;
    reinitialiser.textContent = this.#abandonne === null ? "Réinitialiser" : "Reprendre mon code";
    if ([arreter, reinitialiser].includes(actif) && actif.hidden) executer.focus();
    if (message !== null && message !== this.etat.textContent) this.#dire(message);
  }

  #dire(...morceaux) {
    this.etat.replaceChildren(...morceaux);
  }

  #lienVers(rang) {
    const { element } = this.page[rang];
    element.id ||= `cellule-${rang + 1}`;
    return creer("a", { href: `#${element.id}`, textContent: `la cellule ${rang + 1}` });
  }
}
