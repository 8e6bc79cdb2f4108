// Ajouté aux pages par `make serve` : recharge la page reconstruite, ou montre ses fautes.
{
  const version = document.currentScript.dataset.version;
  const bandeau = document.createElement("pre");
  bandeau.setAttribute("role", "alert");
  bandeau.style.cssText = `position: fixed; inset: auto 0 0; z-index: 100; max-height: 40vh;
    margin: 0; padding: 1em; overflow: auto; white-space: pre-wrap;
    background: darkred; color: white`;

  setInterval(async () => {
    const etat = await fetch("/_etat").then((reponse) => reponse.json(), () => null);
    if (!etat) return; // le serveur est arrêté
    if (etat.version && etat.version !== version) location.reload();
    if (bandeau.textContent === etat.fautes) return;
    bandeau.textContent = etat.fautes;
    if (etat.fautes) document.body.append(bandeau);
    else bandeau.remove();
  }, 700);
}
