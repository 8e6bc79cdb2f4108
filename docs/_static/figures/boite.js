/* Une fonction vue comme une boîte, et les symboles du cours dans les polices des formules. */
"use strict";

/** Une lettre, de la classe `italique`, `grasse`, `droite` ou `ronde`. */
Figures.symbole = (lettre, classe = "italique") => Figures.html(`span.${classe}`, {}, lettre);

/** L'entrée et la sortie sont chacune un titre et un contenu. */
Figures.boite = (lettre, indice, entree, sortie) => {
  const { html, symbole } = Figures;
  const nom = html("span", {}, symbole(lettre), html("sub", {}, indice));
  const cote = ([titre, contenu]) => html("div.cote", {}, html("p", {}, titre), contenu);
  const [fleche, boite] = [() => html("div.fleche"), html("div.fonction", {}, nom)];
  return html("div.schema", {}, cote(entree), fleche(), boite, fleche(), cote(sortie));
};
