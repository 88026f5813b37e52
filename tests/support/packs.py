"""Small quiz files."""

import csv

QUIZ = [
    ("Who plays Rocky?", "Sylvester Stallone"),
    ("Who directed Jaws?", "Steven Spielberg"),
    ("Which mouse does Tom chase?", "Jerry"),
]
FACES = [("Who is this?", name, f"{number}.png") for number, name in enumerate(["Ann", "Ben", "Cy"], 1)]
EITHER_WAY = """question,option 1,option 2,option 3,correct
Who directed Jaws?,Steven Spielberg,George Lucas,Ridley Scott,1
Who plays Rocky?,Al Pacino,Sylvester Stallone,Robert De Niro,2
"""
"""Its keys could count from 0 or from 1."""


def picture(name):
    return b"\x89PNG\r\n" + name.encode()


def write(path, rows):
    """A row is a question, its answer and perhaps the name of a picture, which is made too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["question", "answer", "image"][: len(rows[0])], *rows])
    for row in rows:
        for name in filter(None, row[2:]):
            (path.parent / name).write_bytes(picture(name))
    return path
