/* Les éléments d'une figure et ses commandes, qui sont toutes celles du navigateur. */
"use strict";

/** Pose des attributs sur un élément, et le renvoie. */
Figures.regler = (element, attributs) => {
  for (const [nom, valeur] of Object.entries(attributs)) element.setAttribute(nom, valeur);
  return element;
};

/** Un élément HTML, décrit par « balise.classe ». */
Figures.html = (description, attributs = {}, ...enfants) => {
  const [balise, ...classes] = description.split(".");
  const element = Figures.regler(document.createElement(balise), attributs);
  element.classList.add(...classes);
  element.append(...enfants);
  return element;
};

/** Une phrase que les lecteurs d'écran relisent en entier chaque fois qu'elle change. */
Figures.annonce = () => Figures.html("p.annonce", { role: "status" });

Figures.chiffre = ({ image, etiquette }) =>
  Figures.html("img.chiffre", { src: image, alt: `Un ${etiquette} manuscrit` });

/** Un choix entre plusieurs contenus, dont le premier est coché. Son rang est `rang`. */
Figures.choix = (titre, contenus, agir) => {
  const { html } = Figures;
  const name = `choix-${(Figures.groupes = (Figures.groupes ?? 0) + 1)}`;
  const groupe = html("fieldset.choix", {}, html("legend", {}, ...titre));
  groupe.rang = 0;
  contenus.forEach((contenu, rang) => {
    const bouton = html("input", { type: "radio", name });
    bouton.checked = rang === 0;
    bouton.onchange = () => {
      groupe.rang = rang;
      agir();
    };
    groupe.append(html("label", {}, bouton, html("span", {}, contenu)));
  });
  return groupe;
};

/** Un curseur à crans. `agir` reçoit le cran, et renvoie le texte de sa valeur. */
Figures.curseur = (titre, agir) => {
  const { html } = Figures;
  const glissiere = html("input", { type: "range", min: 0, value: 0, "aria-label": titre });
  const valeur = html("b");
  const etiquette = html("span", { "aria-hidden": true }, `${titre}\u00a0: `, valeur);
  const curseur = html("div.curseur", {}, etiquette, glissiere);
  curseur.placer = (cran = glissiere.valueAsNumber, crans = Number(glissiere.max) + 1) => {
    glissiere.max = crans - 1;
    glissiere.value = cran;
    valeur.textContent = agir(glissiere.valueAsNumber);
    glissiere.setAttribute("aria-valuetext", valeur.textContent);
  };
  glissiere.oninput = () => curseur.placer();
  return curseur;
};
