/* Un repère en SVG. Tout s'y place en pourcentages : le texte garde sa taille sur un téléphone. */
"use strict";

Figures.Repere = class {
  /** Chaque axe a un `titre` et des `bornes` ; `log` le gradue en puissances de dix. */
  constructor(description, x, y) {
    [this.x, this.y] = [x, y];
    this.svg = this.#creer("svg", { role: "img", "aria-label": description });
    this.element = Figures.html("div.repere", {}, this.svg);
    for (const v of y.titre ? this.#graduations(y) : []) {
      this.trait("grille", x.bornes[0], v, x.bornes[1], v);
      this.#ecrire(v, { x: -7, y: this.#hauteur(v), dy: "0.35em", "text-anchor": "end" });
    }
    for (const u of this.#graduations(x)) {
      const abscisse = this.#abscisse(u);
      this.#ecrire(u, { x: abscisse, y: "100%", dy: "1.35em", "text-anchor": "middle" });
    }
    this.trait("axe", x.bornes[0], y.bornes[0], x.bornes[1], y.bornes[0]);
    this.#ecrire(x.titre, { x: "50%", y: "100%", dy: "2.7em", "text-anchor": "middle" });
    if (y.titre) this.#ecrire(y.titre, { x: -7, y: 0, dy: "-0.9em" });
  }

  /** Les méthodes de dessin créent une marque, ou déplacent celle qu'on leur rend. */
  trait(marque, u1, v1, u2, v2) {
    const [x1, x2] = [this.#abscisse(u1), this.#abscisse(u2)];
    return this.#poser("line", marque, { x1, x2, y1: this.#hauteur(v1), y2: this.#hauteur(v2) });
  }

  point(marque, u, v, r = 6) {
    return this.#poser("circle", marque, { cx: this.#abscisse(u), cy: this.#hauteur(v), r });
  }

  barre(marque, u1, u2, v) {
    const [x, y] = [this.#abscisse(u1), this.#hauteur(v)];
    const width = `${parseFloat(this.#abscisse(u2)) - parseFloat(x)}%`;
    return this.#poser("rect", marque, { x, y, width, height: `${100 - parseFloat(y)}%` });
  }

  courbe(marque, us, vs) {
    const etire = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
    const cadre = this.#poser("svg", marque, etire);
    const points = vs.map((v, i) => [this.#abscisse(us[i]), this.#hauteur(v)].map(parseFloat));
    cadre.replaceChildren(this.#creer("polyline", { points: points.join(" ") }));
    return cadre;
  }

  /** Donne à `agir` l'abscisse que la souris ou le doigt désigne, tant qu'il appuie. */
  suivre(agir) {
    const [debut, fin] = this.x.bornes;
    this.element.classList.add("sensible");
    this.element.onpointerdown = this.element.onpointermove = ({ buttons, clientX }) => {
      const { left, width } = this.svg.getBoundingClientRect();
      if (buttons === 1) agir(debut + ((clientX - left) / width) * (fin - debut));
    };
  }

  #part({ bornes, log }, valeur) {
    const [debut, fin, v] = [...bornes, valeur].map((t) => (log ? Math.log(t) : t));
    return (100 * (v - debut)) / (fin - debut);
  }

  #abscisse(u) {
    return `${this.#part(this.x, u)}%`;
  }

  #hauteur(v) {
    return `${100 - this.#part(this.y, v)}%`;
  }

  #graduations({ bornes, log }) {
    const [debut, fin] = log ? bornes.map(Math.log10) : bornes;
    const unite = 10 ** Math.floor(Math.log10((fin - debut) / 6));
    const pas = log ? 1 : unite * [1, 2, 5, 10].find((k) => fin - debut <= 6 * k * unite);
    const valeurs = [];
    for (let k = Math.ceil(debut / pas); k * pas <= fin + 1e-9; k++) valeurs.push(k * pas + 0);
    return log ? valeurs.map((v) => 10 ** v) : valeurs;
  }

  #ecrire(valeur, attributs) {
    const texte = valeur.toLocaleString("fr", { maximumSignificantDigits: 3 });
    this.#poser("text", "", attributs).textContent = texte.replace("-", "−");
  }

  #poser(balise, marque, attributs) {
    if (typeof marque !== "string") return Figures.regler(marque, attributs);
    return this.svg.appendChild(this.#creer(balise, { class: marque, ...attributs }));
  }

  #creer(balise, attributs) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", balise);
    return Figures.regler(element, attributs);
  }
};
