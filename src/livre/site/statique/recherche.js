/* La page de recherche. Ni les accents, ni la casse, ni le pluriel n'y comptent. */
"use strict";

{
  const MOT = /\d{1,3}(?:\s\d{3})+(?!\d)|[\p{L}\p{M}\p{N}]+/gu;
  const FORMULE = /(\p{Private_Use})/u;
  const MOTS_VIDES = new Set("a au c ce d de du en est et l la le qu que un une".split(" "));
  const [AVANT, LONGUEUR] = [70, 220];

  const plier = (mot) => mot.toLowerCase().normalize("NFD").replace(/[\p{M}\s]/gu, "")
    .replaceAll("œ", "oe").replace(/(?<=..)[sx]$/, "");

  /** Une page passe avant ses sections, et celles-ci avant les objets de la bibliothèque. */
  const poids = ({ titre, page }) => (titre === page ? 2 : /^\w+\.\w/.test(titre) ? 0.6 : 1);

  const index = new MiniSearch({
    fields: ["titre", "texte", "reste"],
    tokenize: (texte) => texte.match(MOT) ?? [],
    processTerm: (mot) => (MOTS_VIDES.has(plier(mot)) ? null : plier(mot)),
    searchOptions: {
      combineWith: "AND",
      boost: { titre: 4, reste: 0.3 },
      boostDocument: (id) => poids(LIVRE.passages[id]),
      prefix: (mot) => mot.length > 2,
    },
  });
  index.addAll(LIVRE.passages.map((p, id) => ({ ...p, id, texte: p.paragraphes.join(" ") })));

  /** Sans résultat exact, on pardonne une faute de frappe. */
  const chercher = (demande) => {
    const exacts = index.search(demande);
    return exacts.length ? exacts : index.search(demande, { fuzzy: 0.2 });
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

  const presenter = ({ id, terms: mots }) => {
    const { adresse, page, titre, paragraphes } = LIVRE.passages[id];
    const resultat = creer("li");
    resultat.append(Object.assign(composer("a", titre, mots), { href: adresse }));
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
