/* La page de recherche. Ni les accents, ni la casse, ni le pluriel n'y comptent. */
"use strict";

{
  // Un grand nombre, un numéro d'équation, un symbole, ou un mot.
  const SYMBOLE = "[\\p{Script=Greek}ℓ∇∂⊙]";
  const MOT = new RegExp(
    `\\d{1,3}(?:\\s\\d{3})+(?!\\d)|\\d+\\.\\d+|${SYMBOLE}|(?:(?!${SYMBOLE})[\\p{L}\\p{M}\\p{N}])+`, "gu");
  const FORMULE = /(\p{Private_Use})/u;
  const INDICE = /(?<![\p{L}\p{N}_])(\p{L})_\{?(\p{L})(?![\p{L}\p{N}])/gu;
  const [AVANT, LONGUEUR] = [70, 220];

  /** La racine d'un mot : « différence » et « différentes » ont la même. */
  const plier = (mot) => mot.toLowerCase().normalize("NFD").replace(/[\p{M}\s]/gu, "")
    .replaceAll("œ", "oe").replace(/(?<=..)[sx]$/, "").replace(/(?<=.{5})en[ct]e?$/, "en");
  const MOTS_VIDES = new Set(`a au c ce comment d dans de définition dire du en entre est et il l la
    le on par pour pourquoi qu que quel quelle qui quoi se sert servent
    signifie un une veut`
    .split(/\s+/).map(plier));
  const racines = (texte) => (texte.match(MOT) ?? []).map(plier).filter((m) => !MOTS_VIDES.has(m));

  const index = new MiniSearch({
    fields: ["titre", "texte", "noms", "reste"],
    tokenize: racines,
    processTerm: (mot) => mot,
    searchOptions: {
      combineWith: "AND",
      boost: { titre: 3, noms: 2, reste: 0.3 },
      boostDocument: (id) => (LIVRE.passages[id].genre === "secret" ? 0.3 : 1),
      prefix: (mot) => /^\D{3}/.test(mot),
    },
  });
  for (const { termes, synonymes } of LIVRE.passages) termes.push(...Object.keys(synonymes));
  index.addAll(LIVRE.passages.map((p, id) => ({
    ...p, id, noms: p.termes.join(" "), texte: p.genre === "numero" ? "" : p.paragraphes.join(" "),
  })));

  /** Sans résultat exact, on pardonne une faute de frappe, puis quelques mots de trop. */
  const trouver = (demande) => {
    const n = new Set(racines(demande)).size;
    for (const options of [{}, { fuzzy: 0.2 }, { combineWith: "OR" }]) {
      const resultats = index.search(demande, options).filter(({ id, match, queryTerms }) =>
        // Un indice porte le titre de son exercice : il ne compte que par son propre texte.
        queryTerms.length > n / 2 && (LIVRE.passages[id].genre !== "secret"
          || Object.values(match).some((champs) => !champs.includes("titre"))));
      if (resultats.length) return resultats;
    }
    return [];
  };

  /** D'abord ce que la demande nomme exactement, puis le cours, puis le reste. */
  const chercher = (tapee) => {
    // Dans l'index, un symbole est soudé à son indice.
    const demande = tapee.replace(INDICE, (_, base, bas) => base + bas.normalize("NFKC"));
    const nomme = (texte) => racines(texte).join("") === racines(demande).join("");
    const etage = ({ id }) => {
      const { titre, page, termes, cours, genre } = LIVRE.passages[id];
      if (genre === "objet" && /\w[._]\w/.test(demande) && `.${titre}`.endsWith(`.${demande.trim()}`)) return 0;
      if (cours && termes.some(nomme)) return 1;
      if (titre === page && (nomme(titre) || cours && racines(titre).includes(racines(demande).join("")))) return 2;
      return cours ? 3 : genre === "objet" ? 5 : 4;
    };
    // Entre deux définitions, la première du cours passe devant.
    return trouver(demande).sort((a, b) => etage(a) - etage(b) || (etage(a) === 1 ? a.id - b.id : 0));
  };

  const reperer = (texte, mots) =>
    [...texte.matchAll(MOT)].filter(([m]) => mots.includes(plier(m)));

  /** Le paragraphe qui contient le plus de mots cherchés, coupé entre deux mots. */
  const extraire = (paragraphes, mots) => {
    const note = (texte) => new Set(reperer(texte, mots).map(([mot]) => plier(mot))).size;
    const texte = paragraphes.reduce((a, b) => (note(b) > note(a) ? b : a), paragraphes[0] ?? "");
    const premier = reperer(texte, mots)[0]?.index ?? 0;
    const debut = texte.lastIndexOf(" ", Math.min(premier - AVANT, texte.length - LONGUEUR)) + 1;
    const fin = texte.indexOf(" ", debut + LONGUEUR);
    return (debut ? "… " : "") + (fin < 0 ? texte.slice(debut) : `${texte.slice(debut, fin)} …`);
  };

  const creer = (balise, proprietes) => Object.assign(document.createElement(balise), proprietes);

  /** Un élément dont les formules sont composées, et les mots cherchés surlignés. */
  const composer = (balise, texte, mots) => {
    const element = creer(balise);
    for (const morceau of texte.split(FORMULE)) {
      if (FORMULE.test(morceau)) {
        element.insertAdjacentHTML("beforeend", LIVRE.formules[morceau]);
        continue;
      }
      let lu = 0;
      for (const { 0: mot, index: debut } of reperer(morceau, mots)) {
        element.append(morceau.slice(lu, debut), creer("mark", { textContent: mot }));
        lu = debut + mot.length;
      }
      element.append(morceau.slice(lu));
    }
    return element;
  };

  const presenter = ({ id, terms }) => {
    const { adresse, page, titre, paragraphes, synonymes } = LIVRE.passages[id];
    // Qui cherche « accuracy » voit « justesse ».
    const nom = Object.keys(synonymes).find((n) => String(racines(n).sort()) === String(terms.toSorted()));
    const mots = [...terms, ...racines(synonymes[nom] ?? "").slice(0, 1)];
    const resultat = creer("li");
    const href = document.documentElement.dataset.content_root + adresse;
    resultat.append(Object.assign(composer("a", titre, mots), { href }));
    if (page !== titre) resultat.append(" ", composer("small", page, []));
    resultat.append(composer("p", extraire(paragraphes, mots), mots));
    return resultat;
  };

  const champ = document.querySelector(".recherche input");
  const afficher = () => {
    const resultats = chercher(champ.value);
    const n = resultats.length;
    const decompte = n > 1 ? `${n} passages` : n ? "Un passage" : "Aucun passage";
    document.getElementById("resultats").replaceChildren(...resultats.map(presenter));
    document.getElementById("decompte").textContent =
      champ.value.trim() && `${decompte} pour «\u00a0${champ.value.trim()}\u00a0».`;
  };

  champ.value = new URLSearchParams(location.search).get("q") ?? "";
  champ.oninput = () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: champ.value })}`);
    afficher();
  };
  afficher();
}
