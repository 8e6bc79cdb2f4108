// Ce qu'une exécution affiche sous sa cellule, à la place du résultat du livre.
import { causeDeLEchec, creer } from "direct/fiche";

export class Resultat {
  #texte = null; // le bloc où s'écrit la suite
  #defilement = null;

  constructor(cellule, rang) {
    this.element = creer("div", {
      className: "resultat", role: "group", ariaLabel: `Résultat de la cellule ${rang + 1}`,
    });
    (cellule.querySelector(".cell_output") ?? cellule.querySelector(".commandes")).after(this.element);
  }

  vider() {
    this.element.replaceChildren();
    this.#texte = null;
  }

  // Un long texte défile dans son cadre, qui en suit la fin. « \r » récrit la ligne en cours.
  ecrire(suite) {
    const bloc = this.#texte ?? this.#ajouter(creer("pre", { className: "texte", tabIndex: 0 }, ""));
    this.#texte = bloc;
    const texte = bloc.firstChild;
    texte.data = (texte.data + suite).replace(/\r\n/g, "\n").replace(/[^\n\r]*\r(?!$)/g, "");
    this.#defilement ??= requestAnimationFrame(() => {
      this.#defilement = null;
      bloc.scrollTop = bloc.scrollHeight;
    });
  }

  verdict(genre, message) {
    this.#ajouter(creer("pre", { className: `verdict ${genre}`, role: "status" }, message));
  }

  erreur(...morceaux) {
    this.#ajouter(creer("pre", { className: "erreur" }, ...morceaux));
  }

  async figure(description, contexte) {
    const cadre = this.#ajouter(creer("div", { className: "trace" }));
    try {
      const { peindre } = await import("direct/peintre")
        .catch(async () => Promise.reject(new Error(await causeDeLEchec("direct/peintre"))));
      cadre.append(await peindre(description, contexte));
    } catch ({ message }) {
      cadre.append(creer("pre", { className: "erreur" }, message));
    }
  }

  #ajouter(bloc) {
    this.#texte = null;
    this.element.append(bloc);
    return bloc;
  }
}
