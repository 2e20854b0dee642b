from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
EXAMPLES = REPOSITORY / "examples"

RIGHT = "Rain on the tin roof\na kettle starts to whisper\nnobody gets up\n"
WRONG = RIGHT.replace("whisper", "sing")
MESSAGE = "6 syllables, expected 7: a ket·tle starts to sing"
