// Ajouté aux pages par `livre serve` : recharge la page reconstruite, ou montre ses fautes.
{
  const version = document.currentScript.dataset.version;
  const CLE = `livre-serve:${location.pathname}`;
  const bandeau = document.createElement("pre");
  bandeau.style.cssText = `position: fixed; inset: auto 0 0; z-index: 100; max-height: 40vh;
    margin: 0; padding: 0.5em 1em; overflow: auto; white-space: pre-wrap; color: white`;

  // Un pli se reconnaît à son titre et à celui de sa boîte, ou à son rang si son titre a changé.
  const plis = [...document.querySelectorAll("details")];
  const titres = plis.map((pli) => [pli.parentNode.closest(".boite"), pli]
    .map((boite) => boite?.firstElementChild.textContent).join("\n"));

  const recharger = () => {
    const ouverts = plis.map((pli) => pli.open);
    sessionStorage.setItem(CLE, JSON.stringify({ titres, ouverts, hauteur: scrollY }));
    history.scrollRestoration = "manual";
    location.reload();
  };

  const avant = JSON.parse(sessionStorage.getItem(CLE));
  sessionStorage.removeItem(CLE);
  if (avant) {
    plis.forEach((pli, rang) => {
      const ancien = avant.titres.indexOf(titres[rang]);
      if (ancien >= 0) avant.titres[ancien] = null;
      pli.open = avant.ouverts[ancien >= 0 ? ancien : rang];
    });
    const revenir = () => scrollTo({ top: avant.hauteur, behavior: "instant" });
    revenir();
    addEventListener("load", () => document.fonts.ready.then(() => {
      revenir();
      history.scrollRestoration = "auto";
    }));
  }

  const veille = setInterval(async () => {
    const etat = await fetch("/_etat").then((reponse) => reponse.json(), () => null);
    if (!etat) return; // le serveur est arrêté
    if (etat.version && etat.version !== version) {
      clearInterval(veille);
      return recharger();
    }
    const texte = etat.en_cours ? "Construction en cours…" : etat.fautes;
    if (bandeau.textContent === texte) return;
    bandeau.textContent = texte;
    bandeau.setAttribute("role", etat.en_cours ? "status" : "alert");
    bandeau.style.background = etat.en_cours ? "darkslategray" : "darkred";
    if (texte) document.body.append(bandeau);
    else bandeau.remove();
  }, 400);
}
