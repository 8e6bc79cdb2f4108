// Une cellule : son code, ses boutons, et ce qu'ils déclenchent.
import { noterLeVerdict, resolu } from "direct/coches";
import { FICHE, causeDeLEchec } from "direct/fiche";
import { DU_LIVRE, guetter, noterLesValeurs, retenir } from "direct/fraicheur";
import { ecrire, lire, mettreDeCote } from "direct/memoire";
import { appeler, devancer } from "direct/python";
import { Resultat } from "direct/resultat";
import { Suivi, lienVers } from "direct/suivi";

const MODIFIE = "Code modifié, à exécuter.";
const AMONT = "Résultat à recalculer : du code a changé plus haut.";
const TIRAGE = "Résultat à recalculer : le même code a depuis donné d’autres valeurs.";
const RESOLU = "Déjà résolu.";
const ARRETEE = "Arrêtée.";
const REEDITEE = "Le livre a changé cette cellule depuis votre code : « Réinitialiser » la montre.";
const NON_GARDE = "Ce navigateur refuse de garder votre code : copiez-le avant de partir.";
const CHARGEMENT = "Chargement de l’éditeur…";

export class Cellule {
  #page;
  #editeur = null; // la promesse d'un éditeur
  #appels = new Set(); // de quoi arrêter chaque appel à Python, en attente ou en cours
  #lancee = false;
  #analyse = DU_LIVRE; // l'état de la page dont vient le résultat affiché
  #bilan = ""; // comment la dernière exécution a fini
  #avis = ""; // ce que le lecteur doit savoir de plus
  #abandonne = null; // le code que « Réinitialiser » vient d'écarter

  constructor(element, rang, page) {
    Object.assign(this, FICHE.cellules[rang], { element, rang });
    this.code = this.origine;
    this.#page = page;
    this.etat = element.querySelector(".etat");
    this.boutons = Object.fromEntries(
      [...element.querySelectorAll(".commandes button")].map((bouton) => [bouton.name, bouton]),
    );
    this.resultat = new Resultat(element, rang);
  }

  // Prend le code qu'une autre visite, ou un autre onglet, a laissé.
  relire() {
    const { origine = this.origine, code = origine } = lire("code", this.cle) ?? {};
    if (code === this.code) return;
    this.code = code;
    this.#abandonne = null;
    this.#avis = origine === this.origine ? "" : REEDITEE;
    this.#montrer();
  }

  async modifier(position, tampon) {
    if (!this.#editeur && !this.#lancee) this.etat.textContent = CHARGEMENT;
    const editeur = await this.#ouvrir();
    if (tampon === document.activeElement || tampon.value) editeur?.entrer(position, tampon.value);
    this.#page.accorder();
  }

  async executer() {
    if (this.#lancee) {
      this.etat.textContent = "Cette cellule tourne encore : arrêtez-la pour la relancer.";
      return;
    }
    const { resultat, rang } = this;
    const page = {
      cellules: this.#page.cellules.map(({ code, origine, exercice, solution }) => (
        { code, origine, exercice, solution }
      )),
      bibliotheque: FICHE.bibliotheque,
    };
    const analyse = { codes: page.cellules.map(({ code }) => code) };
    const verdicts = [];
    let debut = null, bilan = null;
    const commencer = () => {
      if (this.#analyse === analyse) return;
      this.#analyse = analyse;
      resultat.vider();
      resultat.element.closest("details.hide")?.setAttribute("open", "");
      this.#page.accorder();
    };
    const erreur = (message, fautive = rang) => {
      commencer();
      const lien = lienVers(this.#page.cellules[fautive]);
      const cause = ["Ce code dépend de ", lien, ", qui a échoué.\n"];
      resultat.erreur(...(fautive === rang ? [] : cause), message);
      bilan = "Erreur.";
    };
    this.#lancee = true;
    if (this.#avis === REEDITEE) this.#avis = "";
    this.etat.textContent = "Préparation…";
    try {
      await this.#appeler("executer", [page, rang], {
        resumes: (resumes) => retenir(Object.assign(analyse, { resumes })),
        calcul: () => {
          debut = performance.now();
          commencer();
        },
        texte: (suite) => resultat.ecrire(suite),
        verdict: (genre, message) => {
          verdicts.push(genre);
          resultat.verdict(genre, message);
        },
        figure: (description, numero) => resultat.figure(description, {
          appeler: (...parametres) => this.#interroger(page, numero, parametres),
        }),
        erreur,
      });
      analyse.depassee = guetter(rang, analyse);
      noterLeVerdict(rang, analyse, verdicts.length > 0 && verdicts.every((v) => v === "juste"));
      const secondes = ((performance.now() - debut) / 1000).toFixed(1).replace(".", ",");
      bilan ??= `Exécutée en ${secondes}\u00a0s.`;
    } catch ({ name, message }) {
      if (name === "AbortError") bilan = ARRETEE;
      else erreur(message);
    }
    this.#lancee = false;
    this.#bilan = bilan;
    this.#page.accorder();
    // Si le lecteur regarde cette cellule, sa conclusion ne reste pas sous le bord de l'écran.
    const { top, bottom } = this.etat.getBoundingClientRect();
    const conclusion = resultat.element.querySelector(".verdict, .erreur");
    if (bottom > 0 && top < innerHeight) conclusion?.scrollIntoView({ block: "nearest" });
  }

