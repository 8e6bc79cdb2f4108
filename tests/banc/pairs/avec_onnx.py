"""ONNX Runtime, qui ne calcule pas de gradient."""

import onnx.parser
import onnxruntime

from pairs.commun import EQUIPE, FILS, blocs, decouper

MODELE = """
<ir_version: 9, opset_import: ["" : 20]>
pertes (double[N, D] x, int64[N, 1] c, double[H, D] W1, double[H] b1, double[K, H] W2, double[K] b2)
    => (double somme)
{
    a = Gemm <transB = 1> (x, W1, b1)
    h = Relu (a)
    z = Gemm <transB = 1> (h, W2, b2)
    logarithmes = LogSoftmax (z)
    choisis = GatherElements <axis = 1> (logarithmes, c)
    oppose = ReduceSum <keepdims = 0> (choisis)
    somme = Neg (oppose)
}
"""


def couts(x, c):
    n, d = x.shape

    def forme(morceaux, appliquer, fils):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = fils
        modele = onnx.parser.parse_model(MODELE).SerializeToString()
        moteur = onnxruntime.InferenceSession(modele, options, ["CPUExecutionProvider"])

        def cout(theta):
            poids = dict(zip(("W1", "b1", "W2", "b2"), decouper(theta, d), strict=True))
            entrees = [{"x": x, "c": c[:, None], **poids} for x, c in morceaux]
            return sum(appliquer(lambda entree: moteur.run(None, entree)[0], entrees)) / n

        return cout

    return {
        "d'un seul tenant": forme([(x, c)], map, FILS),
        "par blocs": forme(blocs(x, c), map, FILS),
        "par blocs, un par fil": forme(blocs(x, c), EQUIPE.map, 1),
    }
