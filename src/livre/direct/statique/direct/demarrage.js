// Un Python, de son téléchargement à sa destruction. La page télécharge pour lui : ses données
// arrivent ainsi pendant qu'il démarre.
import { garder, relayer } from "direct/hors-ligne";
import { avancement, diagnostiquer, telecharger } from "direct/telechargement";

const CAUSES = [
  [/out of memory|MemoryError|allocation failed|not allocate/i, " Il a manqué de mémoire."],
  [/^CompileError/, " Ce navigateur refuse son WebAssembly."],
];

// Seule une page qui a des cellules porte un manifeste.
function lireLeManifeste() {
  const manifeste = JSON.parse(document.getElementById("manifeste-python").textContent);
  const base = new URL(manifeste.base, document.baseURI);
  for (const fichier of [...manifeste.lots, ...Object.values(manifeste.distants)]) {
    fichier[0] = new URL(fichier[0], base).href;
  }
  const scripts = [
    import.meta.resolve("direct/travailleur"),
    new URL(manifeste.decompresseur, base).href,
    import.meta.resolve("direct/telechargement"),
  ];
  return { ...manifeste, scripts };
}

export class Python {
  #manifeste = lireLeManifeste();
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
    const { besoins, distants } = this.#manifeste;
    const chemins = (besoins[rang] ?? []).filter((chemin) => !this.#fournis.has(chemin));
    for (const chemin of chemins) {
      this.#fournis.add(chemin);
      this.#attendus += distants[chemin][1];
    }
    this.#etat = "";
    if (this.#recus < this.#attendus || !this.#pret) this.#avancer(0);
    await this.#installation;
    await Promise.all(chemins.map(async (chemin) => {
      // Si la cellule ouvre vraiment un fichier qui n'arrive pas, c'est elle qui le dira.
      const contenu = await this.#telecharger(distants[chemin]).catch(() => null);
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
    const { lots, scripts: [travailleur, ...scripts] } = this.#manifeste;
    for (const [, taille] of lots) this.#attendus += taille;
    await relayer();
    this.#arret.signal.throwIfAborted();
    this.#travailleur = new Worker(travailleur, { type: "module" });
    this.#travailleur.onmessage = ({ data }) => this.#recevoir(...data);
    this.#travailleur.onerror = (evenement) => {
      evenement.preventDefault();
      this.#recevoir("panne", evenement.message ?? "");
    };
    this.#envoyer(["importer", ...scripts]);
    await Promise.all(lots.map(async (lot, rang) => {
      const contenu = await this.#telecharger(lot);
      this.#envoyer(["deballer", rang, contenu], [contenu]);
    }));
    this.#envoyer(["demarrer", this.#manifeste]);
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
      if (!this.#pret) for (const script of this.#manifeste.scripts) await diagnostiquer(script);
    } catch ({ message }) {
      return message;
    }
    const [, cause = ""] = CAUSES.find(([motif]) => motif.test(detail)) ?? [];
    const constat = this.#pret ? "Python s’est arrêté." : "Python n’a pas pu démarrer.";
    return `${constat}${cause}\n${detail}`.trim();
  }

  #envoyer(message, cedes) {
    if (!this.#arret.signal.aborted) this.#travailleur.postMessage(message, cedes);
  }

  #telecharger(fichier) {
    return telecharger(fichier, (octets) => this.#avancer(octets), this.#arret.signal);
  }

  #avancer(octets) {
    this.#recus += octets;
    const etat = this.#recus < this.#attendus
      ? avancement(this.#recus, this.#attendus)
      : "Démarrage de Python…";
    if (etat !== this.#etat) this.#dire("chargement", this.#etat = etat);
  }
}