  arreter() {
    for (const appel of [...this.#appels].reverse()) appel.abort();
  }

  // Rend le code et le résultat du livre. Un second clic rend au lecteur son propre code.
  async reinitialiser() {
    this.arreter();
    const [ancien, voulu] = [this.code, this.#abandonne ?? this.origine];
    this.#noter(voulu);
    if (ancien !== voulu) await this.#montrer();
    if (voulu === this.origine) {
      this.#abandonne = ancien === voulu ? null : ancien;
      this.#analyse = DU_LIVRE;
      this.#bilan = "";
      this.resultat.vider();
    }
    this.#page.accorder();
  }

  // Met la cellule en accord avec l'état de la page, sans laisser perdre le focus.
  accorder(tient) {
    const { arreter, executer, reinitialiser } = this.boutons;
    const actif = document.activeElement;
    const executee = this.#analyse !== DU_LIVRE;
    const resolue = !executee && Boolean(this.nom) && resolu(this.nom);
    const retard = !resolue && this.#retard(tient);
    const classes = { executee, resolue, perimee: Boolean(retard), occupee: this.#lancee };
    for (const [nom, porte] of Object.entries(classes)) this.element.classList.toggle(nom, porte);
    this.element.closest("figure")?.classList.toggle("depassee", !tient(this.rang, DU_LIVRE));
    arreter.hidden = this.#appels.size === 0;
    executer.ariaDisabled = this.#lancee ? "true" : null;
    reinitialiser.hidden = this.code === this.origine && !executee && this.#abandonne === null;
    reinitialiser.textContent = this.#abandonne === null ? "Réinitialiser" : "Reprendre mon code";
    if ([arreter, reinitialiser].includes(actif) && actif.hidden) executer.focus();
    if (this.#lancee) return;
    const bilan = (!retard || this.#bilan === ARRETEE) && this.#bilan;
    const message = [bilan, resolue && RESOLU, retard, this.#avis].filter(Boolean).join(" ");
    this.etat.ariaLive = message === AMONT ? "off" : null; // une seule touche en périme dix
    if (message !== this.etat.textContent) this.etat.textContent = message;
  }

  // Pourquoi le résultat affiché n'est plus celui de ce code, s'il ne l'est plus.
  #retard(tient) {
    const analyse = this.#analyse;
    if (this.code !== analyse.codes[this.rang]) return MODIFIE;
    if (analyse === DU_LIVRE && !this.element.matches(":has(.cell_output), figure *")) return "";
    if (!tient(this.rang, analyse)) return AMONT;
    return analyse.depassee?.() ? TIRAGE : "";
  }

  async #appeler(methode, parametres, oreilles = {}) {
    const [appel, suivi] = [new AbortController(), new Suivi(this, this.#page.cellules)];
    const ecouter = (genre, ...contenu) => {
      if (genre === "valeurs") noterLesValeurs(...contenu);
      suivi[genre]?.(...contenu);
      oreilles[genre]?.(...contenu);
    };
    this.#appels.add(appel);
    if (this.#lancee) this.#page.accorder();
    // « Arrêter » ne clignote pas à chaque question d'une figure.
    const delai = setTimeout(() => { this.boutons.arreter.hidden = false; }, 1000);
    try {
      return await appeler(methode, parametres, { rang: this.rang, ecouter, signal: appel.signal });
    } finally {
      clearTimeout(delai);
      suivi.finir();
      this.#appels.delete(appel);
    }
  }

  // Une figure pose une question à l'objet Python qui l'a décrite.
  async #interroger(page, numero, parametres) {
    const question = [page, this.rang, numero, parametres];
    const { reponse, erreur } = await this.#appeler("repondre", question).catch((echec) => (
      { erreur: echec.name === "AbortError" ? "Le calcul a été arrêté." : echec.message }
    ));
    this.#page.accorder();
    if (erreur) throw new Error(erreur);
    return reponse;
  }

  async #montrer() {
    this.element.querySelector(".cell_input pre")?.replaceChildren(this.code);
    (await this.#ouvrir())?.remplacer(this.code);
  }

  #ouvrir() {
    this.#editeur ??= import("direct/editeur").then(
      ({ installer }) => installer(this, {
        changer: (code) => {
          if (code !== this.code) devancer(); // qui écrit va exécuter
          this.#noter(code);
        },
        executer: () => this.executer(),
        sortir: () => this.boutons.executer.focus(),
      }),
      async () => {
        this.#avis = await causeDeLEchec("direct/editeur");
        this.#editeur = null;
        this.#page.accorder();
      },
    );
    return this.#editeur;
  }

  #noter(code) {
    const { cle, origine } = this;
    if (code === this.code) return;
    // Rien ne se perd : ni ce qu'un autre onglet a écrit à l'insu de celui-ci, ni la réponse que
    // l'on n'écarte que pour lire la nouvelle édition de sa cellule.
    const gardee = lire("code", cle);
    const pourLire = code === origine && gardee?.origine !== origine;
    if (gardee && (gardee.code !== this.code || pourLire)) mettreDeCote(gardee);
    this.code = code;
    this.#abandonne = null;
    const retouche = code === origine ? null : { page: FICHE.page, origine, code };
    this.#avis = ecrire("code", cle, retouche) || !retouche ? "" : NON_GARDE;
    this.#page.accorder();
  }
}
