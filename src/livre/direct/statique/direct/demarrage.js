// Un Python, de son téléchargement à sa destruction. La page télécharge pour lui : ses données
// arrivent ainsi pendant qu'il démarre.
import { garder, relayer } from "direct/hors-ligne";
import { diagnostiquer, megaoctets, telecharger } from "direct/telechargement";

const PAS = 500_000; // de l'avancement affiché, en octets
const manifeste = JSON.parse(document.getElementById("manifeste-python").textContent);
const base = new URL(manifeste.base, document.baseURI);
for (const fichier of [...manifeste.lots, ...Object.values(manifeste.distants)]) {
  fichier[0] = new URL(fichier[0], base).href;
}
const SCRIPTS = [
  import.meta.resolve("direct/travailleur"),
  new URL(manifeste.decompresseur, base).href,
  import.meta.resolve("direct/telechargement"),
];
const CAUSES = [
  [/out of memory|MemoryError|allocation failed|not allocate/i, " Il a manqué de mémoire."],
  [/^CompileError/, " Ce navigateur refuse son WebAssembly."],
];

export class Python {
  #arret = new AbortController();
  #travailleur = null;
  #installation;
  #dire;
  #fournis = new Set(); // les données déjà demandées
  #recus = 0;
  #attendus = 0;
  #etat = "";
  #pret = false;

  // `dire` reçoit les messages du travailleur.
  constructor(dire) {
    this.#dire = (...message) => this.#arret.signal.aborted || dire(...message);
    this.#installation = this.#installer().catch(({ message }) => this.#dire("panne", message));
  }

  async appeler({ methode, parametres, rang }) {
    const chemins = (manifeste.besoins[rang] ?? []).filter((chemin) => !this.#fournis.has(chemin));
    for (const chemin of chemins) {
      this.#fournis.add(chemin);
      this.#attendus += manifeste.distants[chemin][1];
    }
    this.#etat = "";
    if (this.#recus < this.#attendus || !this.#pret) this.#avancer(0);
    await this.#installation;
    await Promise.all(chemins.map(async (chemin) => {
      // Si la cellule ouvre vraiment un fichier qui n'arrive pas, c'est elle qui le dira.
      const contenu = await this.#telecharger(manifeste.distants[chemin]).catch(() => null);
      if (contenu) this.#envoyer(["fournir", chemin, contenu], [contenu]);
    }));
    this.#recus = this.#attendus = 0;
    this.#envoyer(["appeler", methode, parametres]);
  }

  // Sans en-têtes que peu d'hébergeurs permettent, c'est la seule façon d'interrompre Python.
  detruire() {
    this.#arret.abort();
    this.#travailleur?.terminate();
  }

  async #installer() {
    for (const [, taille] of manifeste.lots) this.#attendus += taille;
    await relayer();
    this.#arret.signal.throwIfAborted();
    this.#travailleur = new Worker(SCRIPTS[0], { type: "module" });
    this.#travailleur.onmessage = ({ data }) => this.#recevoir(...data);
    this.#travailleur.onerror = (evenement) => {
      evenement.preventDefault();
      this.#recevoir("panne", evenement.message ?? "");
    };
    this.#envoyer(["importer", ...SCRIPTS.slice(1)]);
    const lots = await Promise.all(manifeste.lots.map((lot) => this.#telecharger(lot)));
    this.#envoyer(["demarrer", manifeste, lots], lots);
  }

  async #recevoir(genre, ...contenu) {
    if (genre === "debut") {
      this.#pret = true;
      this.#dire("chargement", "");
    }
    if (genre === "retour") garder();
    if (genre === "panne") contenu = [await this.#expliquer(...contenu)];
    this.#dire(genre, ...contenu);
  }

  async #expliquer(detail) {
    try {
      if (!this.#pret) await Promise.all(SCRIPTS.map(diagnostiquer));
    } catch ({ message }) {
      return message;
    }
    const [, cause = ""] = CAUSES.find(([motif]) => motif.test(detail)) ?? [];
    return `Python ${this.#pret ? "s’est arrêté" : "n’a pas pu démarrer"}.${cause}\n${detail}`.trim();
  }

  #envoyer(message, cedes) {
    if (!this.#arret.signal.aborted) this.#travailleur.postMessage(message, cedes);
  }

  #telecharger(fichier) {
    return telecharger(fichier, (octets) => this.#avancer(octets), this.#arret.signal);
  }

  #avancer(octets) {
    this.#recus += octets;
    const recus = megaoctets(this.#recus - this.#recus % PAS);
    const etat = this.#recus < this.#attendus
      ? `Téléchargement : ${recus} sur ${megaoctets(this.#attendus)}…`
      : "Démarrage de Python…";
    if (etat !== this.#etat) this.#dire("chargement", this.#etat = etat);
  }
}
