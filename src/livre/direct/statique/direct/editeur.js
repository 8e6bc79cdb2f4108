// L'éditeur d'une cellule : CodeMirror, réglé pour Python.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory }
  from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting }
  from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const AIDE = "Maj+Entrée exécute. Tab indente. Échap quitte l’éditeur.";
const LIBELLES = {
  "Control character": "Caractère de contrôle",
  "Selection deleted": "Sélection effacée",
  close: "fermer",
};
// Les classes de Pygments : le code garde les couleurs de la page, dans les deux thèmes.
const COULEURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.operator, class: "o" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.string, class: "s2" },
  { tag: tags.number, class: "mi" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

export function installer({ element, code, rang }, { changer, executer, sortir }) {
  const aide = Object.assign(document.createElement("p"), {
    className: "aide", id: `aide-${rang + 1}`, textContent: AIDE,
  });
  const cadre = Object.assign(document.createElement("div"), { className: "highlight" });
  element.querySelector(".cell_input").replaceChildren(cadre, aide);

  // Tab n'indente que si l'on est venu écrire : celui qui traverse la page au clavier passe.
  const ecrire = () => vue.setTabFocusMode(false);
  const touche = (key, action) => ({ key, run: () => (action(), true) });
  const vue = new EditorView({
    parent: cadre,
    doc: code,
    extensions: [
      keymap.of([
        touche("Shift-Enter", executer),
        touche("Mod-Enter", executer),
        touche("Escape", sortir),
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      history(),
      lineNumbers(),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
      syntaxHighlighting(COULEURS),
      EditorView.lineWrapping,
      EditorState.phrases.of(LIBELLES),
      EditorView.contentAttributes.of({
        "aria-label": `Code de la cellule ${rang + 1}`, "aria-describedby": aide.id, tabindex: "0",
      }),
      EditorView.domEventObservers({ pointerdown: ecrire, blur: () => vue.setTabFocusMode(true) }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        if (vue.hasFocus) ecrire();
        changer(state.doc.toString());
      }),
    ],
  });
  vue.setTabFocusMode(true);

  return {
    entrer() {
      vue.focus();
      ecrire();
    },
    remplacer(texte) {
      const changes = { from: 0, to: vue.state.doc.length, insert: texte };
      vue.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
  };
}
