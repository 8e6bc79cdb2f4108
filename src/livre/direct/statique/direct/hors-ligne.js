// Le côté page du cours hors ligne : met relais.js en service, et fait passer par lui ce qui manque.
import { avancement, megaoctets, telecharger } from "direct/telechargement";

const PATIENCE = 2000; // Python n'attend pas le relais plus longtemps, en millisecondes
const ENSEMBLE = 4; // téléchargements à la fois
const INCOMPLET = "Ce navigateur n’a pas gardé tous les fichiers.";
const total = (fichiers) => fichiers.reduce((somme, [, taille]) => somme + taille, 0);
const bouton = Object.assign(document.createElement("button"), { type: "button", className: "bouton" });
const etat = Object.assign(document.createElement("span"), { role: "status" });
const relais = new URL(document.querySelector("[data-relais]").dataset.relais, document.baseURI);
const [RELAIS] = relais.href.split("?");
// Le service worker d'un site parent peut aussi tenir la page.
const relayee = () => navigator.serviceWorker.controller?.scriptURL.split("?")[0] === RELAIS;
const gardable = edition().catch(() => null);
let inscription, garde;

// La promesse de ce qui manque, ou de null si rien ne peut être gardé.
async function inventaire(tout = false) {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active.postMessage({ tout, relayee: relayee() }, [port2]);
  return new Promise((tenir) => port1.onmessage = ({ data }) => tenir(data));
}

// Les fichiers de l'édition, si le site veut bien qu'on les garde : `make serve` le refuse.
async function edition() {
  if (!navigator.serviceWorker) return null;
  if (relayee()) return inventaire();
  const reponse = await fetch(new URL("edition.json", relais));
  if (/no-store/.test(reponse.headers.get("Cache-Control"))) return null;
  return Object.values((await reponse.json()).fichiers);
}

const inscrire = () => inscription ??= (async () => {
  if (!await gardable) return false;
  const demande = navigator.serviceWorker.register(relais).catch(() => null);
  if (relayee()) return true;
  const prise = new Promise((tenir) => navigator.serviceWorker.oncontrollerchange = tenir);
  return Boolean(await demande && await inventaire() && await prise);
})();

// Avant un gros téléchargement : ce qui passe par le relais est gardé.
export function relayer() {
  return Promise.race([inscrire(), new Promise((tenir) => setTimeout(tenir, PATIENCE))]);
}

async function completer(tout, avancer = () => {}) {
  const requis = (await inscrire() && await inventaire(tout) || []).filter(([, , voulu]) => voulu);
  const attendus = total(requis);
  let recus = 0, echec = null;
  const compter = (octets) => avancer(recus += octets, attendus);
  // Après un échec, ceux qui sont en route s'achèvent : un nouvel essai ne les redemandera pas.
  await Promise.all(Array.from({ length: ENSEMBLE }, async () => {
    while (requis.length && !echec) await telecharger(requis.pop(), compter).catch((e) => echec = e);
  }));
  if (echec) throw echec;
  return await inscrire() ? inventaire() : null;
}

// Garde les pages, sans rien dire : un échec se rattrape à la visite suivante.
export function garder() {
  garde ??= completer(false).then((reste) => bouton.ariaDisabled || montrer(reste), () => {});
}

function montrer(manquants) {
  if (!manquants) return;
  const taille = megaoctets(Math.max(total(manquants), 1e5));
  bouton.textContent = `Garder tout le cours hors ligne (${taille})`;
  bouton.hidden = !manquants.length;
  if (bouton.hidden) etat.textContent = "Tout le cours est gardé sur cet appareil.";
}

async function toutGarder() {
  if (bouton.ariaDisabled) return;
  bouton.ariaDisabled = "true";
  navigator.storage?.persist?.();
  try {
    const manquants = await completer(true, (recus, attendus) => {
      const texte = avancement(recus, attendus);
      if (texte !== etat.textContent) etat.textContent = texte;
    });
    etat.textContent = manquants ? INCOMPLET : "Ce navigateur refuse de garder le cours.";
    montrer(manquants);
  } catch ({ message }) {
    etat.textContent = message;
  }
  bouton.ariaDisabled = null;
}

gardable.then((manquants) => {
  if (!manquants) return;
  const ligne = Object.assign(document.createElement("p"), { className: "colophon hors-ligne" });
  ligne.append(bouton, etat);
  (document.querySelector("footer") ?? document.body).append(ligne);
  bouton.onclick = toutGarder;
  montrer(manquants);
  if (relayee()) garder();
});
