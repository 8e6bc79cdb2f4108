// En fin de page, un bouton donne le carnet Jupyter de la page avec le code du lecteur.
// `Carnet` vient de carnet.js, que chargent les pages qui en ont un.
import { creer } from "direct/fiche";

const etat = creer("span", { role: "status" });
const bouton = creer("button", { type: "button" }, "Télécharger mon carnet, avec mon code");
const offre = creer("p", { className: "mon-carnet" }, bouton, etat);

// Le carnet a les cellules de la page dans le même ordre, parfois précédées d'un commentaire.
function remplir(carnet, cellules) {
  const restantes = carnet.cells.filter(({ cell_type: genre }) => genre === "code");
  for (const { origine, code } of cellules) {
    const place = restantes.findIndex(({ source }) => (
      source.endsWith(origine) && /^(#.*\n)*$/.test(source.slice(0, source.length - origine.length))
    ));
    const trouvee = restantes.splice(0, place + 1).pop();
    if (code === origine) continue;
    if (!trouvee) throw new Error("Le livre a changé depuis l’ouverture de la page : rechargez-la.");
    trouvee.source = code;
    delete trouvee.metadata.jupyter?.source_hidden;
    delete trouvee.metadata.cellView;
  }
  return carnet;
}

async function telecharger(cellules) {
  const carnet = await Carnet.lire().catch(({ message }) => {
    throw new Error(`Le carnet n’a pas pu être téléchargé (${message}).`);
  });
  Carnet.enregistrer(remplir(carnet, cellules));
}

export function offrirLeCarnet(cellules) {
  offre.hidden = cellules.every(({ code, origine }) => code === origine);
  if (typeof Carnet === "undefined" || !Carnet.lien() || offre.isConnected) return;
  [...document.querySelectorAll("section:has(> h1)")].pop()?.append(offre);
  bouton.onclick = () => {
    etat.textContent = "";
    telecharger(cellules).catch(({ message }) => {
      etat.textContent = message;
    });
  };
}
