"""The small words that tell a statement from a question, a supposition or someone else's belief."""

import re

from shared.judgment.guard.words import either, phrases, word_set

SPANISH = word_set("el la los las de del que y en tu tus un una es por con para se te lo al su pero mas hay")
ENGLISH = word_set("the of and to is your you it its in that this what for with but has are was on would")

QUESTION_OPENING = re.compile(
    r"(?:(?:and|but|so|or|then|at|in|for|on|by) )?"
    + either("""what which why how when where who whose is are was were am do does did has have had would will
             could should can (?:is|are|was|do|does|did|has|have|would|could|should)n't""")
    + r"\b"
)
# Inside a question, what follows these is still put forward as true.
PREMISE = phrases(
    either("now_that given_that even_though did_you_(?:know|see|notice|hear) are_you_aware do_you_reali[sz]e"),
    either("ahora dado ya sabiendo sabias viste notaste") + " que",
)
OPEN_QUESTION = phrases(
    either(r"what which how_much would could if or o si cual\w* cuant[oa]s? \w{2,}rias?"), "(?<=¿)que"
)

HARD_BREAK = re.compile(r"[,;:()—]| (?=(?:but|yet|although|though|so|pero|aunque|sino|asi que) )")
SOFT_BREAK = re.compile(
    r" (?:and|y|while|mientras|as) | (?=(?:after|despite|tras|despues de|luego de|pese a|a pesar) )"
)

CONDITION = phrases("if", "unless", "si(?! bien)", "salvo que", "a menos que")
# What follows these, up to the end of the clause, is not the model's own assertion.
HEDGE = phrases(
    CONDITION.pattern,
    either("whether suppose imagine until hasta_que para_que sin_que en_caso_de"),
    r"(?:what|when|how|que|cuando) (?:would|could|te \w+ria)",
    r"(?:thesis|idea|bet|view|case|belief|assumption|hope|premise|condition|alarm|lesson|rule|reason)s? "
    + either(
        "that is(?!_right|_intact|_sound|_correct) was says? said "
        "assumes? expects? needs? rests? rested depends? relies about on of"
    ),
    r"you(?:'re| are| were| had|'ve| have)? (?:still |once |also )?"
    + either(r"bet\w* believ\w+ think\w* thought expect\w* wrote said assum\w+ hop\w+ argu\w+ counting fear\w*"),
    r"(?:tesis|idea|apuesta|premisa|condicion|alarma|leccion|regla|razon) "
    + either(r"de es(?!_correcta|_solida|_buena) era dice decia sobre habla\w* supone asume necesita depende se_apoya"),
    either(r"apost[aá]\w+ apuesta crees creias pensas pensabas esperas esperabas decias dijiste escribiste")
    + "(?: a| en)?(?: que)?",
    either("""(?:not|n't|nothing|never)(?:_\\w+)?_(?:mean|say|prove|tell|guarantee|show|imply|promise)s? no_guarantee
           (?:doesn't|don't|can't|cannot)_(?:mean|say|prove|tell|guarantee|show|imply|know)
           nobody_knows no_one_knows"""),
    "(?:no|nada) (?:te )?" + either("significa implica garantiza asegura dicen? quiere_decir prueba indica"),
    "nadie sabe",
)
# A clause with one of these reports nothing that has happened.
UNREAL = phrases(
    either(r"would could might may can will when whenever each every any cuando cada puede\w* \w{2,}rian?s?")
)
NEGATION = phrases(
    either(r"not no never nor neither without cannot \w+n't barely hardly rather_than instead_of ni nunca sin tampoco"),
    either("en_vez_de en_lugar_de dej[aoe]s?_de"),
)
EARLIER = phrases(
    either("""last_time previous(?:ly)? earlier originally lesson last_exit once_before used_to back_then
           vez_pasada vez_anterior ultima_vez otra_vez_que anterior leccion en_su_momento originalmente aquella""")
)
WHY = phrases(r"(?:why (?:did|are) you|what made you|por que(?! no\b)|que te (?:llevo a|hizo))(?: \w+){1,3}")
