/* Peint un panneau avec Observable Plot. Ses titres sont du HTML, où KaTeX peut composer. */
"use strict";

Figures.Graphique = class {
  #panneau = null;
  #svg = null;

  /** `sombres` donne le double sombre des couleurs ; `marge` aligne plusieurs panneaux. */
  constructor({ sombres = {}, marge = 0 } = {}) {
    Object.assign(this, { sombres, marge });
    this.cadre = Figures.html("div.cadre");
    [this.haut, this.bas] = [Figures.html("p.titres"), Figures.html("p.abscisse")];
    this.element = Figures.html("div.graphique", {}, this.haut, this.cadre, this.bas);
    new ResizeObserver(() => requestAnimationFrame(() => {
      const largeur = this.cadre.clientWidth;
      if (largeur && this.#svg && largeur !== this.#svg.width.baseVal.value) this.#tracer();
    })).observe(this.cadre);
  }

  /** La place que les graduations de cet axe prennent à sa gauche. */
  static marge({ graduations = [] }) {
    return 14 + 7.5 * Math.max(0, ...graduations.map(([, texte]) => texte.length));
  }

  peindre(panneau) {
    const { x, y, titres = [] } = panneau;
    this.#panneau = { ...panneau, x: this.#graduer(x), y: this.#graduer(y) };
    this.haut.replaceChildren(Figures.texte(y.titre), ...titres.map(([titre, couleur]) =>
      Figures.colorer(Figures.texte(titre), couleur, this.sombres)));
    this.bas.replaceChildren(Figures.texte(x.titre));
    this.#tracer();
    return this.element;
  }

  /** Donne à `agir` l'abscisse que la souris ou le doigt désigne, tant qu'il appuie. */
  suivre(agir) {
    this.cadre.classList.add("sensible");
    this.cadre.onpointerdown = this.cadre.onpointermove = ({ buttons, clientX }) => {
      const { left } = this.#svg.getBoundingClientRect();
      if (buttons === 1) agir(this.#svg.scale("x").invert(clientX - left));
    };
  }

  #graduer(axe) {
    if (axe.graduations) return axe;
    const valeurs = axe.log
      ? d3.ticks(...axe.bornes.map(Math.log10), 4).filter(Number.isInteger).map((e) => 10 ** e)
      : d3.ticks(...axe.bornes, 5);
    const ecrire = (v) => v.toLocaleString("fr", { maximumSignificantDigits: 12 }).replace("-", "−");
    return { ...axe, graduations: valeurs.map((v) => [v, ecrire(v)]) };
  }

  #tracer() {
    const { x, y, marques, hauteur, resume } = this.#panneau;
    const echelle = ({ bornes, log }) => ({ type: log ? "log" : "linear", domain: bornes, axis: null });
    const [valeur, text] = [([v]) => v, ([, texte]) => texte];
    const [marginLeft, marginRight] = [Math.max(this.marge, Figures.Graphique.marge(y)), 18];
    const width = this.cadre.clientWidth || 500;
    this.#svg = Plot.plot({
      width, height: 85 * hauteur, marginLeft, marginRight, marginTop: 8, marginBottom: 24,
      x: echelle(x),
      y: echelle(y),
      marks: [
        Plot.axisX(x.graduations, { x: valeur, text, tickSize: 4, label: null }),
        Plot.axisY(y.graduations, { y: valeur, text, tickSize: 0, tickPadding: 6, label: null }),
        Plot.ruleY(y.graduations, { y: valeur, className: "grille" }),
        Plot.frame({ anchor: "bottom" }),
        ...marques.map((marque) => this.#marquer(marque)),
      ],
    });
    for (const groupe of this.#svg.querySelectorAll("[aria-label]")) groupe.ariaLabel = null;
    Figures.regler(this.#svg, { role: "img", "aria-label": resume.replace(/[$\\]/g, "") });
    this.cadre.replaceChildren(this.#svg, ...marques.flatMap((m) => this.#nommer(m, width)));
    this.bas.style.paddingInline = `${marginLeft}px ${marginRight}px`;
  }

  #marquer({ genre, couleur, classe, opacite, x, y, x1, x2, base, tirets = [], rayon = 3.5 }) {
    const teinte = Figures.teinte(couleur, this.sombres);
    const communs = { className: classe ?? genre, opacity: opacite };
    const strokeDasharray = tirets.map((longueur) => 2 * longueur).join(" ") || null;
    const trait = { stroke: teinte, strokeWidth: 2, strokeLinecap: "butt", strokeDasharray };
    return {
      ligne: () => Plot.line(y, { ...communs, ...trait, x, y, clip: true }),
      points: () => Plot.dot(y, { ...communs, x, y, r: rayon, fill: teinte }),
      barres: () => Plot.rect(y, { ...communs, x1, x2, y1: base, y2: y, fill: teinte }),
      noms: () => null,
    }[genre]();
  }

  #nommer({ noms = [], x, y }, largeur) {
    return noms.flatMap((nom, rang) => {
      if (!nom || x[rang] === null) return [];
      const [u, v] = [this.#svg.scale("x").apply(x[rang]), this.#svg.scale("y").apply(y[rang])];
      const etiquette = Figures.texte(nom);
      const cote = u < 0.7 * largeur ? { left: `${u + 6}px` } : { right: `${largeur - u + 6}px` };
      Object.assign(etiquette.style, cote, { top: `${v}px` });
      return [etiquette];
    });
  }
};
