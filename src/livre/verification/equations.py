"""Chaque formule du livre est calculée, ou marquée dans _equations.py ; sinon, c'est une faute."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from livre import notation
from livre.socle.empreintes import CONTROLES, empreinte
from livre.socle.etapes import Rang
from livre.socle.fautes import Arret, Faute, signaler
from livre.verification import declarations, epreuve, formules, lieux, symboles
from livre.verification.controles import Controle, Excuse, Registre, Statut
from livre.verification.extraits import extrait
from livre.verification.formules import Formule
from livre.verification.memoire import Memoire


@dataclass
class Verdict:
    formule: Formule
    statut: Statut
    raison: str = ""
    constat: epreuve.Constat | None = None
    excuses: dict[str, str] = field(default_factory=dict)
    """La raison pour laquelle chaque variante survivante est équivalente."""
    code: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    """Le code des contrôles, quand ils n'en nomment aucun autre."""

    @property
    def refutees(self) -> int:
        return self.constat.variantes - len(self.constat.survivantes) if self.constat else 0


def du_livre(env: BuildEnvironment) -> dict[str, list[Verdict]]:
    """Les verdicts de chaque page."""
    verdicts: dict[str, list[Verdict]] = vars(env).setdefault("verdicts_du_livre", {})
    return verdicts


class Juge:
    def __init__(self, app: Sphinx, registre: Registre) -> None:
        self.registre, self.memoire = registre, Memoire(app)
        self.cles: set[str] = set()
        self.utiles: set[Controle | Excuse] = set()

    def juger(self, formule: Formule, cercles: list[list[Controle]]) -> Verdict:
        """``cercles`` : les contrôles des lieux de la formule, du plus étroit au plus large."""
        excuses = [e for e in self.registre.excuses if lieux.precision(e.lieu, formule)]
        deja_utiles = self.utiles.intersection(excuses)
        self.utiles.update(*cercles, excuses)  # une formule refusée ne les accuse pas
        situes = [[(c.lieu, c.origine[1]) for c in cercle] for cercle in cercles]
        cle = empreinte(formule.latex, bool(formule.ancre), situes)  # centrée, elle exige plus
        self.cles.add(cle)
        rang, constat = self.memoire.constats.get(cle) or self._eprouver(formule, cercles)
        controles = [*cercles, []][rang]
        if constat is None:
            if len(controles) > 1:
                message = f"{formule} a déjà un autre contrôle, ou une autre marque."
                raise declarations.Defectueux(controles[-1].origine, message)
            return Verdict(formule, controles[0].statut, controles[0].raison)
        self.memoire.constats[cle] = rang, constat

        self.utiles -= {e for e in excuses if e.variante not in constat.survivantes} - deja_utiles
        raisons = {e.variante: e.raison for e in excuses if e.variante in constat.survivantes}
        if restantes := [v for v in constat.survivantes if v not in raisons]:
            raise epreuve.Refus(
                f"{formule} tiendrait encore, une fois modifiée ainsi : "
                f"« {' », « '.join(restantes)} ». Ajoutez une table qui les distingue, ou "
                f"dites par excuser(…), dans {CONTROLES}, pourquoi c'est équivalent."
            )
        verdict = Verdict(formule, "calculée", constat=constat, excuses=raisons)
        if formule.ancre:
            nommes = dict.fromkeys(objet for controle in controles for objet in controle.code)
            verdict.code = [extrait(objet).astext() for objet in nommes]
            verdict.tables = [] if nommes else [extrait(c.essais).astext() for c in controles]
        return verdict

    def _eprouver(
        self, formule: Formule, cercles: list[list[Controle]]
    ) -> tuple[int, epreuve.Constat | None]:
        """Le rang du premier cercle qui dispense la formule, ou qui permet de la calculer."""
        reglages, illisible = self.memoire.reglages, None
        for rang, controles in enumerate([*cercles, []]):
            if any(controle.statut != "calculée" for controle in controles):
                if not lieux.est_nominatif(controles[0].lieu):
                    epreuve.refuser_si_fausse(formule, reglages)
                return rang, None
            try:
                notation.lire(formule.latex, reglages.macros)
                return rang, epreuve.eprouver(formule, controles, reglages)
            except notation.Illisible as cause:
                illisible = cause
            except epreuve.Lacune:
                continue
        lieu = f'"{formule.etiquette}"' if formule.etiquette else f'dans("{formule.page}")'
        cite = lieu if formule.etiquette else f'{lieu}, r"{formule.citation}"'
        marques = f"marquez-la par supposer({cite}), par definir, ou par admettre avec une raison."
        if illisible:
            raise epreuve.Refus(
                f"{formule} ne se laisse pas calculer : {illisible}. "
                f"Récrivez-la ou, dans {CONTROLES}, {marques}"
            )
        tables = [t for cercle in cercles for c in cercle for t in declarations.tables_de(c)]
        lacunes = [epreuve.manquants(formule, table, reglages) for table in [{}, *tables]]
        absents = ", ".join(sorted(lacunes, key=len)[0]) or "tous ses symboles"
        raise epreuve.Refus(
            f"{formule} n'a pas de contrôle qui donne {absents}. "
            f"Dans {CONTROLES}, écrivez ses tables sous @controle({lieu}), ou {marques}"
        )

    def inutiles(self) -> Iterator[Faute]:
        for controle in self.registre.controles:
            if controle not in self.utiles:
                yield *controle.origine, lieux.introuvable(controle.lieu)
        for excuse in self.registre.excuses:
            if excuse not in self.utiles:
                cause = f"aucune variante « {excuse.variante} » ne survit dans « {excuse.lieu} »"
                yield *excuse.origine, f"Cette excuse ne sert pas : {cause}."


def controler(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Juge tout le livre, et rend les pages dont les marques sont à récrire."""
    try:
        juge = Juge(app, declarations.charger(Path(app.srcdir)))
    except declarations.Defectueux as defaut:
        signaler(*defaut.faute)
        raise Arret from None
    relevees = formules.du_livre(env)
    toutes = [formule for page in sorted(relevees) for formule in relevees[page]]
    verdicts, defauts = du_livre(env), []
    verdicts.clear()
    attributions = lieux.attribuer(juge.registre.controles, toutes)
    for formule, cercles in zip(toutes, attributions, strict=True):
        if not formule.html:  # son LaTeX invalide est déjà signalé
            juge.utiles.update(*cercles)
            continue
        try:
            verdict = juge.juger(formule, cercles)
        except epreuve.Refus as refus:
            formule.signaler(str(refus))
        except declarations.Defectueux as defaut:
            defauts.append(defaut.faute)
        else:
            if formule.publiee:
                verdicts.setdefault(formule.page, []).append(verdict)
            if formule.etiquette:
                symboles.exiger(app, formule, verdict.constat)
    for faute in [*dict.fromkeys(defauts), *juge.inutiles()]:
        signaler(*faute)
    juge.memoire.garder(juge.cles)
    return list(verdicts)


def setup(app: Sphinx) -> None:
    for module in (formules, symboles):
        app.setup_extension(module.__name__)
    app.add_config_value("premier_indice", 0, "env")
    app.connect("env-updated", controler, priority=Rang.AVANT_SPHINX)
